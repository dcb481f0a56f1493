-- One row per distinct text, audience and window, ranked, as a busy day has more than fits a prompt.
with asset_days as (
    select * from {{ ref('asset_days') }}
),

experiments as (
    select * from {{ ref('experiment_settings') }}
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
            {{ audiences() }} as audience,
            asset_days.timezone,
            asset_days.window_start_at,
            asset_days.cutoff_at,
            experiments.drops_quoted_moves,
            experiments.context_rule = 'stories' as reads_stories,
            experiments.context_tokens
        from asset_days
        inner join experiments on asset_days.experiment = experiments.experiment
    )
    semi join texts using (audience)
),

-- Joining on the date first keeps the join an equality.
feed_dates as (
    select
        *,
        unnest(generate_series(window_start_at::date, cutoff_at::date, interval 1 day))::date as feed_date
    from feeds
),

-- The first copy stands for the rest.
firsts as (
    select
        feed_dates.feed_id,
        texts.copy_key,
        list(texts.text_id) as copy_ids,
        unnest(arg_min(  -- noqa: AL03
            struct_pack(
                texts.tier, texts.text_id, texts.tokens, texts.cashtags, texts.known_at, texts.is_nameless
            ),
            (texts.tier, texts.known_at, texts.text_hash, texts.text_id)
        ))
    from texts
    inner join feed_dates
        on
            texts.audience = feed_dates.audience
            and texts.timezone = feed_dates.timezone
            and texts.known_at::date = feed_dates.feed_date
    where
        texts.known_at >= feed_dates.window_start_at
        and texts.known_at < feed_dates.cutoff_at
        and not (feed_dates.drops_quoted_moves and texts.is_unwanted_quote)
        and not (feed_dates.reads_stories and texts.is_about_others)
    group by feed_dates.feed_id, texts.copy_key
)

select
    feeds.* exclude (feed_id),
    firsts.* exclude (feed_id, cashtags),
    len(firsts.copy_ids) as copies,
    -- A cheap text is fresh, short and about one asset.
    (1 + epoch(feeds.cutoff_at - firsts.known_at) / 3600)
    * greatest(firsts.cashtags, 1) * greatest(firsts.tokens, 12) as cost,
    sum(firsts.tokens) over (partition by firsts.feed_id order by firsts.tier, cost, firsts.copy_key)
    - firsts.tokens < feeds.context_tokens * if(feeds.audience = '', 1 / 3, 1) as may_fit
from firsts
inner join feeds on firsts.feed_id = feeds.feed_id
