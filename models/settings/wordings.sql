-- One row per experiment, asset and role, with the template that it is asked with.
with assets as (
    select * from {{ ref('stg_assets') }}
),

experiments as (
    select * from {{ ref('experiment_settings') }}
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
        if(experiments.is_masked or experiments.context_rule = 'stories', 'USD', assets.currency) as currency,
        experiments.prompt_set
    from experiments
    cross join assets
    cross join roles
    where
        roles.role != 'seller'
        or experiments.prompt_set in (select prompt_set from prompts where role = 'seller')
),

-- A role without wording in the set takes that of `baselines`, and a class that of `other`.
matched as (
    select
        wanted.* replace (coalesce(prompts.prompt_set, wanted.prompt_set) as prompt_set),
        prompts.question,
        prompts.reply,
        [' ' || trim(prompts.yes_option), ' ' || trim(prompts.no_option)] as options
    from wanted
    left join prompts
        on
            wanted.role = prompts.role
            and prompts.prompt_set in (wanted.prompt_set, 'baselines')
            and prompts.asset_class in (wanted.asset_class, 'other')
    qualify
        row_number() over (
            partition by wanted.experiment, wanted.symbol, wanted.role
            order by prompts.prompt_set = 'baselines', prompts.asset_class = 'other'
        ) = 1
),

-- A blank question is the buyer's, so that the two share the work of reading the story.
completed as (
    select
        matched.* exclude (question, reply),
        {{ price_form('matched.currency') }} as price_form,
        {% set currency = '\\{currency\\}(\\{last_close\\}|\\{price\\})' -%}
        coalesce(matched.question, if(matched.reply is null, null, buyers.question)) as asked,
        regexp_replace(replace(asked, chr(13), ''), '{{ currency }}', price_form, 'g') as question,
        regexp_replace(replace(coalesce(matched.reply, ''), chr(13), ''), '{{ currency }}', price_form, 'g')
            as reply
    from matched
    inner join (from matched where role = 'buyer') as buyers using (experiment, symbol)
),

problems as (
    select distinct
        format('{}, {}, {}: ', prompt_set, asset_class, role) || case
            when question is null then 'no such row, nor one for the class other'
            when
                regexp_matches(
                    regexp_replace(
                        question || reply, '\{(name|symbol|last_close|price|persona|story)\}', '', 'g'
                    ),
                    '\{\w+\}'
                )
                then
                    'the placeholders are {name}, {symbol}, {last_close}, {price}, {persona} and {story}, '
                    || 'and {currency} just before a price'
            when role in ('buyer', 'seller') and not contains(question || reply, '{price}')
                then 'the question or the reply needs {price}'
            when role in ('direct', 'summary') and contains(question || reply, '{story}')
                then 'its texts come first, so it takes no {story}'
            when role not in ('direct', 'summary') and list_unique(options) < 2
                then 'it needs two different options'
        end as problem
    from completed
)

select
    * exclude (asset_class, currency, price_form, asked),
    contains(question || reply, '{story}') as places_story
from completed
where (
    select count(problem)
    from ({{ stop_on('(from problems where problem is not null)', 'seeds/prompts.csv needs mending:') }})
) = 0
