{# How much a story matters, whichever way it points: "results" and "downgraded" come with large
   moves, "reaffirms" and "insights" with small ones. #}

{% macro story_words(text) -%}
    list_distinct(regexp_extract_all(lower({{ text }}), '\pL{2,}'))
{%- endmacro %}


{# For rows with `keys` and a text. It is 1 until one of a story's words has a record. #}
{% macro saliences(stories, keys) -%}
    with words as not materialized (
        select
            {{ keys }},
            asset_days.asset_class,
            date_trunc('month', asset_days.cutoff_at) as month_at,
            unnest(list_append({{ story_words('stories.text') }}, null)) as word
        from {{ stories }} as stories
        inner join {{ ref('asset_days') }} as asset_days using (experiment, symbol, trading_date)
    ),

    -- A word's mean square return over that of all stories, which counts as 100 more of its own.
    ratios as (
        select
            wanted.*,
            (own.squares * overall.stories / nullif(overall.squares, 0) + 100) / (own.stories + 100) as ratio
        from (select distinct experiment, asset_class, month_at, word from words) as wanted
        {% for name, word in [('own', 'wanted.word'), ('overall', "''")] -%}
            asof inner join {{ ref('word_sizes') }} as {{ name }}
                on
                    wanted.experiment = {{ name }}.experiment and wanted.asset_class = {{ name }}.asset_class
                    and {{ name }}.word = {{ word }} and wanted.month_at >= {{ name }}.known_at
        {% endfor %}
    )

    -- Words overlap in what they tell, so each counts with a power below 1.
    select {{ keys }}, exp(least(0.3 * coalesce(sum(ln(ratio)), 0), ln(5))) as salience
    from words
    left join ratios using (experiment, asset_class, month_at, word)
    group by all
{%- endmacro %}
