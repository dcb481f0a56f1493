{# Vars enter SQL only through these macros, so a quote in one stays text. #}

{% macro quoted(value) -%}
    {%- if value is none -%}
        null::varchar
    {%- else -%}
        '{{ value | string | replace("'", "''") }}'
    {%- endif -%}
{%- endmacro %}


{# A var as a Jinja list. A text is a list with commas. #}
{% macro listed(name) -%}
    {%- set value = var(name) or [] -%}
    {%- set items = value if value is iterable and value is not string else (value | string).split(",") -%}
    {{ return(items | map("trim") | list) }}
{%- endmacro %}


{% macro list_var(name) -%}
    {{ quoted_list(listed(name)) }}
{%- endmacro %}


{% macro quoted_list(items) -%}
    [{% for item in items %}{{ quoted(item) }}{{ ", " if not loop.last }}{% endfor %}]::varchar[]
{%- endmacro %}


{% macro date_var(name) -%}
    {%- set value = quoted(var(name) or none) -%}
    case when {{ value }} is not null then coalesce(
        try_cast(regexp_extract({{ value }}, '^\d{4}-\d\d?-\d\d?$') as date),
        error('The var {{ name }} is ' || {{ value }} || '; write it as YYYY-MM-DD.')
    ) end
{%- endmacro %}


{% macro number_var(name) -%}
    try_cast({{ quoted(var(name)) }} as double)
{%- endmacro %}


{# As a Jinja list. One day is always among them, as `metrics` is that horizon. #}
{% macro horizons() -%}
    {{ return(([1] + listed("horizons") | map("int") | list) | unique | sort) }}
{%- endmacro %}


{# Those that are chosen. Their models are disabled if there are none. #}
{% macro deep_baselines() -%}
    {{ return(['lstm', 'gru_attention', 'transformer'] | select('in', listed('baselines')) | list) }}
{%- endmacro %}


{% macro is_baseline(method) -%}
    list_contains({{ list_var("baselines") }}, {{ method }})
{%- endmacro %}


{# A method that is fitted once is tradable only if the vars fix the splits. Default splits move
   as data arrives, and the method's earlier forecasts would move with them. #}
{% macro are_splits_fixed() -%}
    {{ 'true' if var('validation_start') and var('test_start') else 'false' }}
{%- endmacro %}


{% macro uses_adjusted_close() -%}
    {{ 'true' if var('use_adjusted_close') | string | lower == 'true' else 'false' }}
{%- endmacro %}


{% macro short_digest(text) -%}
    left(sha256({{ text }}), 8)
{%- endmacro %}
