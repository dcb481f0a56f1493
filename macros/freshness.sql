{# When the newest price or text is from. Tweets count only where there is no news. Files are read
   anew where the profile has mmarp's plugin; otherwise this is what the last build read. #}
{% macro newest(kind) -%}
    {%- set stamp = 'price_date + 1' if kind == 'prices' else 'coalesce(published_at, published_date + 1)' -%}
    {%- set query -%}
        select {{ stamp }} from input_rows
        where problem is null and {{ stamp }} < {{ build_started_at() }} + interval 2 day
        order by {{ "kind = 'news' desc, " if kind == 'texts' }}1 desc
        limit 1
    {%- endset -%}
    {%- set given = [] -%}
    {%- for part in ['assets', 'prices', 'news', 'tweets', 'signals'] if var(part ~ '_table') %}{% do given.append(part) %}{% endfor -%}
    {%- if owns_database() and not given -%}
        select try_cast(newest_in_files('{{ kind }}', {{ quoted(var('data_dir') or '') }}, {{ quoted('select (' ~ query ~ ')') }}) as timestamp)
    {%- else -%}
        with input_rows as (from {{ adapter.quote(schema_of('internal')) }}.raw_{{ kind }})
        select ({{ query }})::timestamp
    {%- endif -%}
{%- endmacro %}
