{# The formulas from scores to an equilibrium, shared by forecasts, what-ifs and the grid study. #}

{# Each story's own demand and supply: its personas, by their weights that day, averaged in
   probability. Both sums are kept, so the log-odds are never infinite. #}
{% macro story_points(answers, keys) -%}
    {%- set weight = 'coalesce(learned.weight, given.weight)' -%}
    select
        {{ keys }},
        story,
        role,
        price_offset,
        price,
        ln(sum({{ weight }} * {{ logistic('answers.log_odds') }}))
        - ln(sum({{ weight }} * {{ logistic('-answers.log_odds') }})) as log_odds,
        sum({{ weight }} * answers.option_mass) / sum({{ weight }}) as option_mass
    from {{ answers }} as answers
    inner join {{ ref('experiment_settings') }} using (experiment)
    inner join {{ ref('personas') }} as given using (population, persona)
    left join {{ ref('persona_weights') }} as learned using (experiment, symbol, trading_date, persona)
    group by all
{%- endmacro %}


{# A market adds up its stories in log-odds. They are shown per story, so that a probability results. #}
{% macro market_points(points, keys) -%}
    select
        {{ keys }},
        role,
        price_offset,
        price,
        avg(points.log_odds) as log_odds,
        avg(points.option_mass) as option_mass,
        {{ logistic('avg(points.log_odds)') }} as probability,
        count(*) as stories
    from {{ points }} as points
    group by all
{%- endmacro %}


{# One line for each value of `keys` and role. #}
{% macro curves(points, keys) -%}
    select {{ keys }}, role, {{ line_fit('curve_form', 'log_odds', 'price_offset') }}
    from {{ points }}
    inner join {{ ref('experiment_settings') }} using (experiment)
    group by all
{%- endmacro %}


{% macro crossings(curves, keys, stories=1) -%}
    select {{ keys }}, {{ crossing('any_value(grid_width)', stories) }}
    from {{ curves }}
    inner join {{ ref('experiment_settings') }} using (experiment)
    group by {{ keys }}
{%- endmacro %}


{# Each persona's own two lines, over all of a day's stories. #}
{% macro persona_curves(answers) -%}
    {%- set keys = 'experiment, symbol, trading_date, persona' -%}
    {{ curves('(' ~ market_points(answers, keys) ~ ')', keys) }}
{%- endmacro %}


{% macro logistic(log_odds) -%}
    1 / (1 + exp(-({{ log_odds }})))
{%- endmacro %}


{# Of the first option against the second, within a range that exp() can take. #}
{% macro option_log_odds(log_probabilities) -%}
    {{ clamp(log_probabilities ~ "[1] - " ~ log_probabilities ~ "[2]", 50) }}
{%- endmacro %}


{# Aggregates one role's points into a least-squares line against the price offset. #}
{% macro line_fit(curve_form, log_odds, price_offset) -%}
    {%- set response = "if(" ~ curve_form ~ " = 'probability', " ~ logistic(log_odds) ~ ", " ~ log_odds ~ ")" -%}
    regr_slope({{ response }}, {{ price_offset }}) as slope,
    regr_intercept({{ response }}, {{ price_offset }}) as intercept,
    regr_r2({{ response }}, {{ price_offset }}) as fit_r2
{%- endmacro %}


{# An aggregate over a buyer's and a seller's row: demand's value minus supply's. #}
{% macro excess(value) -%}
    sum(if(role = 'buyer', {{ value }}, -({{ value }})))
{%- endmacro %}


{# Aggregates a buyer's and a seller's line (role, slope, intercept) into their crossing. #}
{% macro crossing(grid_width, stories=1) -%}
    {%- set offset = "-" ~ excess("intercept") ~ " / " ~ excess("slope") -%}
    case
        when abs({{ excess("slope") }}) * {{ grid_width }} < 1e-3 then 'flat'
        when bool_or(if(role = 'buyer', slope >= 0, slope <= 0)) then 'wrong_slope'
        when abs({{ offset }}) > {{ grid_width }} then 'outside_grid'
        else 'crossed'
    end as status,
    if(status = 'flat', 0, {{ clamp(offset, largest_return()) }}) as equilibrium_return,
    {{ stories }} * {{ excess("intercept") }} as excess_demand,
    -{{ excess("slope") }} as steepness
{%- endmacro %}


{# No equilibrium or forecast goes beyond this. #}
{% macro largest_return() -%} 0.25 {%- endmacro %}


{% macro clamp(value, limit) -%}
    case when {{ value }} is not null then least(greatest({{ value }}, -{{ limit }}), {{ limit }}) end
{%- endmacro %}


{# Demand and supply with their points, and their crossing, straight from answers. A what-if takes
   in one step what the build takes in a table each. #}
{% macro markets(answers, keys) -%}
    with points as (
        {{ market_points('(' ~ story_points(answers, keys) ~ ')', keys) }}
    ),

    lines as (
        {{ curves('points', keys ~ ', stories') }}
    ),

    sides as (
        select {{ keys }}, role, list(struct_pack(price_offset, price, probability) order by price_offset) as points
        from points
        group by all
    )

    select
        {{ keys }},
        {{ crossing('any_value(grid_width)', 'any_value(stories)') }},
        any_value(struct_pack(slope, intercept, points)) filter (role = 'buyer') as demand,
        any_value(struct_pack(slope, intercept, points)) filter (role = 'seller') as supply
    from lines
    inner join sides using ({{ keys }}, role)
    inner join {{ ref('experiment_settings') }} using (experiment)
    group by {{ keys }}
{%- endmacro %}
