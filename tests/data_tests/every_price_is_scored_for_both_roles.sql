with counts as (
    select
        (select count(*) from {{ ref('price_grids') }}) as prices,
        (select count(*) from {{ ref('token_probabilities') }}) as answers
)

select * from counts
where answers != 2 * prices
