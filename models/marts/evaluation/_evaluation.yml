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
      - {name: mse, description: '{{ doc("mse") }}'}
      - {name: zero_mse, description: '{{ doc("zero_mse") }}'}
      - {name: r2, description: '{{ doc("r2") }}'}
      - {name: ic, description: '{{ doc("ic") }}'}
      - name: rank_ic
        description: The pooled Spearman correlation, with average ranks for ties.
      - name: hit_rate
        description: The share of right signs, among rows where forecast and return are both non-zero.
      - name: coverage
        description: The share of rows for which the method gave a forecast, and not 0 with a status.
      - name: mean_asset_ic
        description: The mean of each asset's IC over time.
      - name: mean_daily_ic
        description: The mean of each day's IC across assets, on days with three or more.
      - name: icir
        description: "`mean_daily_ic` over the standard deviation of the daily ICs; not annualised."
      - {name: mse_low, description: '{{ doc("mse_low") }}'}
      - {name: mse_high, description: '{{ doc("mse_high") }}'}
      - {name: ic_low, description: '{{ doc("ic_low") }}'}
      - {name: ic_high, description: '{{ doc("ic_high") }}'}
      - name: rank_ic_low
        description: The lower end of a 95% interval for `rank_ic`.
      - name: rank_ic_high
        description: The upper end of a 95% interval for `rank_ic`.
      - name: r2_low
        description: The lower end of a 95% interval for `r2`.
      - name: r2_high
        description: The upper end of a 95% interval for `r2`.
      - name: hit_rate_low
        description: The lower end of a 95% interval for `hit_rate`.
      - name: hit_rate_high
        description: The upper end of a 95% interval for `hit_rate`.
      - name: signal_ic
        description: >-
          The IC of the signal before calibration, over the rows that have one. The forecast's own IC also
          depends on how its weight has wandered.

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
      One row per tradable forecast with a known return: long if it is positive, short if negative. The zero
      forecast's rows are held long, as `buy_and_hold`.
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
      - name: position
        description: The signed share of the class's capital; each asset has an equal one.
      - {name: turnover, description: '{{ doc("turnover") }}'}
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
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: turnover, description: '{{ doc("turnover") }}'}
      - {name: gross_return, description: '{{ doc("gross_return") }}'}
      - {name: net_return, description: '{{ doc("net_return") }}'}
      - name: wealth
        description: What 1 at the start of the split has become, after costs.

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
      - name: days
        description: The number of days.
      - name: cost_bps
        description: The var `cost_bps`.
      - {name: gross_return, description: '{{ doc("gross_return") }}'}
      - {name: net_return, description: '{{ doc("net_return") }}'}
      - name: sharpe
        description: Mean over standard deviation of daily net returns, times √252, with no interest rate.
      - name: sharpe_low
        description: The lower end of its 95% interval, taking days as independent.
      - name: sharpe_high
        description: The upper end.
      - name: max_drawdown
        description: The largest fall in wealth from a peak.
      - name: mean_turnover
        description: The mean share of capital traded each day.
      - name: break_even_cost_bps
        description: The cost at which the mean net return would be zero.
      - name: positions
        description: The number of asset-days on which the method took a side.
      - name: positions_set_aside
        description: >-
          How many of those have no return, and so are in none of these figures: the return was set aside, the
          price is missing, or the asset was delisted.
