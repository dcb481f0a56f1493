select
    experiment,
    method_models.training_cutoff,
    count(*) as n,
    count(*) filter (forecasts.is_before_training_cutoff) as n_before
from forecasts
inner join method_models using (experiment, method)
where method = 'mmarp' and forecasts.split = 'test' and forecasts.actual_return is not null
group by all
