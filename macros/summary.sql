{# The lines that end a build, if it made all the tables that they are from. #}
{% macro print_summary(built) %}
    {% set names = [
        'latest_forecasts', 'metrics', 'verdicts', 'dataset', 'asset_days', 'context_documents', 'assets',
        'returns_set_aside', 'rejected_rows'
    ] %}
    {% set tables = {} %}
    {% for name in names if 'model.mmarp.' ~ name in built %}
        {% do tables.update({name: graph.nodes['model.mmarp.' ~ name].relation_name}) %}
    {% endfor %}
    {% if tables | length == names | length %}
        {% for row in run_query(summary_lines(tables)) %}{% do print(row[0]) %}{% endfor %}
    {% endif %}
{% endmacro %}


{% macro summary_lines(tables) %}
    with strongest as (
        select
            *,
            row_number() over (order by abs(forecast_return) desc, experiment, symbol) as place
        from {{ tables.latest_forecasts }}
        where abs(forecast_return) >= 0.00005 and status in ('ok', 'bounded', 'window_open')
        qualify place <= 5
    ),

    tested as (
        select * from {{ tables.metrics }}
        where split = 'test'
    ),

    rivals as (
        select experiment, asset_class, arg_max(method, (ic, method)) as rival, max(ic) as rival_ic
        from tested
        where method not in ('mmarp', 'combined') and ic is not null
        group by all
    ),

    lines as (
        select 1 as part, 0 as place, 'The dataset is fictional, with a planted effect: its results say nothing of real markets.' as line
        from {{ tables.dataset }}
        where is_fictional

        union all

        select 2, 0, if(
            exists (from strongest), 'Strongest new forecasts, with 80% intervals:',
            'No new forecast differs from zero. The status in latest_forecasts says why.'
        )

        union all

        select 2, place, format(
            '  {:<8} {}  {:>+6.2f}%{}  {}', symbol, trading_date, 100 * forecast_return,
            coalesce(format('  [{:+.2f}%, {:+.2f}%]', 100 * low_80, 100 * high_80), ''),
            experiment || if(is_tradable, '', ', not tradable')
        )
        from strongest

        union all

        select 3, 0, 'On the test dates, with 95% intervals:' where exists (from tested)

        union all

        select 3, 1, format(
            '  {}{}, {}: {}' || chr(10) || '    n={}, IC {}{}, MSE {} zero''s{}',
            experiment, if(timing in ('nowcast', 'reaction'), ' (not tradable)', ''), asset_class, verdict, n,
            coalesce(format('{:.2f}', ic), 'undefined'),
            coalesce(format(' [{:.2f}, {:.2f}]', ic_low, ic_high), ''),
            coalesce(format('{:.3f} of', mse / nullif(zero_mse, 0)), 'against no move, as'),
            coalesce(format('. Best rival: {}, IC {:.2f}', rival, rival_ic), '')
        )
        from tested
        inner join {{ tables.verdicts }} using (experiment, asset_class, timing)
        left join rivals using (experiment, asset_class)
        where method = 'mmarp'

        union all

        select 4, 0, format(
            '{:.0f}% of asset-days had news of their own, {:.0f}% only general news, and {:.0f}% none.',
            100 * avg((is_own is true)::integer), 100 * avg((is_own is false)::integer), 100 * avg((is_own is null)::integer)
        )
        from {{ tables.asset_days }}
        left join (
            select experiment, symbol, trading_date, bool_or(relevance != 'general') as is_own
            from {{ tables.context_documents }}
            group by all
        ) using (experiment, symbol, trading_date)

        union all

        select 5, 0, format(
            '{} {} {}: {}{}. See the table assets.', count(*), status, if(count(*) = 1, 'asset', 'assets'),
            array_to_string(list(symbol order by last_price_date desc, symbol)[:8], ', '), if(count(*) > 8, ' and more', '')
        )
        from {{ tables.assets }}
        where status != 'ok'
        group by status

        {% for table, title, condition in [
            ('returns_set_aside', 'Returns set aside', 'true'), ('rejected_rows', 'Faulty input rows', 'not is_routine')
        ] %}
            union all

            select 6, {{ loop.index }}, format(
                '{{ title }}: {:,} ({}{}). See the table {{ table }}.', sum(n)::bigint,
                array_to_string(list(reason || ': ' || n order by n desc, reason)[:3], ', '), if(count(*) > 3, ', and more', '')
            )
            from (select reason, count(*) as n from {{ tables[table] }} where {{ condition }} group by reason)
            having count(*) > 0
        {% endfor %}
    )

    select line from lines
    order by part, place, line
{% endmacro %}
