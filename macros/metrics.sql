{# Pearson's correlation; null where one side is constant, as the zero forecast is. #}
{% macro correlation(first, second) -%}
    case
        when max({{ first }}) > min({{ first }}) and max({{ second }}) > min({{ second }})
            then corr({{ first }}, {{ second }})
    end
{%- endmacro %}


{% macro accuracy() -%}
    count(*) as n,
    avg((forecast_return - actual_return) ** 2) as mse,
    avg(actual_return ** 2) as zero_mse,
    1 - mse / nullif(zero_mse, 0) as r2,
    {{ correlation('forecast_return', 'actual_return') }} as ic
{%- endmacro %}


{# Accuracy for a fine cut, too many for the bootstrap. The IC's interval is Fisher's, or where it
   is wider, one that takes each date as one observation, as assets move together. #}
{% macro accuracy_by(rows, keys) -%}
    with measured as (
        select
            {{ keys }},
            {{ accuracy() }},
            avg(forecast_return) as mean_x,
            avg(actual_return) as mean_y,
            stddev_pop(forecast_return) as spread_x,
            stddev_pop(actual_return) as spread_y
        from {{ rows }}
        where actual_return is not null
        group by {{ keys }}
    ),

    dates as (
        select {{ keys }}, sum(x * y - ic * (x ** 2 + y ** 2) / 2) as influence
        from (
            select
                *,
                (forecast_return - mean_x) / spread_x as x,
                (actual_return - mean_y) / spread_y as y
            from {{ rows }}
            inner join measured using ({{ keys }})
            where ic is not null and actual_return is not null
        )
        group by {{ keys }}, trading_date
    ),

    spreads as (
        select {{ keys }}, count(*) as dates, stddev_samp(influence) * sqrt(count(*)) as spread
        from dates
        group by {{ keys }}
    )

    select
        measured.* exclude (mean_x, mean_y, spread_x, spread_y),
        {% for end, sign in [('low', '-'), ('high', '+')] -%}
            case when dates > 3 and abs(ic) < 1 then tanh(
                atanh(ic) {{ sign }} 1.96 * greatest(1 / sqrt(n - 3), spread / n / (1 - ic ** 2))
            ) end as ic_{{ end }}{{ ',' if not loop.last }}
        {% endfor %}
    from measured
    left join spreads using ({{ keys }})
    order by all
{%- endmacro %}


{% macro news_level(documents) -%}
    ['0', '1', '2 or 3', '2 or 3', '4 or more'][1 + least({{ documents }}, 4)]
{%- endmacro %}


{# How often the intervals held, over rows of `forecasts`. #}
{% macro coverage() -%}
    count(*) as n,
    {% for level in [80, 95] -%}
        avg((actual_return between low_{{ level }} and high_{{ level }})::integer) as coverage_{{ level }},
        avg(high_{{ level }} - low_{{ level }}) as mean_width_{{ level }},
    {% endfor -%}
    avg((rise_probability - (actual_return > 0)::integer) ** 2) as brier_score
{%- endmacro %}
