-- One row per experiment and asset, to show whether the model's curves behave like a market's.
with curves as (
    select * from {{ ref('response_curves') }}
),

points as (
    select * from {{ ref('token_probabilities') }}
),

equilibria as (
    select * from {{ ref('equilibria') }}
    where status not in ('no_texts', 'not_scored')
),

shapes as (
    select
        experiment,
        symbol,
        {% for role, curve, sign in [('buyer', 'demand', '<'), ('seller', 'supply', '>')] %}
            avg((slope {{ sign }} 0)::integer) filter (role = '{{ role }}') as {{ curve }}_right_slope_share,
            -- On a line in log-odds, d ln(p) / d ln(price) is the slope times 1 - p.
            median(
                if(curve_form = 'probability', slope / nullif(intercept, 0), slope / (1 + exp(intercept)))
            ) filter (role = '{{ role }}') as {{ curve }}_elasticity,
        {% endfor -%}
        median(fit_r2) as median_fit_r2
    from curves
    group by experiment, symbol
),

answers as (
    select
        experiment,
        symbol,
        avg(probability) filter (role = 'buyer') as mean_buy_probability,
        avg(probability) filter (role = 'seller') as mean_sell_probability,
        avg(option_mass) as mean_option_mass
    from points
    group by experiment, symbol
),

statuses as (
    select
        experiment,
        symbol,
        {% for status in ['crossed', 'outside_grid', 'wrong_slope', 'flat'] -%}
            avg((status = '{{ status }}')::integer) as {{ status }}_share,
        {% endfor -%}
        count(*) as n
    from equilibria
    group by experiment, symbol
)

select *
from statuses
inner join shapes using (experiment, symbol)
inner join answers using (experiment, symbol)
order by experiment, symbol
