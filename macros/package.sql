{# What lets the same models run as a project of their own and as a package in another. #}

{# dbt would take the host project's model of the same name first. This applies to mmarp's nodes
   alone, and takes from the host only the seeds that the var `own_seeds` lists. #}
{% macro ref() -%}
    {%- set owner = project_name if varargs[0] in listed('own_seeds') else 'mmarp' -%}
    {%- set package = [owner] if varargs | length == 1 and model.package_name == 'mmarp' else [] -%}
    {{ return(builtins.ref(*(package + varargs | list), **kwargs)) }}
{%- endmacro %}


{# dbt parses a generic test with only the macros that it names, so this names that one. #}
{% macro needs_own_ref() -%}
    {{ mmarp.ref() if false }}
{%- endmacro %}


{# With mmarp's profile the database is ours. In another, no table of the user's may be replaced. #}
{% macro owns_database() -%}
    {{ return(target.database == 'mmarp' and 'mmarp.warehouse.plugin' in target.plugins | string) }}
{%- endmacro %}


{# Where analysts' tables are, or with a `part` those of `details` or `internal`. #}
{% macro schema_of(part=none) -%}
    {%- if owns_database() -%}
        {{ part or 'main' }}
    {%- else -%}
        {{ target.schema }}_mmarp{{ '_' ~ part if part }}
    {%- endif -%}
{%- endmacro %}


{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ schema_of('internal' if node.name.startswith(('raw_', 'stg_', 'int_')) else custom_schema_name) }}
{%- endmacro %}


{# A Python model can ref only fixed names. dbt also takes the refs in its hook as parents. #}
{% macro wait_for_tables(parts) -%}
    {%- for part in parts if var(part ~ '_table', none) -%}
        {%- set call = var(part ~ '_table') | string -%}
        {%- set names = modules.re.findall("['\"]([^'\"]+)['\"]", call) -%}
        {%- if call.startswith('source(') and names | length == 2 -%}
            {%- do source(*names) -%}
        {%- elif call.startswith('ref(') and names | length in (1, 2) -%}
            {%- do ref(*([project_name] + names)[-2:]) -%}
        {%- else -%}
            {{ exceptions.raise_compiler_error(
                "The var " ~ part ~ "_table is " ~ call ~ ". Write it as ref('model') or source('name', 'table')."
            ) }}
        {%- endif -%}
    {%- endfor -%}
{%- endmacro %}
