with assets as (
    select * from {{ ref('stg_assets') }}
),

experiments as (
    select * from {{ ref('stg_experiments') }}
),

prompts as (
    select * from {{ ref('prompts') }}
),

roles as (
    select unnest(['buyer', 'seller', 'direct', 'summary']) as role
    union
    select role from prompts
    where prompt_set = 'baselines' and {{ is_baseline('role') }}
),

wanted as (
    select
        experiments.experiment,
        assets.symbol,
        assets.asset_class,
        roles.role,
        if(experiments.is_masked, 'XYZ', assets.symbol) as shown_symbol,
        if(experiments.is_masked, 'XYZ', assets.name) as shown_name,
        if(experiments.is_masked, 'USD', assets.currency) as currency,
        if(roles.role in ('buyer', 'seller'), experiments.prompt_set, 'baselines') as prompt_set
    from experiments
    cross join assets
    cross join roles
),

-- A class without wording of its own takes that of `other`.
matched as (
    select
        wanted.*,
        {{ price_form('wanted.currency') }} as price_form,
        {% for part in ['question', "coalesce(reply, '')"] -%}
            regexp_replace({{ part }}, '\{currency\}(\{last_close\}|\{price\})', price_form, 'g')
                as {{ ['question', 'reply'][loop.index0] }},
        {% endfor -%}
        [' ' || trim(prompts.yes_option), ' ' || trim(prompts.no_option)] as options
    from wanted
    left join prompts
        on
            wanted.prompt_set = prompts.prompt_set
            and wanted.role = prompts.role
            and prompts.asset_class in (wanted.asset_class, 'other')
    qualify
        row_number() over (
            partition by wanted.experiment, wanted.symbol, wanted.role
            order by prompts.asset_class = 'other'
        ) = 1
),

problems as (
    select distinct
        format('{}, {}, {}: ', prompt_set, asset_class, role) || case
            when question is null then 'no such row, nor one for the class other'
            when
                regexp_matches(
                    regexp_replace(
                        question || reply, '\{(name|symbol|last_close|price|persona)\}', '', 'g'
                    ),
                    '\{\w+\}'
                )
                then
                    'the placeholders are {name}, {symbol}, {last_close}, {price} and {persona}, '
                    || 'and {currency} just before a price'
            when role in ('buyer', 'seller') and not contains(question || reply, '{price}')
                then 'the question or the reply needs {price}'
            when role not in ('direct', 'summary') and list_unique(options) < 2
                then 'it needs two different options'
        end as problem
    from matched
)

select * exclude (asset_class, currency, price_form)
from matched
where (
    select count(problem)
    from ({{ stop_on('(from problems where problem is not null)', 'seeds/prompts.csv needs mending:') }})
) = 0
