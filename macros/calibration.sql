{# From readings to a forecast, shared by the build and by what-ifs. #}

{# Each story's own crossing, whose excess demand at the last close is what mmarp makes of it. #}
{% macro story_crossings(answers, keys) -%}
    with points as ({{ story_points(answers, keys) }}),

    lines as ({{ curves('points', keys ~ ', story') }})

    {{ crossings('lines', keys ~ ', story') }}
{%- endmacro %}


{# A constant differs from its own mean by rounding, which must not become a forecast. #}
{% macro less_lean(reading, lean) -%}
    if(abs({{ reading }} - {{ lean }}) <= 1e-9 * abs({{ lean }}), 0, {{ reading }} - {{ lean }})
{%- endmacro %}


{# Least squares through zero of scaled_return on signal, as each outcome arrives. Assets move
   together, so the evidence counts each day once, as far as it is known. #}
{% macro walk_forward_fits(rows, keys) -%}
    with instants as (
        select
            {{ keys }},
            trading_date,
            outcome_at,
            count(*) as outcomes,
            sum(signal * scaled_return) as cross_product,
            sum(signal ** 2) as square
        from {{ rows }}
        where signal is not null and scaled_return is not null
        group by all
    ),

    days_so_far as (
        select
            *,
            row_number() over same_day = 1 as is_new_day,
            sum(cross_product) over same_day as day_product,
            day_product ** 2 - (day_product - cross_product) ** 2 as added_variance
        from instants
        window same_day as (partition by {{ keys }}, trading_date order by outcome_at)
    ),

    totals as (
        select
            {{ keys }},
            outcome_at as fitted_through_at,
            (sum(outcomes) over so_far)::bigint as fitted_rows,
            coalesce(sum(cross_product) over so_far / nullif(sum(square) over so_far, 0), 0) as least_squares,
            coalesce(
                sum(cross_product) over so_far / nullif(sqrt(abs(sum(added_variance) over so_far)), 0), 0
            ) as t_statistic
        from days_so_far
        window so_far as (partition by {{ keys }} order by outcome_at)
        qualify sum(is_new_day::integer) over so_far >= 20
    )

    select distinct on ({{ keys }}, fitted_through_at)
        * exclude (t_statistic),
        -- A seventeenth of the weight at one standard error, half at two, nearly all at four.
        t_statistic ** 4 / (t_statistic ** 4 + 2 ** 4) as shrinkage
    from totals
{%- endmacro %}


{# Joins the last row of `fits` that the cut-off of `rows` comes after. #}
{% macro known_by_cutoff(rows, fits, keys) -%}
    asof left join {{ fits }}
        on
            {% for key in keys.split(', ') -%} {{ rows }}.{{ key }} = {{ fits }}.{{ key }} and {% endfor -%}
            {{ rows }}.cutoff_at > {{ fits }}.fitted_through_at
{%- endmacro %}


{% macro is_sound_crossing(status) -%}
    {{ status }} in ('crossed', 'outside_grid')
{%- endmacro %}
