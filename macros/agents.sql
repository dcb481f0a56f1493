{# From stories to prompts, shared by forecasts and what-ifs. #}

{# The last close as prompts show it, for rows of asset_days. Rebased, it lets a story's score
   serve any day and currency. #}
{% macro shown_prices(days) -%}
    select
        experiment,
        days.symbol,
        days.trading_date,
        settings.grid_points,
        settings.grid_width,
        settings.context_rule = 'stories' as is_rebased,
        if(is_rebased or settings.is_masked, 100, days.reference_price) as last_close,
        last_close * 2 * settings.grid_width / (settings.grid_points - 1) as grid_step,
        -- A digit finer than the grid's step, four significant digits, and always cents.
        greatest(ceil(-log10(grid_step)) + 1, 3 - floor(log10(last_close)), 2)::integer as decimals,
        {{ price_text('last_close') }} as last_close_text
    from {{ days }} as days
    inner join {{ ref('experiment_settings') }} as settings using (experiment)
{%- endmacro %}


{# Each digit is a token, so a rebased price has no idle zeros. #}
{% macro price_text(price) -%}
    regexp_replace(format('{:.{}f}', {{ price }}, decimals), if(is_rebased, '\.?0+$', '^$'), '')
{%- endmacro %}


{% macro price_grid(days) -%}
    select
        experiment,
        symbol,
        trading_date,
        round(grid_width * (2 * point / (grid_points - 1) - 1), 9) + 0 as price_offset,
        {{ price_text('last_close * (1 + price_offset)') }} as price_text,
        price_text::double as price,
        last_close_text
    from (select *, unnest(range(grid_points)) as point from ({{ shown_prices(days) }}))
{%- endmacro %}


{# A row of `wordings`, filled in. One without a place for the story has it in front. #}
{% macro filled_prompt(story, last_close, price="''", persona="''") -%}
    {%- set values = {
        'name': 'wordings.shown_name', 'symbol': 'wordings.shown_symbol',
        'story': story, 'last_close': last_close, 'price': price, 'persona': persona,
    } -%}
    if(wordings.places_story, '', {{ context_text(story) }}) as preface,
    {{ fill_template('wordings.question', values) }} as question,
    {{ fill_template('wordings.reply', values) }} as reply,
    wordings.options
{%- endmacro %}


{% macro agent_prompts(stories, grids) -%}
    select
        stories.* exclude (text),
        personas.persona,
        wordings.role,
        grids.price_offset,
        grids.price,
        {{ filled_prompt(
            'stories.text', 'grids.last_close_text', 'grids.price_text', "coalesce(personas.description || ' ', '')"
        ) }}
    from {{ stories }} as stories
    inner join {{ grids }} as grids using (experiment, symbol, trading_date)
    inner join {{ ref('wordings') }} as wordings using (experiment, symbol)
    inner join {{ ref('experiment_settings') }} as settings using (experiment)
    inner join {{ ref('personas') }} as personas using (population)
    where wordings.role in ('buyer', 'seller')
{%- endmacro %}


{# The store hashes a context once. Without texts in front, that is the question up to its last
   blank line, which is also where mmarp's SQL functions part a message. #}
{% macro score_requests(prompts) -%}
    select
        * exclude (preface, ending, opening) replace (
            if(preface = '' and opening != '', ending, question) as question
        ),
        if(preface = '', opening, preface) as context_text,
        sha256(context_text) as context_hash
    from (
        select
            prompts.*,
            settings.model,
            string_split(prompts.question, repeat(chr(10), 2))[-1] as ending,
            left(prompts.question, greatest(length(prompts.question) - length(ending) - 2, 0)) as opening
        from {{ prompts }} as prompts
        inner join {{ ref('experiment_settings') }} as settings using (experiment)
    )
{%- endmacro %}


{# Both roles' answers from scored prompts. Where no seller is asked, whoever would not buy sells. #}
{% macro answers(scores) -%}
    select
        scores.* exclude (role, log_probabilities),
        sides.role,
        {{ option_log_odds('scores.log_probabilities') }} * if(sides.role = scores.role, 1, -1) as log_odds,
        exp(scores.log_probabilities[1]) + exp(scores.log_probabilities[2]) as option_mass
    from {{ scores }} as scores
    inner join (
        select
            experiment,
            unnest(['buyer', 'seller']) as role,
            unnest(['buyer', if(bool_or(role = 'seller'), 'seller', 'buyer')]) as asked_role
        from {{ ref('wordings') }}
        group by experiment
    ) as sides on scores.experiment = sides.experiment and scores.role = sides.asked_role
{%- endmacro %}
