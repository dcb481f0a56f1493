{# The columns are never null, and no two rows share them. #}
{% test is_key(model, columns) %}
    {{ needs_own_ref() }}
    select {{ columns | join(', ') }}
    from {{ model }}
    group by all
    having count(*) > 1 or {{ columns | join(' is null or ') }} is null
{% endtest %}
