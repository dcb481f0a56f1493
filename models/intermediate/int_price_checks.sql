with prices as (
    select * from {{ ref('int_prices') }}
),

moves as (
    select * from {{ ref('int_price_moves') }}
),

assets as (
    select * from {{ ref('stg_assets') }}
),

usual_factors as (
    select unnest([size::double, 1 / size]) as likely_factor
    from unnest([1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 25, 30, 40, 50, 100, 1000]) as sizes (size)
),

-- A fix that leaves a jump is wrong, or the vendor has since adjusted the history.
jumps as (
    select *
    from moves
    cross join usual_factors
    where abs(ln(ratio)) > ln(1.4) + 1e-9 and factor is distinct from 1
    qualify
        row_number() over (partition by symbol, price_date order by abs(ln(filed_ratio * likely_factor))) = 1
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
                format(
                    'and the factor {:.6g} in price_fixes.csv leaves {:+.0f}%: mend or delete it',
                    factor, 100 * (ratio - 1)
                )
            )
        ) as problem,
        if(
            factor is null,
            format(
                '{},{},{:.6g},split or change of unit; leaves {:+.1f}%',
                symbol, price_date, likely_factor, 100 * (filed_ratio * likely_factor - 1)
            ),
            null
        ) as fix
    from jumps

    union all by name

    select
        format(
            '{} line {}: {} opens at {:.6g} and closes at {:.6g} on {}. Mend the open, if it is wrong.',
            source_file, source_line, symbol, open, close, price_date
        ) as problem,
        format('{},{},1,a real move from open to close', symbol, price_date) as fix
    from moves
    where
        abs(ln(close / open)) > ln(1.4) + 1e-9
        and factor is null
        and abs(ln(coalesce(ratio, 1))) <= ln(1.4) + 1e-9
        and exists (from {{ ref('stg_experiments') }} where timing = 'pre_open')

    union all by name

    select
        format(
            '{} has different {} on {}: {}. Delete the wrong row, or export the whole history again.',
            symbol, if(max(close) > min(close), 'closes', 'adjusted closes'), price_date,
            string_agg(format('{} in {} line {}', close, source_file, source_line), ', ' order by close)
        ) as problem
    from prices
    where problem is null or problem = 'repeats another row'
    group by symbol, price_date
    having greatest(max(close) / min(close), max(return_close) / min(return_close)) > 1 + 1e-6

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
