with signals as (
    select * from {{ ref('int_signals') }}
),

-- Assets move together, so the evidence counts instants and not rows.
instants as (
    select
        experiment,
        method,
        asset_class,
        outcome_at,
        count(*) as outcomes,
        sum(signal * scaled_return) as cross_product,
        sum(signal ** 2) as square
    from signals
    where signal is not null and scaled_return is not null
    group by all
),

totals as (
    select
        experiment,
        method,
        asset_class,
        outcome_at as fitted_through_at,
        (sum(outcomes) over so_far)::bigint as fitted_rows,
        sum(cross_product) over so_far / greatest(sum(square) over so_far, 1e-12) as least_squares,
        sum(cross_product) over so_far / sqrt(greatest(sum(cross_product ** 2) over so_far, 1e-12))
            as t_statistic
    from instants
    window so_far as (partition by experiment, method, asset_class order by outcome_at)
    qualify count(*) over so_far >= 20
)

select
    * exclude (least_squares, t_statistic),
    -- A seventeenth of the weight at one standard error, half at two, nearly all at four.
    t_statistic ** 4 / (t_statistic ** 4 + 2 ** 4) as shrinkage,
    shrinkage * least_squares as weight
from totals
