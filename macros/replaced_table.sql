{# A table, in a third of dbt's statements. dbt builds beside the old table and swaps the two, for
   the sake of readers. Ours read the published copy, so the old one can simply go. #}
{% materialization replaced_table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set relation = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}

    {% do run_hooks(pre_hooks, inside_transaction=false) %}
    {# A Python model writes through a cursor of its own, which sees only a committed drop. #}
    {% do adapter.drop_relation(existing) if existing and model.language == 'python' %}
    {% do run_hooks(pre_hooks) %}
    {% call statement('main', language=model.language) -%}
        {{ 'drop ' ~ existing.type ~ ' ' ~ existing ~ ';' if existing and model.language == 'sql' }}
        {{- create_table_as(false, relation, compiled_code, model.language) }}
    {%- endcall %}
    {% do create_indexes(relation) %}
    {% do run_hooks(post_hooks) %}
    {% call statement('describe') %}
        {{ alter_relation_comment(relation, model.description) }}
        {{ alter_column_comment(relation, model.columns) if model.columns }}
    {% endcall %}
    {% do adapter.commit() %}
    {% do run_hooks(post_hooks, inside_transaction=false) %}

    {{ return({'relations': [relation]}) }}
{% endmaterialization %}
