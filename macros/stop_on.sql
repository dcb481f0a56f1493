{# Fails the model, listing the `problem` column of a CTE. Otherwise gives no rows. #}
{% macro stop_on(problems, heading, advice="''") -%}
    select error(
        {{ quoted(heading) }} || chr(10)
        || array_to_string(list(problem order by problem)[:200], chr(10))
        || if(count(*) > 200, chr(10) || 'and ' || (count(*) - 200) || ' more', '')
        || coalesce(chr(10) || nullif({{ advice }}, ''), '')
    )::varchar as problem
    from {{ problems }}
    having count(*) > 0
{%- endmacro %}
