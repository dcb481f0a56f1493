with signals as (
    select * from {{ ref('int_signals') }}
),

instants as (
    select
        experiment,
        method,
        asset_class,
        trading_date,
        outcome_at,
        count(*) as outcomes,
        sum(signal * scaled_return) as cross_product,
        sum(signal ** 2) as square
    from signals
    where signal is not null and scaled_return is not null
    group by all
),

-- Assets move together, so the evidence counts each day once, as far as it is known.
days_so_far as (
    select
        *,
        row_number() over same_day = 1 as is_new_day,
        sum(cross_product) over same_day as day_product,
        day_product ** 2 - (day_product - cross_product) ** 2 as added_variance
    from instants
    window same_day as (partition by experiment, method, asset_class, trading_date order by outcome_at)
),

totals as (
    select distinct
        experiment,
        method,
        asset_class,
        outcome_at as fitted_through_at,
        (sum(outcomes) over so_far)::bigint as fitted_rows,
        sum(cross_product) over so_far / greatest(sum(square) over so_far, 1e-12) as least_squares,
        sum(cross_product) over so_far / sqrt(greatest(sum(added_variance) over so_far, 1e-12))
            as t_statistic
    from days_so_far
    window so_far as (partition by experiment, method, asset_class order by outcome_at)
    qualify sum(is_new_day::integer) over so_far >= 20
)

select
    * exclude (least_squares, t_statistic),
    -- A seventeenth of the weight at one standard error, half at two, nearly all at four.
    t_statistic ** 4 / (t_statistic ** 4 + 2 ** 4) as shrinkage,
    shrinkage * least_squares as weight
from totals
