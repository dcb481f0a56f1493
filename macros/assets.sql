{% macro asset_class(word) -%}
    case
        when {{ word }} in ('stocks', 'equity', 'equities', 'share', 'shares') then 'stock'
        when {{ word }} in ('forex', 'currency', 'currencies', 'foreign exchange') then 'fx'
        when {{ word }} = 'commodities' then 'commodity'
        else {{ word }}
    end
{%- endmacro %}
