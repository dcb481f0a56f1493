{# Analysts get a new copy only when every model was rebuilt, on all rows, without a failure. #}
{% macro publish(results) %}
    {% if execute and flags.WHICH in ("build", "run") %}
        {% set models = graph.nodes.values() | selectattr("resource_type", "eq", "model") | list %}
        {% set built = results | selectattr("node.resource_type", "eq", "model") | list %}
        {% if results | rejectattr("status", "in", ["success", "pass", "warn", "no-op"]) | list %}
            {% do log("Not published, as the build failed. The last published database stands.", true) %}
        {% elif built | length < models | length or invocation_args_dict.empty or invocation_args_dict.sample %}
            {% do log("Not published, as this was a partial build.", true) %}
        {% else %}
            {% set path = run_query("select publish_database()")[0][0] %}
            {% for row in run_query(build_summary()) %}{% do log(row[0], true) %}{% endfor %}
            {% do log("Published " ~ path ~ ". Start with the tables latest_forecasts, forecasts and metrics.", true) %}
        {% endif %}
    {% endif %}
{% endmacro %}


{% macro build_summary() %}
    select line from (
        select 1 as place, 'The dataset is fictional, with a planted effect: its results say nothing of real markets.' as line
        from main.dataset
        where is_fictional

        union all

        select
            2,
            format(
                '{}{}, {}: test n={}, IC {}{} (before calibration {}), MSE {:.3g} against {:.3g} for zero',
                experiment, case timing when 'nowcast' then ' (a nowcast, not tradable)' when 'reaction' then ' (not tradable)' else '' end, asset_class, n,
                coalesce(format('{:.3f}', ic), 'undefined'),
                coalesce(format(' [{:.3f}, {:.3f}]', ic_low, ic_high), ' (no interval)'),
                coalesce(format('{:.3f}', signal_ic), 'undefined'), mse, zero_mse
            )
        from main.metrics
        where method = 'mmarp' and split = 'test'

        union all

        select 3, format(
            '{} {} {}: {}{}. See the table assets.', count(*), status, if(count(*) = 1, 'asset', 'assets'),
            array_to_string(list(symbol order by last_price_date desc, symbol)[:20], ', '), if(count(*) > 20, ' and more', '')
        )
        from main.assets
        where status != 'ok'
        group by status

        union all

        select 4, format('Returns set aside: {:,} ({}). See the table returns_set_aside.', sum(n)::bigint, string_agg(reason || ': ' || n, ', ' order by n desc))
        from (select reason, count(*) as n from main.returns_set_aside group by reason)
        having count(*) > 0

        union all

        select 5, format('{:,} input rows are in rejected_rows ({}).', sum(n)::bigint, string_agg(reason || ': ' || n, ', ' order by n desc))
        from (select reason, count(*) as n from main.rejected_rows group by reason)
        having count(*) > 0
    )
    order by place, line
{% endmacro %}
