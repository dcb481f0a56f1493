models:
  - name: metrics
    description: >-
      One row per experiment, method, asset class and split, over the forecasts whose outcome is known.
      Intervals come from a block bootstrap over dates.
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, asset_class, split]}}
      - holds:
          name: metrics_are_sound
          arguments:
            condition: isfinite(mse) and coalesce(abs(ic) <= 1.0000001, true)
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: n, description: '{{ doc("n") }}'}
      - {name: zero_mse, description: '{{ doc("zero_mse") }}'}
      - {name: coverage, description: '{{ doc("coverage") }}'}
      - {name: mse, description: '{{ doc("mse") }}'}
      - {name: mse_low, description: '{{ doc("mse_low") }}'}
      - {name: mse_high, description: '{{ doc("mse_high") }}'}
      - {name: r2, description: '{{ doc("r2") }}'}
      - {name: r2_low, description: '{{ doc("interval_low") }}'}
      - {name: r2_high, description: '{{ doc("interval_high") }}'}
      - {name: hit_rate, description: '{{ doc("hit_rate") }}'}
      - {name: hit_rate_low, description: '{{ doc("interval_low") }}'}
      - {name: hit_rate_high, description: '{{ doc("interval_high") }}'}
      - {name: ic, description: '{{ doc("ic") }}'}
      - {name: ic_low, description: '{{ doc("ic_low") }}'}
      - {name: ic_high, description: '{{ doc("ic_high") }}'}
      - {name: icir, description: '{{ doc("icir") }}'}
      - {name: signal_ic, description: '{{ doc("signal_ic") }}'}
      - {name: signal_ic_low, description: '{{ doc("interval_low") }}'}
      - {name: signal_ic_high, description: '{{ doc("interval_high") }}'}
      - {name: rank_ic, description: '{{ doc("rank_ic") }}'}
      - {name: rank_ic_low, description: '{{ doc("interval_low") }}'}
      - {name: rank_ic_high, description: '{{ doc("interval_high") }}'}
      - {name: mean_daily_ic, description: '{{ doc("mean_daily_ic") }}'}
      - {name: mean_daily_ic_low, description: '{{ doc("interval_low") }}'}
      - {name: mean_daily_ic_high, description: '{{ doc("interval_high") }}'}
      - {name: signal_rank_ic, description: '{{ doc("signal_rank_ic") }}'}
      - {name: signal_rank_ic_low, description: '{{ doc("interval_low") }}'}
      - {name: signal_rank_ic_high, description: '{{ doc("interval_high") }}'}
      - name: mean_asset_ic
        description: The mean of each asset's IC over time.

  - name: method_comparisons
    description: >-
      One row per experiment, asset class, split and baseline: `mmarp` against it on the same asset-days.
    data_tests:
      - is_key: {arguments: {columns: [experiment, asset_class, split, baseline]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - name: baseline
        description: The method compared with.
      - {name: n, description: '{{ doc("n") }}'}
      - {name: mse_difference, description: '{{ doc("mse_difference") }}'}
      - {name: dm_statistic, description: '{{ doc("dm_statistic") }}'}
      - {name: dm_p_value, description: '{{ doc("dm_p_value") }}'}
      - {name: ic_difference, description: '{{ doc("ic_difference") }}'}
      - {name: ic_difference_low, description: '{{ doc("interval_low") }}'}
      - {name: ic_difference_high, description: '{{ doc("interval_high") }}'}

  - name: asset_metrics
    description: One row per experiment, method, asset and split.
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, symbol, split]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: n, description: '{{ doc("n") }}'}
      - {name: mse, description: '{{ doc("mse") }}'}
      - {name: zero_mse, description: '{{ doc("zero_mse") }}'}
      - {name: r2, description: '{{ doc("r2") }}'}
      - {name: ic, description: '{{ doc("ic") }}'}
      - {name: ic_low, description: '{{ doc("ic_low") }}'}
      - {name: ic_high, description: '{{ doc("ic_high") }}'}

  - name: monthly_metrics
    description: >-
      One row per experiment, method, asset class and month. The interval takes each date as one
      observation.
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, asset_class, month_date]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - name: month_date
        description: The month's first day.
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: n, description: '{{ doc("n") }}'}
      - {name: mse, description: '{{ doc("mse") }}'}
      - {name: zero_mse, description: '{{ doc("zero_mse") }}'}
      - {name: r2, description: '{{ doc("r2") }}'}
      - {name: ic, description: '{{ doc("ic") }}'}
      - {name: ic_low, description: '{{ doc("ic_low") }}'}
      - {name: ic_high, description: '{{ doc("ic_high") }}'}

  - name: contamination_metrics
    description: >-
      One row per method that uses a language model, asset class, split and side of the model's training
      cut-off.
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, asset_class, split, period]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - name: period
        description: "`before cut-off`, `after cut-off` or `unknown`."
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: n, description: '{{ doc("n") }}'}
      - {name: mse, description: '{{ doc("mse") }}'}
      - {name: zero_mse, description: '{{ doc("zero_mse") }}'}
      - {name: r2, description: '{{ doc("r2") }}'}
      - {name: ic, description: '{{ doc("ic") }}'}
      - {name: mse_low, description: '{{ doc("mse_low") }}'}
      - {name: mse_high, description: '{{ doc("mse_high") }}'}
      - {name: ic_low, description: '{{ doc("ic_low") }}'}
      - {name: ic_high, description: '{{ doc("ic_high") }}'}

  - name: interval_coverage
    description: "One row per experiment, asset class and split: how often the intervals held."
    data_tests:
      - is_key: {arguments: {columns: [experiment, asset_class, split]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: n, description: '{{ doc("n") }}'}
      - {name: coverage_80, description: '{{ doc("coverage_80") }}'}
      - {name: mean_width_80, description: '{{ doc("mean_width_80") }}'}
      - {name: coverage_95, description: '{{ doc("coverage_95") }}'}
      - {name: mean_width_95, description: '{{ doc("mean_width_95") }}'}
      - {name: brier_score, description: '{{ doc("brier_score") }}'}

  - name: interval_coverage_by_news
    description: As `interval_coverage`, by the number of texts that the day had.
    data_tests:
      - is_key: {arguments: {columns: [experiment, asset_class, split, texts]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - name: texts
        description: >-
          `0`, `1`, `2 or 3`, or `4 or more`.
      - {name: n, description: '{{ doc("n") }}'}
      - {name: coverage_80, description: '{{ doc("coverage_80") }}'}
      - {name: mean_width_80, description: '{{ doc("mean_width_80") }}'}
      - {name: coverage_95, description: '{{ doc("coverage_95") }}'}
      - {name: mean_width_95, description: '{{ doc("mean_width_95") }}'}
      - {name: brier_score, description: '{{ doc("brier_score") }}'}

  - name: grid_size_metrics
    description: >-
      One row per size and draw of a subsample of a dense grid (15 prices or more), with the IC of the
      uncalibrated crossing over all selected dates: the paper's Figure 7.
    data_tests:
      - is_key: {arguments: {columns: [experiment, asset_class, prices, draw]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - name: prices
        description: The number of prices kept.
      - name: draw
        description: Which of ten fixed random subsamples.
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: n, description: '{{ doc("n") }}'}
      - {name: ic, description: '{{ doc("ic") }}'}

  - name: paper_comparison
    description: >-
      One row per system and asset class: the paper's published test figures beside ours, or `not run`.
    columns:
      - {name: paper_table, description: '{{ doc("paper_table") }}'}
      - {name: paper_system, description: '{{ doc("paper_system") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: published_mse, description: '{{ doc("published_mse") }}'}
      - {name: published_ic, description: '{{ doc("published_ic") }}'}
      - name: our_status
        description: "`run`, or `not run` if this build lacks the system."
      - name: our_model
        description: The language model that we ran it on, which may not be the paper's.
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: n, description: '{{ doc("n") }}'}
      - {name: mse, description: '{{ doc("mse") }}'}
      - {name: mse_low, description: '{{ doc("mse_low") }}'}
      - {name: mse_high, description: '{{ doc("mse_high") }}'}
      - {name: zero_mse, description: '{{ doc("zero_mse") }}'}
      - {name: ic, description: '{{ doc("ic") }}'}
      - {name: ic_low, description: '{{ doc("ic_low") }}'}
      - {name: ic_high, description: '{{ doc("ic_high") }}'}

  - name: backtest_positions
    description: >-
      One row per tradable forecast that pays for opening and closing its position: long or short, with an
      equal share of the class's capital. `buy_and_hold` is always long. Returns are null until known.
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, symbol, trading_date]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: position, description: '{{ doc("position") }}'}
      - {name: turnover, description: '{{ doc("turnover") }}'}
      - {name: cost, description: '{{ doc("cost") }}'}
      - {name: gross_return, description: '{{ doc("gross_return") }}'}
      - {name: net_return, description: '{{ doc("net_return") }}'}

  - name: backtest_returns
    description: One row per experiment, method, asset class and day of a backtest.
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, asset_class, trading_date]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: split, description: '{{ doc("split") }}'}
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

  - name: backtests
    description: >-
      One row per experiment, method, asset class and split, for tradable forecasts only, beside
      `buy_and_hold`. Returns are compounded over the split.
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, asset_class, split]}}
      - holds:
          name: backtests_are_sound
          arguments:
            condition: timing in ('next_close', 'pre_open')
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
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
