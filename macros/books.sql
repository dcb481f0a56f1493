{# From forecasts to money, shared by the per-asset backtest, the long-short book and the live one.
   `book` lists the columns that name one. #}

{# The forecasts that can be ranked: those with a view, and a price to enter at or one still to come. #}
{% macro candidates() -%}
    (
        select
            experiment, method, symbol, trading_date, asset_class, split, timing, cutoff_at, outcome_at,
            is_tradable, is_in_universe, signal, forecast_return, actual_return
        from {{ ref('int_point_forecasts') }}
        where method != 'zero' and (reference_price is not null or is_next_day)
    )
{%- endmacro %}


{# Assets are ranked only against those with the same cut-off: a later one has seen more.
   The edges of the quantiles are those of pandas' qcut. #}
{% macro ranked(forecasts, book, value) -%}
    select
        *,
        greatest(1, ceil(
            (rank() over (section order by {{ value }}) - 1) * {{ number_var('quantiles') }}
            / greatest(count(*) over section - 1, 1)
        ))::integer as quantile
    from {{ forecasts }}
    where is_tradable and is_in_universe and {{ value }} is not null
    window section as (partition by {{ book }}, trading_date, cutoff_at)
    qualify
        count(*) over section >= 2 * {{ number_var('quantiles') }}
        and min({{ value }}) over section < max({{ value }}) over section
{%- endmacro %}


{# Half the capital in each leg; a forecast of 0 is no view. The markets that were held in the last
   days, each at its own hour, share the capital equally. #}
{% macro long_short(forecasts, book) -%}
    with legs as materialized (
        select *, count(*) filter (quantile > 1) over section as longs, count(*) over section - longs as shorts
        from ({{ ranked(forecasts, book, 'nullif(forecast_return, 0)') }})
        where quantile in (1, {{ number_var('quantiles') }})
        window section as (partition by {{ book }}, trading_date, cutoff_at)
        qualify longs > 0
    ),

    sections as (
        select
            *,
            max(place) over (partition by {{ book }} order by cutoff_at range interval 4 day preceding)
                as markets
        from (
            select *, row_number() over (partition by {{ book }}, trading_date order by cutoff_at) as place
            from (select distinct {{ book }}, trading_date, cutoff_at from legs)
        )
    )

    select legs.* exclude (longs, shorts, quantile), if(quantile = 1, -1 / shorts, 1 / longs) / 2 / markets as position
    from legs
    inner join sections using ({{ book }}, trading_date, cutoff_at)
{%- endmacro %}


{# A position is carried into the next if that is decided before it ends. Otherwise it is closed. #}
{% macro traded(positions, book) -%}
    select
        positions.* exclude (cutoff_at, outcome_at, actual_return),
        abs(position - if(lag(outcome_at) over by_date > cutoff_at, lag(position) over by_date, 0))
        + if(lead(cutoff_at) over by_date < outcome_at, 0, abs(position)) as turnover,
        turnover * coalesce(assets.cost_bps, {{ number_var('cost_bps') }}) / 10000 as cost,
        position * actual_return as gross_return,
        gross_return - cost as net_return
    from {{ positions }} as positions
    left join (select symbol, cost_bps from {{ ref('stg_assets') }}) as assets using (symbol)
    window by_date as (partition by {{ book }}, symbol order by trading_date)
{%- endmacro %}


{# A row for each of `days`, held or not. A position whose return is unknown pays its cost, earns
   nothing and is counted. Wealth starts anew in each `period`. #}
{% macro book_days(trades, days, book, period) -%}
    with totals as (
        select
            {{ book }},
            trading_date,
            count(*) as positions,
            count(*) - count(gross_return) as positions_set_aside,
            round(sum(position), 12) + 0 as net_exposure,
            sum(greatest(position, 0)) as long_exposure,
            sum(turnover) as turnover,
            sum(gross_return) filter (position > 0) as long_return,
            sum(gross_return) filter (position < 0) as short_return,
            sum(cost) as cost
        from {{ trades }}
        group by all
    ),

    filled as (
        select days.*, coalesce(columns(totals.* exclude ({{ book }}, trading_date)), 0)
        from {{ days }} as days
        left join totals using ({{ book }}, trading_date)
    )

    select
        *,
        long_return + short_return as gross_return,
        gross_return - cost as net_return,
        product(1 + net_return) over (partition by {{ book }}, {{ period }} order by trading_date) as wealth
    from filled
{%- endmacro %}


{# A long-short book has days only once it has been held. #}
{% macro long_short_days(trades, days, book, period) -%}
    select *, if(positions > 0, 'ok', 'too_few_assets') as status
    from ({{ book_days(trades, days, book, period) }})
    qualify max(positions) over (partition by {{ book }} order by trading_date) > 0
    order by {{ book }}, trading_date
{%- endmacro %}


{% macro book_summary(days, keys) -%}
    select
        {{ keys }},
        count(*) as days,
        count_if(positions > 0)::bigint as days_held,
        coalesce(round(10000 * sum(cost) / nullif(sum(turnover), 0), 6), {{ number_var('cost_bps') }})
            as cost_bps,
        product(1 + days.gross_return) - 1 as gross_return,
        product(1 + days.net_return) - 1 as net_return,
        if(bool_or(isodow(trading_date) = 6) and bool_or(isodow(trading_date) = 7), 365, 252)
            as days_per_year,
        avg(days.net_return) / nullif(stddev_samp(days.net_return), 0) * sqrt(days_per_year) as sharpe,
        sharpe - 1.96 * sqrt((days_per_year + sharpe ** 2 / 2) / count(*)) as sharpe_low,
        sharpe + 1.96 * sqrt((days_per_year + sharpe ** 2 / 2) / count(*)) as sharpe_high,
        max(drawdown) as max_drawdown,
        avg(turnover) as mean_turnover,
        10000 * sum(days.gross_return) / nullif(sum(turnover), 0) as break_even_cost_bps,
        if(var_pop(market_return) > 0, regr_slope(days.gross_return, market_return), null) as beta,
        -- Each leg against the market, which would otherwise be most of it.
        10000 * avg(long_return - long_exposure * market_return) as long_leg_bps,
        10000 * avg(short_return + (long_exposure - net_exposure) * market_return) as short_leg_bps,
        sum(positions)::bigint as positions,
        sum(positions_set_aside)::bigint as positions_set_aside
    from (
        select
            *,
            1 - wealth / greatest(1, max(wealth) over (partition by {{ keys }} order by trading_date))
                as drawdown
        from {{ days }}
    ) as days
    group by {{ keys }}
{%- endmacro %}


{# A row for each book in `calendar`, with figures only if it was held long enough to have any. #}
{% macro long_short_summary(days, calendar, keys) -%}
    with summaries as ({{ book_summary(days, keys) }})

    select
        books.*,
        case
            when measured.days is not null then 'ok'
            when summaries.days_held > 0 then 'too_few_days'
            else 'too_few_assets'
        end as status,
        measured.* exclude ({{ keys }})
    from (select distinct {{ keys }} from {{ calendar }} where method != 'zero') as books
    left join summaries using ({{ keys }})
    left join (from summaries where days_held >= 20) as measured using ({{ keys }})
    order by all
{%- endmacro %}
