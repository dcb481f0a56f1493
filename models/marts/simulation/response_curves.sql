with points as (
    select * from {{ ref('token_probabilities') }}
),

experiments as (
    select * from {{ ref('stg_experiments') }}
)

select
    points.experiment,
    points.symbol,
    points.trading_date,
    points.role,
    experiments.curve_form,
    points.stories,
    {{ line_fit('experiments.curve_form', 'points.log_odds', 'points.price_offset') }}
from points
inner join experiments on points.experiment = experiments.experiment
group by all
