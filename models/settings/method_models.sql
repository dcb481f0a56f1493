-- One row per experiment and method that uses a language model, to tell what it may have been trained on.
with experiments as (
    select * from {{ ref('experiment_settings') }}
),

direct_models as (
    select * from {{ ref('direct_models') }}
),

wordings as (
    select * from {{ ref('wordings') }}
),

cutoffs as (
    select * from {{ ref('training_cutoffs') }}
),

methods as (
    select
        experiments.experiment,
        if(wordings.role = 'buyer', 'mmarp', wordings.role) as method,
        experiments.model
    from experiments
    inner join wordings on experiments.experiment = wordings.experiment
    where wordings.role not in ('seller', 'direct', 'summary')

    union

    select
        experiments.experiment,
        direct_models.method,
        coalesce(direct_models.model, experiments.model) as model
    from experiments
    cross join direct_models
)

select
    methods.*,
    cutoffs.training_cutoff
from methods
left join cutoffs on methods.model = cutoffs.model
where methods.method = 'mmarp' or {{ is_baseline('methods.method') }}
