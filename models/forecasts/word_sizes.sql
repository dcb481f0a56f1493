-- One row per word and month, with how large the moves were that came with it, for a story's salience. It
-- needs no scores, so all history counts.
with words as (
    select
        experiment,
        asset_days.asset_class,
        (date_trunc('month', asset_days.outcome_at) + interval 1 month)::timestamp as known_at,
        asset_days.scaled_return,
        unnest(list_append({{ story_words('stories.text') }}, '')) as word
    from {{ ref('stories') }} as stories
    inner join {{ ref('asset_days') }} as asset_days using (experiment, symbol, trading_date)
    inner join {{ ref('experiment_settings') }} as experiments using (experiment)
    where asset_days.scaled_return is not null and experiments.context_rule = 'stories'
)

select
    experiment,
    asset_class,
    word,
    known_at,
    (sum(count(*)) over so_far)::bigint as stories,
    sum(sum(scaled_return ** 2)) over so_far as squares
from words
group by experiment, asset_class, word, known_at
window so_far as (partition by experiment, asset_class, word order by known_at)
