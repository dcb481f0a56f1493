-- depends_on: {{ ref('int_setting_checks') }}
-- depends_on: {{ ref('int_asset_statuses') }}
with windows as (
    select * from {{ ref('int_windows') }}
),

history as (
    select * from {{ ref('int_return_history') }}
),

experiments as (
    select * from {{ ref('stg_experiments') }}
),

assets as (
    select * from {{ ref('stg_assets') }}
),

selected as (
    select * from windows
    where
        reference_price is not null
        and trading_date >= coalesce({{ date_var('start_date') }}, '-infinity')
        and trading_date <= coalesce({{ date_var('end_date') }}, 'infinity')
),

problems as (
    select
        'Experiment ' || experiment || ': check the vars start_date, end_date and symbols'
        || if(timing = 'pre_open', '. pre_open also needs opens and a calendar', '') as problem
    from experiments
    where timing not in (select timing from selected)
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
        from (select distinct trading_date from selected)
    )
)

select
    experiments.experiment,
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
    selected.is_next_day,
    selected.can_enter,
    history.volatility,
    history.mean_return,
    history.past_returns,
    case
        when selected.trading_date < splits.fixed_validation_start then 'train'
        when selected.trading_date >= splits.test_start then 'test'
        when selected.trading_date >= splits.validation_start then 'validation'
        else 'train'
    end as split
from selected
inner join history using (timing, symbol, trading_date)
inner join experiments using (timing)
inner join assets using (symbol)
cross join splits
where (select count(problem) from ({{ stop_on('problems', 'There is no day to forecast:') }})) = 0
order by all
