{# Analysts get a new copy when every model was rebuilt, on all rows, without a failure. After a
   partial build, `dbt run-operation publish` gives them the tables that are up to date. #}

{% macro relation_nodes() -%}
    {{ return(graph.nodes.values() | selectattr("resource_type", "in", ["model", "seed", "snapshot"]) | list) }}
{%- endmacro %}


{# Forgets what is about to be replaced, so that a killed build leaves no table trusted. #}
{% macro start_build() %}
    {% if execute and owns_database() and flags.WHICH in ("build", "run", "seed", "snapshot") %}
        create schema if not exists internal;
        create table if not exists internal.builds (node varchar, built_at timestamp);
        delete from internal.builds where node in {{ quoted_list(selected_resources) }};
    {% endif %}
{% endmacro %}


{% macro finish_build(results) %}
    {% if execute and flags.WHICH in ("build", "run", "seed", "snapshot") %}
        {% set failed = results | rejectattr("status", "in", ["success", "pass", "warn", "no-op"]) | list %}
        {% set is_sampled = invocation_args_dict.empty or invocation_args_dict.sample %}
        {% set built = [] if is_sampled else results | selectattr("status", "eq", "success") | map(attribute="node.unique_id") | list %}
        {% set missing = relation_nodes() | selectattr("resource_type", "eq", "model")
            | rejectattr("config.materialized", "eq", "ephemeral") | rejectattr("unique_id", "in", built) | list %}
        {% do print_summary(built) if not failed %}
        {% if owns_database() %}
            {% set disproved = failed | selectattr("node.resource_type", "eq", "test") | rejectattr("status", "eq", "skipped") | map(attribute="node.depends_on.nodes") | sum(start=[]) %}
            {% do run_query(
                "insert into internal.builds select unnest(" ~ quoted_list(built | reject("in", disproved))
                ~ "), timestamp '" ~ run_started_at.strftime("%Y-%m-%d %H:%M:%S.%f") ~ "'"
            ) %}
            {% if failed %}
                {% do print("Not published, as the build failed. The last published database stands.") %}
            {% elif not missing %}
                {% do publish() %}
            {% elif flags.WHICH in ("build", "run") %}
                {% do print("Not published, as this was a partial build. To publish its tables, with the same --vars: dbt run-operation publish") %}
            {% endif %}
        {% endif %}
    {% endif %}
{% endmacro %}


{% macro publish() %}
    {% if not owns_database() %}
        {{ exceptions.raise_compiler_error("There is nothing to publish: the tables are in " ~ schema_of() ~ " of your own database.") }}
    {% endif %}
    {% set nodes = {} %}
    {% for node in relation_nodes() %}
        {% do nodes.update({node.unique_id: [none if node.config.materialized == "ephemeral" else node.schema, node.alias, node.depends_on.get("nodes", [])]}) %}
    {% endfor %}
    {% do print(run_query("select publish_database(" ~ quoted(tojson(nodes)) ~ ")")[0][0]) %}
{% endmacro %}
