-- One row per usable price, with its move from the one before and any reason not to believe it. A move is
-- judged by its own row and earlier ones, since the calibration learns from those that are kept.
{% set jump = 'ln(1.4)' %}

with prices as (
    select * from {{ ref('int_prices') }}
    where problem is null
),

fixes as (
    select * from {{ ref('stg_price_fixes') }}
),

assets as (
    select * from {{ ref('stg_assets') }}
),

paired as (
    select
        * exclude (problem),
        lag(price_date) over by_date as previous_date,
        lag(close) over by_date as previous_close,
        return_close / lag(return_close) over by_date as filed_ratio,
        adjusted_close / lag(adjusted_close) over by_date / (close / previous_close) as adjustment,
        coalesce(
            contract != lag(contract) over by_date,
            (contract is null) != (lag(contract) over by_date is null)
            and source_file = lag(source_file) over by_date
        ) as is_roll,
        exp(avg(ln(nullif(volume, 0))) over (by_date rows between 20 preceding and 1 preceding))
            as usual_volume,
        volume / usual_volume as volume_ratio,
        close = previous_close
        and coalesce(volume = 0 and max(volume) over by_date > 0, usual_volume > 0) as is_halted,
        -- Two exports that share no day may be adjusted to different dates.
        source_file != lag(source_file) over by_date
        and not coalesce(list_contains(lag(files_that_agree) over by_date, source_file), false)
        and not coalesce(list_contains(files_that_agree, lag(source_file) over by_date), false) as is_seam,
        (adjusted_close is null) != (lag(adjusted_close) over by_date is null)
        or (dividend is null) != (lag(dividend) over by_date is null) as has_other_columns,
        lag(source_file) over by_date = lag(source_file, 2) over by_date as follows_a_history
    from prices
    window by_date as (partition by symbol order by price_date)
),

-- Yahoo's daily FX close is that day's open. Without opens, its ticker, its adjusted close and its
-- single-precision digits give it away. `mmarp fetch` takes hourly bars instead.
fx_closes as (
    select
        symbol,
        price_date,
        coalesce(
            sum(abs(close - open)) over recent
            < 0.2 * sum(abs(close - previous_close)) filter (open > 0) over recent,
            open is null and (
                bool_or(abs(close::float / close - 1) < 1e-14 and close != round(close, 9)) over recent
                or (contains(upper(symbol || source_file), '=X') or adjusted_close is not null)
                and not (source_file = 'prices/yahoo/' || symbol || '.csv' and adjusted_close is not null)
            )
        ) as is_late
    from paired
    where symbol in (select symbol from assets where asset_class = 'fx')
    window recent as (partition by symbol, source_file order by price_date rows 19 preceding)
),

-- A fix dated on a day without a price belongs to the move across that day.
fixed as (
    select
        prices.symbol,
        prices.price_date,
        product(fixes.factor) as fix
    from fixes
    asof inner join prices on fixes.symbol = prices.symbol and fixes.fix_date <= prices.price_date
    group by all
),

-- The file may state a split that its closes already allow for. So of the factors that it offers,
-- the one that leaves the smallest move counts.
measured as (
    select
        paired.*,
        fixed.fix,
        coalesce(fx_closes.is_late, false) as is_late,
        lag(paired.is_halted) over (partition by paired.symbol order by paired.price_date) as is_reopening,
        if(split > 0 and abs(ln(coalesce(adjustment, split))) > 0.01, split, null) as stated_split,
        -- Smaller steps of the adjusted close are dividends.
        if(abs(ln(adjustment)) > ln(1.09) and not {{ uses_adjusted_close() }}, adjustment, null)
            as stated_adjustment,
        [1, coalesce(stated_split, stated_adjustment, 1), coalesce(1 / stated_split, 1)] as offered,
        list_transform(offered, lambda factor: abs(ln(filed_ratio * factor))) as moves_left,
        filed_ratio * coalesce(fixed.fix, offered[list_position(moves_left, list_min(moves_left))]) as ratio,
        abs(open / previous_close - 1) < 1e-6 as has_filler_open,
        -- A split happens overnight, and leaves the value traded about as it was. News does not.
        if(has_filler_open or open is null, ratio, ratio * open / close) as overnight_ratio,
        greatest(overnight_ratio, 1 / overnight_ratio) as overnight_factor,
        coalesce(
            volume_ratio * least(ratio, 1)
            > if(abs(overnight_factor / round(overnight_factor) - 1) < 0.02, 4, 2.5),
            false
        ) as is_heavily_traded
    from paired
    left join fixed using (symbol, price_date)
    left join fx_closes using (symbol, price_date)
),

judged as (
    select
        *,
        case
            when previous_date is null then null
            when filed_ratio is null then 'no adjusted close'
            when is_late then 'FX close runs a day late'
            when fix != 1 and abs(ln(ratio)) > {{ jump }} then 'fix leaves a jump'
            when fix is not null then null
            when is_halted then 'halt'
            when is_reopening then 'reopening after a halt'
            when is_roll then 'roll to another contract'
            when
                is_seam and (
                    has_other_columns
                    or follows_a_history and dividend is not null and adjusted_close is null
                    or follows_a_history and {{ uses_adjusted_close() }} and abs(adjustment - 1) > 1e-3
                )
                then 'files on different bases'
            when
                adjustment is null and stated_split is not null
                and (abs(ln(stated_split)) < ln(1.15) or abs(ln(ratio)) > abs(ln(stated_split)) / 4)
                then 'closes may allow for its split'
            when abs(ln(ratio)) <= {{ jump }} then null
            when abs(ln(ratio)) > ln(20) then 'looks like a change of unit'
            when overnight_ratio > 3.7 then 'looks like a split'
            when is_heavily_traded then null
            when
                overnight_factor > 3.7
                or abs(ln(ratio)) > ln(3.7) and coalesce(volume_ratio, 1) <= 2.5
                or abs(ln(overnight_factor / 3)) < 0.08
                or abs(ln(overnight_factor / 2)) < 0.06
                or abs(ln(overnight_ratio * 1.5)) < 0.025
                or abs(ln(overnight_ratio * 2.5)) < 0.02
                then 'looks like a split'
        end as close_doubt
    from measured
)

select
    symbol,
    price_date,
    previous_date,
    open,
    close,
    volume,
    filed_ratio,
    ratio,
    -- A holder also has the move across a gap or a halt, though no one could trade it.
    case
        when price_date - previous_date > {{ longest_gap() }} then null
        when close_doubt is null then ratio
        when close_doubt in ('halt', 'reopening after a halt') and abs(ln(ratio)) <= {{ jump }} then ratio
    end as held_ratio,
    stated_split,
    source_file,
    source_line,
    not coalesce(is_halted or is_late, false) as is_dealable,
    close_doubt,
    case
        when open is null then null
        when is_late then 'FX close runs a day late'
        -- The return would hold the overnight gap, which no one could trade at the open.
        when has_filler_open then 'open equals the previous close'
        when fix = 1 then null
        when is_halted then 'halt'
        when abs(ln(close / open)) <= {{ jump }} then null
        when
            close_doubt is not null or abs(ln(close / open)) > ln(20)
            or abs(ln(close / open)) > abs(ln(coalesce(ratio, 1))) + {{ jump }} and not is_heavily_traded
            then 'open and close are out of line'
    end as session_doubt
from judged
