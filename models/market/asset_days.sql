-- One row per experiment, asset and day to forecast. Every method is measured on these same rows.
-- depends_on: {{ ref('int_setting_checks') }} {{ ref('dataset') }}
with windows as (
    select * from {{ ref('int_windows') }}
),

liquidity as (
    select * from {{ ref('int_liquidity') }}
),

experiments as (
    select * from {{ ref('experiment_settings') }}
),

assets as (
    select * from {{ ref('assets') }}
),

-- The market's move is the class's median, where enough assets close together to have one.
markets as (
    select
        windows.timing,
        assets.asset_class,
        windows.outcome_at,
        median(windows.actual_return) as market_return
    from windows
    inner join assets using (symbol)
    group by all
    having count(windows.actual_return) >= 20
),

latest_input as (
    select max(coalesce(published_at, published_date + 1)) as written_at
    from (
        select published_at, published_date from {{ ref('stg_texts') }}
        union all
        select published_at, published_date from {{ ref('stg_signals') }}
    )
),

-- Stories need no price, so a next_close forecast can be made before the close that it starts from.
selected as (
    select
        experiments.experiment,
        windows.*,
        windows.days_ahead = 2 and windows.timing = 'next_close' and experiments.context_rule = 'stories'
            as is_early,
        windows.days_ahead = 1 or is_early and {{ build_started_at() }}
        between windows.cutoff_at - interval 3 hour and windows.cutoff_at + {{ reaction_time() }}
            as is_next_day
    from windows
    inner join experiments using (timing)
    cross join latest_input
    where
        (
            windows.reference_price is not null
            or is_early and (is_next_day or latest_input.written_at >= windows.window_start_at)
        )
        and windows.trading_date >= coalesce({{ date_var('start_date') }}, '-infinity')
        and windows.trading_date <= coalesce({{ date_var('end_date') }}, 'infinity')
),

problems as (
    select
        'Experiment ' || experiment || ': check the vars start_date, end_date and symbols'
        || if(timing in ('pre_open', 'reaction'), '. ' || timing || ' also needs opens and a calendar', '')
            as problem
    from experiments
    where experiment not in (select experiment from selected)
),

splits as (
    select
        coalesce({{ date_var('test_start') }}, min(trading_date) filter (share >= 0.7)) as test_start,
        coalesce({{ date_var('validation_start') }}, min(trading_date) filter (share >= 0.6))
            as validation_start,
        {{ date_var('validation_start') }} as fixed_validation_start
    from (
        select
            trading_date,
            (row_number() over (order by trading_date) - 1) / count(*) over () as share
        from (select distinct trading_date from selected where not is_early)
    )
)

select
    selected.experiment,
    selected.symbol,
    selected.trading_date,
    assets.asset_class,
    selected.timing,
    selected.timezone,
    selected.window_start_at,
    selected.cutoff_at,
    selected.outcome_at,
    selected.reference_price,
    selected.reference_file,
    selected.reference_line,
    selected.actual_return,
    -- Bounded, so that one crash does not set a weight for years.
    {{ clamp('(selected.actual_return - coalesce(markets.market_return, 0)) / selected.volatility', 4) }}
        as scaled_return,
    selected.is_next_day,
    selected.can_enter,
    coalesce(selected.trading_date > assets.listing_date, true)
    and coalesce(selected.trading_date <= assets.delisting_date, true)
    and (
        assets.asset_class != 'stock'
        or coalesce(liquidity.close >= {{ number_var('min_price') }}, false)
        and coalesce(liquidity.dollar_volume >= {{ number_var('min_dollar_volume') }}, true)
    ) as is_in_universe,
    liquidity.dollar_volume,
    selected.volatility,
    selected.mean_return,
    selected.past_returns,
    case
        when selected.trading_date < splits.fixed_validation_start then 'train'
        when selected.trading_date >= splits.test_start then 'test'
        when selected.trading_date >= splits.validation_start then 'validation'
        else 'train'
    end as split
from selected
inner join assets using (symbol)
left join markets using (timing, asset_class, outcome_at)
asof left join liquidity on selected.symbol = liquidity.symbol and selected.cutoff_at > liquidity.outcome_at
cross join splits
where (select count(problem) from ({{ stop_on('problems', 'There is no day to forecast:') }})) = 0
order by 1, 2, 3
