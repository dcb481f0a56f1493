-- One row per text that an asset-day reads, so that each forecast leads back to a file and a line.
with asset_days as (
    select * from {{ ref('asset_days') }}
),

experiments as (
    select * from {{ ref('experiment_settings') }}
),

ranked as (
    select * exclude (copy_ids) from {{ ref('int_ranked_texts') }}
    where may_fit
),

texts as (
    select * from {{ ref('stg_texts') }}
),

readers as (
    select
        asset_days.*,
        experiments.drops_quoted_moves,
        experiments.context_tokens,
        experiments.context_rule = 'stories' as reads_stories,
        {{ audiences() }} as audience
    from asset_days
    inner join experiments on asset_days.experiment = experiments.experiment
),

-- A story that is both the asset's own and general news goes in once.
candidates as (
    select
        readers.experiment,
        readers.symbol,
        readers.trading_date,
        ranked.*
    from readers
    inner join ranked
        using (
            audience, timezone, window_start_at, cutoff_at, drops_quoted_moves, reads_stories, context_tokens
        )
    qualify
        row_number() over (
            partition by readers.experiment, readers.symbol, readers.trading_date, ranked.copy_key
            order by ranked.tier
        ) = 1
),

chosen as (
    select
        *,
        row_number() over by_rank as rank
    from candidates
    window by_rank as (partition by experiment, symbol, trading_date order by tier, cost, copy_key)
    qualify
        (sum(tokens) over by_rank <= context_tokens or rank = 1)
        -- General news brings agents only to an asset that has no story of its own.
        and not (reads_stories and tier = 3 and min(tier) over by_rank < 3)
)

select
    chosen.experiment,
    chosen.symbol,
    chosen.trading_date,
    chosen.rank,
    row_number() over (
        partition by chosen.experiment, chosen.symbol, chosen.trading_date
        order by chosen.tier, chosen.known_at, chosen.copy_key
    ) as line_number,
    ['own', 'mention', 'general'][chosen.tier] as relevance,
    chosen.is_nameless,
    texts.kind,
    texts.source,
    chosen.known_at,
    chosen.copies,
    chosen.tokens,
    texts.text,
    texts.signals,
    texts.source_file,
    texts.source_line
from chosen
inner join texts on chosen.text_id = texts.text_id
