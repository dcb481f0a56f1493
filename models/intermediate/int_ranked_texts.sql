with asset_days as (
    select * from {{ ref('asset_days') }}
),

experiments as (
    select * from {{ ref('stg_experiments') }}
),

texts as (
    select * from {{ ref('int_text_audiences') }}
),

-- General news has the audience '', and is ranked once for all assets that share a window.
feeds as (
    select
        *,
        row_number() over () as feed_id
    from (
        select distinct
            unnest([asset_days.symbol, '']) as audience,
            asset_days.timezone,
            asset_days.window_start_at,
            asset_days.cutoff_at,
            experiments.drops_quoted_moves,
            experiments.context_tokens
        from asset_days
        inner join experiments on asset_days.experiment = experiments.experiment
    )
),

-- Joining on the date first keeps the join an equality.
feed_dates as (
    select
        *,
        timezone('UTC', timezone(timezone, (feed_date + 1)::timestamp)) as date_end_at
    from (
        select
            *,
            unnest(generate_series(window_start_at::date - 1, cutoff_at::date, interval 1 day))::date
                as feed_date
        from feeds
    )
),

in_window as (
    select
        feed_dates.feed_id,
        feed_dates.cutoff_at,
        texts.tier,
        texts.text_id,
        texts.copy_key,
        texts.tokens,
        texts.cashtags,
        coalesce(texts.published_at, feed_dates.date_end_at) as known_at,
        texts.text_hash
    from texts
    inner join feed_dates on texts.audience = feed_dates.audience and texts.text_date = feed_dates.feed_date
    where
        known_at >= feed_dates.window_start_at
        and known_at < feed_dates.cutoff_at
        and not (feed_dates.drops_quoted_moves and texts.is_unwanted_quote)
),

-- The first copy stands for the rest. A cheap text is fresh, short and about one asset.
firsts as (
    select
        feed_id,
        tier,
        text_id,
        copy_key,
        tokens,
        known_at,
        count(*) over copies as copies,
        (1 + epoch(cutoff_at - known_at) / 3600) * greatest(cashtags, 1) * greatest(tokens, 12) as cost
    from in_window
    window copies as (partition by feed_id, copy_key)
    qualify row_number() over (copies order by tier, known_at, text_hash) = 1
)

select
    feeds.* exclude (feed_id),
    firsts.* exclude (feed_id)
from firsts
inner join feeds on firsts.feed_id = feeds.feed_id
qualify
    sum(firsts.tokens) over (
        partition by firsts.feed_id order by firsts.tier, firsts.cost, firsts.copy_key
    ) - firsts.tokens < feeds.context_tokens * if(feeds.audience = '', 1 / 3, 1)
