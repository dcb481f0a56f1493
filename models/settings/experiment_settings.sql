-- One row per chosen experiment, with the vars applied, so that models join their settings as data.
with experiments as (
    select
        * replace (coalesce({{ quoted(var('model') or none) }}, model) as model),
        timing in ('next_close', 'pre_open') as is_tradable_timing
    from {{ ref('experiments') }}
    where list_contains({{ list_var('experiments') }}, experiment)
),

-- All that shapes a forecast apart from the data, so that the record can tell a trial from the rest.
described as (
    select
        *,
        json_merge_patch(
            to_json(experiments),
            json_object(
                'experiment', null, 'description', null, 'is_tradable_timing', null,
                'prompts', (
                    select {{ short_digest('list(prompts order by prompts)::varchar') }}
                    from {{ ref('prompts') }} as prompts
                    where prompts.prompt_set in (experiments.prompt_set, 'baselines')
                ),
                'personas', (
                    select {{ short_digest('list(personas order by personas)::varchar') }}
                    from {{ ref('personas') }} as personas
                    where personas.population = experiments.population
                ),
                'symbols', list_sort(list_transform({{ list_var('symbols') }}, lambda name: upper(name))),
                {% for name in ['start_date', 'scoring_start', 'validation_start', 'test_start'] -%}
                    '{{ name }}', {{ date_var(name) }},
                {% endfor -%}
                'min_price', {{ number_var('min_price') }},
                'min_dollar_volume', {{ number_var('min_dollar_volume') }},
                'use_adjusted_close', {{ uses_adjusted_close() }},
                'dtype', {{ quoted(var('dtype')) }},
                'server_identity', {{ quoted(var('server_identity')) }}
            )
        )::varchar as settings
    from experiments
)

select
    *,
    {{ short_digest('settings') }} as settings_id,
    {% for name in ['dtype', 'backend', 'server_identity'] -%}
        {{ quoted(var(name)) }} as {{ name }},
    {% endfor -%}
    -- A URL may hold a password or a key, and no table may.
    regexp_replace({{ quoted(var('server_url')) }}, '(//)[^/]*@|\?.*', '\1', 'g') as server_url,
    {{ quoted(var('concurrency')) }}::integer as concurrency
from described
