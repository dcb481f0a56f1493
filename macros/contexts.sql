{# From a day's texts to what the model reads. #}

{# Whose texts an asset-day reads. General news, which is '', is no story about a company. #}
{% macro audiences() -%}
    unnest(if(
        experiments.context_rule = 'stories' and asset_days.asset_class = 'stock',
        [asset_days.symbol], [asset_days.symbol, '']
    ))
{%- endmacro %}


{# Several one-line texts as one story. #}
{% macro joined_lines(texts) -%}
    array_to_string({{ texts }}, chr(10) || '- ')
{%- endmacro %}


{% macro context_text(story) -%}
    'News:' || chr(10) || '- ' || {{ story }}
{%- endmacro %}


{# The list of each asset-day's texts, masked if the experiment says so. In the asset's own texts,
   its name in lower case is still its name. A bare ticker may be a word. #}
{% macro day_texts() -%}
    with names as (
        select
            symbol,
            '\$(?i:' || regexp_escape(symbol) || ')\b|\b' || regexp_escape(symbol) || '\b' as ticker,
            concat_ws('|', string_agg(names.pattern, '|' order by length(names.letters) desc), ticker) as strict,
            concat_ws('|', string_agg(
                if(names.is_ticker, names.pattern, names.any_case_pattern), '|'
                order by length(names.letters) desc
            ), '\b(?:' || nullif(array_to_string(flatten(list(names.telling_words)), '|'), '') || ')\b', ticker)
                as loose
        from {{ ref('stg_assets') }}
        left join {{ ref('stg_asset_names') }} as names using (symbol)
        group by symbol
    )

    select
        experiment,
        symbol,
        documents.trading_date,
        list(
            case
                when experiments.is_masked
                    then regexp_replace(
                        regexp_replace(
                            {{ without_accents('documents.text') }},
                            if(documents.relevance = 'own', names.loose, names.strict), 'XYZ', 'g'
                        ),
                        '\$[A-Za-z][A-Za-z.]*', 'ABC', 'g'
                    )
                else documents.text
            end
            order by documents.line_number
        ) as texts
    from {{ ref('context_documents') }} as documents
    inner join {{ ref('experiment_settings') }} as experiments using (experiment)
    inner join names using (symbol)
    group by all
{%- endmacro %}


{# What one crowd of agents reads: a text, or under the other context rules all of a day's texts. #}
{% macro stories_of(contexts) -%}
    select
        experiment,
        symbol,
        trading_date,
        generate_subscripts(parts, 1) as story,
        unnest(parts) as text
    from (
        select *, if(context_rule = 'stories', texts, [{{ joined_lines('texts') }}]) as parts
        from {{ contexts }}
        inner join {{ ref('experiment_settings') }} using (experiment)
        where documents > 0
    )
{%- endmacro %}


{% macro is_scored(trading_date) -%}
    {{ trading_date }} >= coalesce({{ date_var('scoring_start') }}, '-infinity')
{%- endmacro %}


{# The asset-days on which the language model has something to read. #}
{% macro scored_days() -%}
    (
        select * from {{ ref('asset_days') }}
        semi join {{ ref('context_documents') }} using (experiment, symbol, trading_date)
        where {{ is_scored('trading_date') }}
    )
{%- endmacro %}


{# The question of a `role` that the model answers in words, once for all of a day's texts. #}
{% macro day_prompts(role) -%}
    select
        experiment,
        symbol,
        shown.trading_date,
        {{ filled_prompt("''", 'shown.last_close_text') }}
    from ({{ shown_prices(scored_days()) }}) as shown
    inner join {{ ref('wordings') }} as wordings using (experiment, symbol)
    where wordings.role = '{{ role }}'
{%- endmacro %}


{% macro user_turn(context, question) -%}
    {{ context }} || repeat(chr(10), 2) || {{ question }}
{%- endmacro %}
