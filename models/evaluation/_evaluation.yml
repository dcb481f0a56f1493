models:
  - name: int_day_cuts
    description: One row per asset-day, with its part in each cut.

  - name: int_horizon_returns
    description: One row per asset-day and horizon whose return is known.

  - name: int_daily_sums
    description: One row per method, horizon, part of a cut and date, with sums of forecasts and returns.

  - name: int_rank_sums
    description: One row per method, horizon and date, with sums of their ranks.

  - name: int_story_sums
    description: One row per method, choice of days and date, with the sums for `story_metrics`.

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
      - name: standing
        description: >-
          `better` or `worse`, if `mmarp`'s MSE is so and Diebold-Mariano agrees at 5%. Otherwise `unclear`.

  - name: verdicts
    description: "One row per experiment and asset class with a test outcome: whether `mmarp` beats zero there."
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - name: verdict
        description: >-
          `beats zero`, `beats zero only in a test on its own`, `does not beat zero`, `worse than zero` or
          `too few dates`. docs/statistics.md has the rule.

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

  - name: int_move_sizes
    description: One row per asset-day with a known return, with what might predict its size.
