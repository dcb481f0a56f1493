models:
  - name: int_open_forecasts
    description: One row per forecast that is issued now.

  - name: int_priced_days
    description: One row per asset and day with a price, with the outcomes that the issued record keeps.

  - name: issued_forecasts
    description: >-
      One row per forecast ever made for this dataset as one of the latest. The record is append-only
      and never feeds `forecasts`.
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, symbol, trading_date, settings_id, revision]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - name: revision
        description: "1 for the first forecast of that day under these settings; each later change adds one."
      - name: issued_at
        description: When it was recorded, in UTC.
      - name: entry_at
        description: When the return starts, in UTC, which is the last moment to trade. Null if there is none.
      - name: is_issued_before_outcome
        description: Whether it was recorded by `entry_at`, before any of the return was known.
      - {name: model, description: '{{ doc("model") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - name: is_tradable
        description: >-
          As in `forecasts`, and only if it was issued by `entry_at`. Rows without `settings` lack that
          condition, so check `is_issued_before_outcome` too.
      - {name: cutoff_at, description: '{{ doc("cutoff_at") }}'}
      - {name: outcome_at, description: '{{ doc("outcome_at") }}'}
      - {name: reference_price, description: '{{ doc("reference_price") }}'}
      - {name: forecast_return, description: '{{ doc("forecast_return") }}'}
      - {name: forecast_price, description: '{{ doc("forecast_price") }}'}
      - {name: low_80, description: '{{ doc("low_80") }}'}
      - {name: high_80, description: '{{ doc("high_80") }}'}
      - {name: low_95, description: '{{ doc("low_95") }}'}
      - {name: high_95, description: '{{ doc("high_95") }}'}
      - {name: rise_probability, description: '{{ doc("rise_probability") }}'}
      - {name: status, description: '{{ doc("forecast_status") }}'}
      - {name: settings, description: '{{ doc("settings") }}'}
      - name: actual_return
        description: The return that followed, as last built. It is stored, and so outlives the asset's prices.
      - {name: settings_id, description: '{{ doc("settings_id") }}'}
      - name: has_current_settings
        description: Whether the last build had the same settings for this experiment and method. Null if it lacked them.
      - name: rebuilt_forecast_return
        description: What `forecasts` now says for the same day, unless the settings differ.
      - name: is_restated
        description: >-
          Whether the rebuilt forecast or its reference price differs, as after a vendor's re-adjustment.
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: is_in_universe, description: '{{ doc("is_in_universe") }}'}

  - name: int_live_forecasts
    description: One row per forecast and settings, as it stood in the record when its return began.

  - name: int_live_sums
    description: One row per method, settings and date of the record, with the sums for `live_metrics`.

  - name: int_live_days
    description: One row per tradable method, asset class, settings and past day of the record.

  - name: live_portfolio_returns
    description: As `portfolio_returns`, from the forecasts that were issued in time, by their settings.
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, asset_class, settings_id, trading_date]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: settings_id, description: '{{ doc("settings_id") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - {name: market_return, description: '{{ doc("market_return") }}'}
      - {name: positions, description: '{{ doc("positions") }}'}
      - {name: positions_set_aside, description: '{{ doc("positions_set_aside") }}'}
      - {name: net_exposure, description: '{{ doc("net_exposure") }}'}
      - {name: long_exposure, description: '{{ doc("long_exposure") }}'}
      - {name: turnover, description: '{{ doc("turnover") }}'}
      - {name: long_return, description: '{{ doc("long_return") }}'}
      - {name: short_return, description: '{{ doc("short_return") }}'}
      - {name: cost, description: '{{ doc("cost") }}'}
      - {name: gross_return, description: '{{ doc("gross_return") }}'}
      - {name: net_return, description: '{{ doc("net_return") }}'}
      - {name: wealth, description: '{{ doc("wealth") }}'}
      - name: status
        description: >-
          `ok`, or `too_few_assets` if the book is in cash as under two assets per quantile have a forecast.

  - name: live_portfolios
    description: As `portfolios`, from the forecasts that were issued in time, by their settings.
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, asset_class, settings_id]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: settings_id, description: '{{ doc("settings_id") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - name: status
        description: >-
          `ok`; or why there are no figures: `too_few_assets` on every day, or `too_few_days` if it was held
          on under 20.
      - {name: days, description: '{{ doc("days") }}'}
      - {name: days_held, description: '{{ doc("days_held") }}'}
      - {name: cost_bps, description: '{{ doc("cost_bps") }}'}
      - {name: gross_return, description: '{{ doc("gross_return") }}'}
      - {name: net_return, description: '{{ doc("net_return") }}'}
      - {name: days_per_year, description: '{{ doc("days_per_year") }}'}
      - {name: sharpe, description: '{{ doc("sharpe") }}'}
      - {name: sharpe_low, description: '{{ doc("interval_low") }}'}
      - {name: sharpe_high, description: '{{ doc("interval_high") }}'}
      - {name: max_drawdown, description: '{{ doc("max_drawdown") }}'}
      - {name: mean_turnover, description: '{{ doc("mean_turnover") }}'}
      - {name: break_even_cost_bps, description: '{{ doc("break_even_cost_bps") }}'}
      - {name: positions, description: '{{ doc("positions") }}'}
      - {name: positions_set_aside, description: '{{ doc("positions_set_aside") }}'}
      - {name: beta, description: '{{ doc("beta") }}'}
      - {name: long_leg_bps, description: '{{ doc("long_leg_bps") }}'}
      - {name: short_leg_bps, description: '{{ doc("short_leg_bps") }}'}
