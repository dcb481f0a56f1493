with prices as (
    select * from {{ ref('int_prices') }}
),

moves as (
    select * from {{ ref('int_price_moves') }}
),

assets as (
    select * from {{ ref('stg_assets') }}
),

-- A fix that makes a jump larger is upside down, or the vendor has since adjusted the history.
jumps as (
    select
        *,
        greatest(filed_ratio, 1 / filed_ratio) as size,
        if(size < 1.75, 1.5, if(size < 12, round(size), round(size, -1))) as round_size,
        if(filed_ratio < 1, round_size, 1 / round_size) as likely_factor
    from moves
    where
        abs(ln(ratio)) > ln(1.4) + 1e-9
        and (factor is null or abs(ln(ratio)) > abs(ln(filed_ratio)) + 1e-9)
),

by_file as (
    select
        symbol,
        source_file,
        min(price_date) as first_date,
        count(previous_date) as moves,
        median(price_date - previous_date) as usual_gap,
        median(abs(close - open)) / median(abs(close - previous_close)) as share_after_open,
        count(*) - count(return_close) as unadjusted_rows
    from moves
    group by all
),

problems as (
    select
        format(
            '{} line {}: {} goes from {:.6g} to {:.6g} on {}, {}',
            source_file, source_line, symbol, previous_return_close, return_close, price_date,
            if(
                factor is null, 'the mark of a split or a change of unit',
                format('and the factor {:.6g} in price_fixes.csv makes that worse: mend or delete it', factor)
            )
        ) as problem,
        if(
            factor is null,
            format('{},{},{:.6g},split or change of unit', symbol, price_date, likely_factor), null
        ) as fix
    from jumps

    union all by name

    select
        format(
            '{} has different closes on {}: {}. Delete the wrong row.', symbol, price_date,
            string_agg(format('{} in {} line {}', close, source_file, source_line), ', ' order by close)
        ) as problem
    from prices
    where problem is null or problem = 'repeats another row'
    group by symbol, price_date
    having max(close) / min(close) > 1 + 1e-6

    union all by name

    select
        format('{}: from {}, {} ', by_file.source_file, by_file.first_date, by_file.symbol)
        || case
            when by_file.moves >= 3 and by_file.usual_gap > 5
                then format(
                    'has a price about every {:.0f} days: monthly or weekly bars. Export daily ones.',
                    by_file.usual_gap
                )
            when assets.asset_class = 'fx' and by_file.moves >= 5 and by_file.share_after_open < 0.2
                then
                    'has closes that equal their opens. Such FX closes run a day late and leak the '
                    || 'answer. Use a fixing, such as the ECB''s, with its close_time in assets.csv.'
            when by_file.unadjusted_rows > 0
                then 'lacks adjusted closes. Add them, or set use_adjusted_close to false.'
        end as problem
    from by_file
    inner join assets on by_file.symbol = assets.symbol

    union all by name

    select
        assets.symbol || ' is in assets.csv, but prices/ has no usable price for it'
        || coalesce(' (' || string_agg(distinct prices.problem, ', ') || ')', '')
        || '. Add its prices, or leave it out with the var symbols.' as problem
    from assets
    left join prices on assets.symbol = prices.symbol
    where assets.symbol not in (select symbol from moves)
    group by assets.symbol
)

{{ stop_on(
    '(from problems where problem is not null)',
    'These prices would give wrong returns, so nothing was scored:',
    "'Check each jump, then paste these lines into price_fixes.csv. For a real move, make the factor 1.'"
    ~ " || chr(10) || 'symbol,date,factor,reason' || chr(10) || string_agg(fix, chr(10) order by fix)"
) }}
