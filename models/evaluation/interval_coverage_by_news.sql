-- One row per experiment, asset class, split and amount of news, as intervals must hold on busy days too.
with forecasts as (
    select * from {{ ref('forecasts') }}
)

select
    experiment,
    asset_class,
    split,
    timing,
    {{ news_level('documents') }} as texts,
    {{ coverage() }}
from forecasts
where actual_return is not null and low_80 is not null
group by experiment, asset_class, split, timing, texts
order by all
