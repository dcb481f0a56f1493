-- One row per method, asset class and month, to show whether the result lasts.
{% set months %}
    (select *, date_trunc('month', trading_date)::date as month_date from {{ ref('forecasts') }})
{% endset %}

{{ accuracy_by(months, 'experiment, method, asset_class, month_date, timing') }}
