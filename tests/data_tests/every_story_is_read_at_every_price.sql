with counts as (
    select
        (
            select count(*) from {{ ref('price_grids') }}
            inner join {{ ref('stories') }} using (experiment, symbol, trading_date)
        ) as prices,
        (select sum(stories) from {{ ref('token_probabilities') }}) as answers
)

select * from counts
where coalesce(answers, 0) != 2 * prices
