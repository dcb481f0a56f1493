-- No rows. It stops the build, before any scoring, with every setting that cannot be meant.
with experiments as (
    select * from {{ ref('experiment_settings') }}
),

prompts as (
    select * from {{ ref('prompts') }}
),

personas as (
    select * from {{ ref('personas') }}
),

direct_models as (
    select * from {{ ref('direct_models') }}
),

rules as (
    select
        experiment,
        unnest([
            {% for column, allowed in {
                'timing': ['next_close', 'pre_open', 'reaction', 'nowcast'],
                'context_rule': ['stories', 'ranked', 'summary'],
                'weighting': ['given', 'learned'],
                'curve_form': ['probability', 'log_odds'],
                'calibration': ['walk_forward', 'fixed_split'],
            }.items() %}
                if({{ column }} in {{ allowed }}, null, '{{ column }} must be {{ allowed | join(" or ") }}'),
            {% endfor %}
            if(grid_points between 2 and 1001, null, 'grid_points must be 2 to 1001'),
            if(grid_width between 0.001 and 0.9, null, 'grid_width must be 0.001 to 0.9'),
            if(context_tokens between 1 and 100000, null, 'context_tokens must be 1 to 100000'),
            if(model is not null, null, 'model is blank'),
            if(prompt_set in (select prompt_set from prompts), null, 'prompt_set is not in prompts.csv'),
            if(population in (select population from personas), null, 'population is not in personas.csv')
        ]) as broken_rule
    from experiments
),

problems as (
    select 'Experiment ' || experiment || ': ' || broken_rule as problem
    from rules
    where broken_rule is not null

    union all

    select 'The var experiments names ' || name || ', which is not in seeds/experiments.csv'
    from unnest({{ list_var('experiments') }}) as wanted (name)
    where name not in (select experiment from experiments) and exists (from prompts)

    union all

    select
        format(
            'The var model makes {} the same experiment',
            array_to_string(list_sort(list(experiment)), ' and ')
        )
    from experiments
    group by settings_id
    having count(*) > 1 and {{ quoted(var('model') or none) }} is not null

    union all

    select 'The var experiments is empty'
    where len({{ list_var('experiments') }}) = 0

    union all

    select 'The var baselines names ' || name || ', which is no baseline'
    from unnest({{ list_var('baselines') }}) as wanted (name)
    where
        name not in {{ ['zero', 'running_mean', 'last_return', 'quoted_move', 'words'] + deep_baselines() }}
        and name not in (select role from prompts where prompt_set = 'baselines' and role != 'summary')
        and name not in (select method from direct_models)
        and exists (from prompts)

    {% for first, second in [
        ('start_date', 'end_date'), ('scoring_start', 'end_date'), ('validation_start', 'test_start')
    ] %}
        union all

        select 'The var {{ first }} is after {{ second }}'
        where {{ date_var(first) }} > {{ date_var(second) }}
    {% endfor %}

    {% for name in ['cost_bps', 'min_price', 'min_dollar_volume'] %}
        union all

        select 'The var {{ name }} must be a number, 0 or more'
        where not coalesce({{ number_var(name) }} >= 0 and isfinite({{ number_var(name) }}), false)
    {% endfor %}

    union all

    select 'The var use_adjusted_close must be true or false'
    where lower({{ quoted(var('use_adjusted_close')) }}) not in ('true', 'false')

    union all

    select 'The var horizons must list whole numbers of days from 1 to 250, as in [1, 5]'
    from unnest({{ list_var('horizons') }}) as wanted (days)
    where days not in (select range::varchar from range(1, 251))

    union all

    select
        'YAML read a ticker in the var symbols as ' || name
        || '. Put quotes around each that is also a word or a number, as in ["ON", "NO"]'
    from unnest({{ list_var('symbols') }}) as wanted (name)
    where name in ('True', 'False', 'None') or name similar to '\d+\.\d+'

    union all

    select 'The var quantiles must be a whole number from 2 to 20'
    where not coalesce({{ number_var('quantiles') }} in range(2, 21), false)

    union all

    select 'Persona ' || persona || ' needs a weight above 0'
    from personas
    where not coalesce(weight > 0, false)
)

{{ stop_on('problems', 'These settings cannot be built:') }}
