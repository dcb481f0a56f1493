-- One row per asset-day and persona, with its share and its own crossing, to show how far they disagree.
{% set keys = 'experiment, symbol, trading_date, persona' %}

with weighted as (
    select
        crossings.*,
        coalesce(learned.weight, given.weight) as own_weight
    from ({{ crossings(ref('persona_curves'), keys) }}) as crossings
    inner join {{ ref('experiment_settings') }} using (experiment)
    inner join {{ ref('personas') }} as given using (population, persona)
    left join {{ ref('persona_weights') }} as learned using ({{ keys }})
)

select
    {{ keys }},
    own_weight / sum(own_weight) over (partition by experiment, symbol, trading_date) as weight,
    equilibrium_return,
    excess_demand,
    status
from weighted
