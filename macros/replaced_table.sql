{# A table, in half of dbt's statements. dbt builds beside the old table and swaps the two, for the
   sake of readers. Ours read the published copy, so the old one can go first, in the same transaction.
   A model with a contract, or one that reads itself, needs dbt's `table`. #}
{% materialization replaced_table, adapter='duckdb' %}
    {% set relation = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}

    {% do run_hooks(pre_hooks, inside_transaction=false) %}
    {% do run_hooks(pre_hooks) %}
    {% call statement('main') -%}
        {{ 'drop ' ~ existing.type ~ ' ' ~ existing ~ ';' if existing }}
        {{- create_table_as(false, relation, sql) }}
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
