{# The formulas from scores to an equilibrium, shared by forecasts, what-ifs and the grid study. #}

{# Aggregates personas' log-odds into the market's. Both sums are kept, so it is never infinite. #}
{% macro market_log_odds(log_odds, weight) -%}
    ln(sum({{ weight }} / (1 + exp(-({{ log_odds }}))))) - ln(sum({{ weight }} / (1 + exp({{ log_odds }}))))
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
    {{ stories }} * {{ excess("intercept") }} as excess_demand
{%- endmacro %}


{# No equilibrium or forecast goes beyond this. #}
{% macro largest_return() -%} 0.25 {%- endmacro %}


{% macro clamp(value, limit) -%}
    case when {{ value }} is not null then least(greatest({{ value }}, -{{ limit }}), {{ limit }}) end
{%- endmacro %}
