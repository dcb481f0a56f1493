{# mmarp.statistics measures a forecast x against an outcome y from sums by date. The two halves are
   apart because most forecasts are 0, and add nothing to the second. #}

{% macro outcome_sums(y, prefix='') -%}
    count({{ y }})::double as {{ prefix }}n,
    sum({{ y }}) as {{ prefix }}y,
    sum({{ y }} * {{ y }}) as {{ prefix }}yy
{%- endmacro %}


{% macro forecast_sums(x, y, prefix='') -%}
    sum({{ x }}) as {{ prefix }}x,
    sum({{ x }} * {{ x }}) as {{ prefix }}xx,
    sum({{ x }} * {{ y }}) as {{ prefix }}xy
{%- endmacro %}


{# The second half, and the counts that go with it, for rows like those of `forecasts`. #}
{% macro call_sums() -%}
    {{ forecast_sums('forecast_return', 'actual_return') }},
    count_if(sign(forecast_return) * sign(actual_return) > 0)::double as hits,
    count_if(sign(forecast_return) * sign(actual_return) != 0)::double as calls,
    count_if(status in ('ok', 'bounded', 'window_open'))::double as made
{%- endmacro %}


{# Tied values share the mean of their ranks. #}
{% macro average_rank(value, partition) -%}
    (rank() over (partition by {{ partition }} order by {{ value }})
    + count(*) over (partition by {{ partition }} order by {{ value }})) / 2
{%- endmacro %}


{# The rank among `total` values, of which the absent ones are 0, less the rank of 0. The shift
   changes no correlation, and lets the absent rows stay out of the sums. #}
{% macro rank_from_zero(value, partition, total) -%}
    {{ average_rank(value, partition) }}
    + if({{ value }} > 0, {{ total }} - count(*) over (partition by {{ partition }}), 0)
    - ({{ total }} + 1 - sum(sign({{ value }})) over (partition by {{ partition }})) / 2
{%- endmacro %}
