{# Pearson's correlation; null where one side is constant, as the zero forecast is. #}
{% macro correlation(first, second) -%}
    case
        when max({{ first }}) > min({{ first }}) and max({{ second }}) > min({{ second }})
            then corr({{ first }}, {{ second }})
    end
{%- endmacro %}


{# Tied values share the mean of their ranks. #}
{% macro average_rank(value, partition) -%}
    rank() over (partition by {{ partition }} order by {{ value }})
    + (count(*) over (partition by {{ partition }}, {{ value }}) - 1) / 2
{%- endmacro %}


{# The aggregates that every cut of the results shows. #}
{% macro accuracy() -%}
    count(*) as n,
    avg((forecast_return - actual_return) ** 2) as mse,
    avg(actual_return ** 2) as zero_mse,
    1 - mse / nullif(zero_mse, 0) as r2,
    {{ correlation('forecast_return', 'actual_return') }} as ic
{%- endmacro %}


{# Accuracy for a fine cut. Fisher's interval is cheap for thousands of cuts, but takes rows as
   independent, which holds better within an asset than across assets. #}
{% macro accuracy_with_fisher_interval() -%}
    {{ accuracy() }},
    {% for end, sign in [('low', '-'), ('high', '+')] -%}
        case
            when n > 3 and abs(ic) < 1 then tanh(atanh(ic) {{ sign }} 1.96 / sqrt(n - 3))
        end as ic_{{ end }}{{ ',' if not loop.last }}
    {% endfor %}
{%- endmacro %}
