{% macro asset_class(word) -%}
    case
        when {{ word }} in ('stocks', 'equity', 'equities', 'share', 'shares') then 'stock'
        when {{ word }} in ('forex', 'currency', 'currencies', 'foreign exchange') then 'fx'
        when {{ word }} = 'commodities' then 'commodity'
        else {{ word }}
    end
{%- endmacro %}


{# A regexp_replace pattern in which \1 is the price. Vendors write a penny GBp and a cent USX. #}
{% macro price_form(currency) -%}
    case
        when {{ currency }} is null then '\1'
        when {{ currency }} = 'GBp' or upper({{ currency }}) = 'GBX' then '\1p'
        when {{ currency }} = 'USc' or upper({{ currency }}) = 'USX' then '\1¢'
        {% for code, sign in {'USD': '$', 'EUR': '€', 'GBP': '£', 'JPY': '¥', 'INR': '₹'}.items() -%}
            when upper({{ currency }}) in ('{{ code }}', '{{ sign }}') then '{{ sign }}\1'
        {% endfor -%}
        else '\1 ' || {{ currency }}
    end
{%- endmacro %}
