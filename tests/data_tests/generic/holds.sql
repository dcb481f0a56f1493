{# The condition is true, and not null, on every row. #}
{% test holds(model, condition) %}
    {{ needs_own_ref() }}
    select *
    from {{ model }}
    where ({{ condition }}) is not true
{% endtest %}
