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


{# Whether the var `symbols` leaves out a listed asset. Rows of unknown assets stay, to be reported. #}
{% macro is_left_out(symbol, listed) -%}
    coalesce({{ symbol }} in (
        select symbol from {{ listed }}
        where len({{ list_var('symbols') }}) > 0 and symbol not in (select upper(unnest({{ list_var('symbols') }})))
    ), false)
{%- endmacro %}
