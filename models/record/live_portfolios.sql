-- One row per method, asset class and settings: did the issued forecasts pay?
{{ long_short_summary(
    ref('live_portfolio_returns'), ref('int_live_days'), 'experiment, method, asset_class, settings_id, timing'
) }}
