{# Analysts get a new copy when every model was rebuilt, on all rows, without a failure. After a
   partial build, `dbt run-operation publish` gives them the tables that are up to date. #}

{% macro built_nodes() -%}
    {{ return(
        graph.nodes.values() | selectattr("resource_type", "in", ["model", "seed"])
        | rejectattr("config.materialized", "eq", "ephemeral") | list
    ) }}
{%- endmacro %}


{# Forgets what is about to be replaced, so that a killed build leaves no table trusted. #}
{% macro start_build() %}
    {% if execute and owns_database() and flags.WHICH in ("build", "run", "seed") %}
        create schema if not exists internal;
        create table if not exists internal.builds (node varchar, built_at timestamp);
        delete from internal.builds where node in {{ quoted_list(selected_resources) }};
    {% endif %}
{% endmacro %}


{% macro finish_build(results) %}
    {% if execute and flags.WHICH in ("build", "run", "seed") %}
        {% set failed = results | rejectattr("status", "in", ["success", "pass", "warn", "no-op"]) | list %}
        {% set is_sampled = invocation_args_dict.empty or invocation_args_dict.sample %}
        {% set built = [] if is_sampled else results | selectattr("status", "eq", "success") | map(attribute="node.unique_id") | list %}
        {% set missing = built_nodes() | selectattr("resource_type", "eq", "model") | rejectattr("unique_id", "in", built) | list %}
        {% if not (failed or missing | selectattr("package_name", "eq", "mmarp") | list) %}
            {% for row in run_query(build_summary()) %}{% do print(row[0]) %}{% endfor %}
        {% endif %}
        {% if owns_database() %}
            {% set disproved = failed | selectattr("status", "eq", "fail") | map(attribute="node.depends_on.nodes") | sum(start=[]) %}
            {% do run_query(
                "insert into internal.builds select unnest(" ~ quoted_list(built | reject("in", disproved))
                ~ "), timestamp '" ~ run_started_at.strftime("%Y-%m-%d %H:%M:%S.%f") ~ "'"
            ) %}
            {% if failed %}
                {% do print("Not published, as the build failed. The last published database stands.") %}
            {% elif not missing %}
                {% do publish() %}
            {% elif flags.WHICH != "seed" %}
                {% do print("Not published, as this was a partial build. To publish its tables: dbt run-operation publish") %}
            {% endif %}
        {% endif %}
    {% endif %}
{% endmacro %}


{% macro publish() %}
    {% if not owns_database() %}
        {{ exceptions.raise_compiler_error("There is nothing to publish: the tables are in " ~ schema_of() ~ " of your own database.") }}
    {% endif %}
    {% set nodes = {} %}
    {% for node in built_nodes() %}
        {% do nodes.update({node.unique_id: [node.schema, node.alias, node.depends_on.get("nodes", [])]}) %}
    {% endfor %}
    {% do print(run_query("select publish_database(" ~ quoted(tojson(nodes)) ~ ")")[0][0]) %}
{% endmacro %}
