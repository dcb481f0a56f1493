with grids as (
    select
        experiment,
        list(price_offset order by price_offset) as offsets
    from (select distinct experiment, price_offset from token_probabilities)
    group by experiment
),

splits as (
    select
        experiment,
        min(trading_date) filter (split = 'test') as test_start
    from asset_days
    group by experiment
)

select
    experiment,
    settings.timing,
    settings.is_tradable_timing,
    model_name(settings.model) as model,
    settings.prompt_set,
    settings.curve_form,
    settings.calibration,
    settings.is_masked,
    grids.offsets,
    splits.test_start
from experiment_settings as settings
left join grids using (experiment)
inner join splits using (experiment)
order by experiment != 'forecast', not settings.is_tradable_timing, experiment
