{% set months %}
    (select *, date_trunc('month', trading_date)::date as month_date from {{ ref('int_outcomes') }})
{% endset %}

{{ accuracy_by(months, 'experiment, method, asset_class, month_date, timing') }}
