-- One row per baseline and split: the pairs of method_pairs that have mmarp first, and who won.
select
    * exclude (method) rename (rival as baseline),
    case
        -- The test weighs dates and the MSE rows, so both must agree.
        when (dm_p_value < 0.05 and dm_statistic * mse_difference > 0) is not true then 'unclear'
        when mse_difference < 0 then 'better'
        else 'worse'
    end as standing
from {{ ref('method_pairs') }}
where method = 'mmarp'
