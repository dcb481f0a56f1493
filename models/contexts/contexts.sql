-- One row per asset-day, with all that the model may read by its cut-off.
with asset_days as (
    select * from {{ ref('asset_days') }}
),

day_texts as (
    {{ day_texts() }}
),

summaries as (
    select * from {{ ref('int_summaries') }}
),

lines as (
    select
        day_texts.experiment,
        day_texts.symbol,
        day_texts.trading_date,
        len(day_texts.texts) as documents,
        coalesce(
            list_filter(
                list_transform(
                    string_split(summaries.answer, chr(10)),
                    lambda line: ltrim({{ one_line('line') }}, '-* ')
                ),
                lambda line: line != ''
            ),
            day_texts.texts
        ) as texts
    from day_texts
    left join summaries using (experiment, symbol, trading_date)
)

select
    experiment,
    symbol,
    trading_date,
    asset_days.window_start_at,
    asset_days.cutoff_at,
    coalesce(lines.documents, 0) as documents,
    coalesce(lines.texts, []) as texts,
    coalesce({{ context_text(joined_lines('lines.texts')) }}, '') as context_text,
    sha256(context_text) as context_hash
from asset_days
left join lines using (experiment, symbol, trading_date)
