{# Adds to rows of asset_days a column "day N" for each of `days`: the return from the entry to that
   day's close. Day 1 is trading_date, and day 0 the day before. A return is null if it spans a
   move that was set aside. #}
{% macro with_returns(rows, days) -%}
    select
        rows.*,
        {% for day in days -%}
            {% if day == 1 -%} rows.actual_return {%- else -%}
                round("index {{ day }}" / case
                    when rows.timing = 'pre_open' then price_index / (1 + rows.actual_return)
                    when rows.actual_return is not null then previous_index
                end - 1, 12)
            {%- endif %} as "day {{ day }}"{{ ',' if not loop.last }}
        {% endfor %}
    from {{ rows }} as rows
    inner join (
        select
            symbol,
            trading_date,
            price_index,
            {% for day in days if day != 1 -%}
                {% set shift = ('lead(%s, ' ~ (day - 1) if day > 1 else 'lag(%s, ' ~ (1 - day)) ~ ') over by_date' -%}
                if({{ shift % 'segment' }} = segment, {{ shift % 'price_index' }}, null) as "index {{ day }}",
            {% endfor -%}
            lag(price_index) over by_date as previous_index
        from {{ ref('price_indexes') }}
        window by_date as (partition by symbol order by trading_date)
    ) using (symbol, trading_date)
{%- endmacro %}


{# Those columns as a list, each in the aggregate `function` if there is one. #}
{% macro day_columns(days, function='') -%}
    [{% for day in days %}{{ function }}("day {{ day }}"){{ ', ' if not loop.last }}{% endfor %}]
{%- endmacro %}


{% macro event_days() -%}
    {{ return(range(-5, 21) | list) }}
{%- endmacro %}
