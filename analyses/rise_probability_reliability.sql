-- How often prices rose, by the probability that was given. The two should be close.
select
    experiment,
    timing,
    round(rise_probability, 1) as stated_probability,
    count(*) as n,
    round(avg((actual_return > 0)::integer), 2) as share_that_rose
from {{ ref('forecasts') }}
where method = 'mmarp' and rise_probability is not null and actual_return is not null
group by all
order by experiment, stated_probability
