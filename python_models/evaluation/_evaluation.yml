models:
  - name: metrics
    description: >-
      One row per experiment, method, asset class and split, over the forecasts whose outcome is known.
      Intervals come from a block bootstrap over dates.
    config: {tags: [method]}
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

  - name: horizon_metrics
    description: >-
      One row per experiment, method, asset class, split and horizon: as `metrics`, with the same forecasts
      against longer returns. Intervals allow for their overlap.
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, asset_class, split, horizon_days]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: horizon_days, description: '{{ doc("horizon_days") }}'}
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

  - name: cut_metrics
    description: One row per experiment, method, asset class, split, horizon and part of the sample.
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, asset_class, split, horizon_days, cut, part]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: horizon_days, description: '{{ doc("horizon_days") }}'}
      - name: cut
        description: >-
          `stories`, `liquidity` (past dollar volume), `universe`, `group` (from `assets.csv`), `source` or
          `contamination`.
      - name: part
        description: Which part of that cut. A day is in the part of every source that it has a story from.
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
      - {name: signal_ic, description: '{{ doc("signal_ic") }}'}
      - {name: signal_ic_low, description: '{{ doc("interval_low") }}'}
      - {name: signal_ic_high, description: '{{ doc("interval_high") }}'}

  - name: story_metrics
    description: >-
      One row per experiment, asset class, split, choice of days and method: the test of reading, on asset-
      days with a story.
    data_tests:
      - is_key: {arguments: {columns: [experiment, asset_class, split, days, method]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - name: days
        description: >-
          `all`, `in the universe`, or `no move reported`: days on which no story has a percentage or a word
          such as jumps or lower.
      - {name: method, description: '{{ doc("method") }}'}
      - {name: n, description: '{{ doc("n") }}'}
      - name: ic
        description: The correlation of the forecast in volatilities with `asset_days.scaled_return`.
      - {name: ic_low, description: '{{ doc("ic_low") }}'}
      - {name: ic_high, description: '{{ doc("ic_high") }}'}
      - name: mmarp_lead
        description: The IC of `mmarp` minus this method's.
      - name: mmarp_lead_low
        description: The lower end of a paired 95% interval for that lead.
      - name: mmarp_lead_high
        description: The upper end.
      - name: combined_lead
        description: The IC of `combined` minus this method's.
      - name: combined_lead_low
        description: The lower end of a paired 95% interval for that lead.
      - name: combined_lead_high
        description: The upper end.

  - name: method_pairs
    description: >-
      One row per experiment, asset class, split and pair of methods: `mmarp`, `combined` and each of your
      signals against every other method, on the same asset-days.
    data_tests:
      - is_key: {arguments: {columns: [experiment, asset_class, split, method, rival]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - name: rival
        description: The method compared with.
      - {name: n, description: '{{ doc("n") }}'}
      - {name: mse_difference, description: '{{ doc("mse_difference") }}'}
      - {name: dm_statistic, description: '{{ doc("dm_statistic") }}'}
      - {name: dm_p_value, description: '{{ doc("dm_p_value") }}'}
      - {name: ic_difference, description: '{{ doc("ic_difference") }}'}
      - {name: ic_difference_low, description: '{{ doc("interval_low") }}'}
      - {name: ic_difference_high, description: '{{ doc("interval_high") }}'}

  - name: method_contributions
    description: >-
      One row per experiment, asset class, split and part of `combined`: the blend against one that is learned
      without that part. Returns are beyond the market and in volatilities, on days with a story or a signal.
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, asset_class, split]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - name: ic_with
        description: The IC of the whole blend.
      - name: ic_without
        description: The IC without this method.
      - {name: n, description: '{{ doc("n") }}'}
      - {name: mse_difference, description: '{{ doc("mse_difference") }}'}
      - {name: dm_statistic, description: '{{ doc("dm_statistic") }}'}
      - {name: dm_p_value, description: '{{ doc("dm_p_value") }}'}
      - {name: ic_difference, description: '{{ doc("ic_difference") }}'}
      - {name: ic_difference_low, description: '{{ doc("interval_low") }}'}
      - {name: ic_difference_high, description: '{{ doc("interval_high") }}'}

  - name: experiment_comparisons
    description: >-
      One row per ordered pair of experiments, asset class and split, for `mmarp` and `combined`, on the dates
      that both have. Errors are compared only within a timing.
    data_tests:
      - is_key: {arguments: {columns: [experiment, rival, method, asset_class, split]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - name: rival
        description: The experiment compared with.
      - name: rival_timing
        description: Its timing.
      - name: rival_n
        description: Its asset-days on those dates. Another timing may have other assets.
      - {name: n, description: '{{ doc("n") }}'}
      - {name: mse_difference, description: '{{ doc("mse_difference") }}'}
      - {name: dm_statistic, description: '{{ doc("dm_statistic") }}'}
      - {name: dm_p_value, description: '{{ doc("dm_p_value") }}'}
      - {name: ic_difference, description: '{{ doc("ic_difference") }}'}
      - {name: ic_difference_low, description: '{{ doc("interval_low") }}'}
      - {name: ic_difference_high, description: '{{ doc("interval_high") }}'}

  - name: confidence_sets
    description: >-
      One row per experiment and method, within a timing, asset class and split: the model confidence set on
      squared error, over all that this build tried.
    data_tests:
      - is_key: {arguments: {columns: [timing, experiment, method, asset_class, split]}}
    columns:
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: n, description: '{{ doc("n") }}'}
      - name: p_value
        description: The system's model-confidence-set p-value.
      - name: is_in_set
        description: Whether it is among those that cannot be told from the best, at 90%.

  - name: move_size_tests
    description: >-
      One row per experiment, asset class and predictor: whether it explains the absolute return beyond
      trailing volatility, in sample, over all selected dates.
    data_tests:
      - is_key: {arguments: {columns: [experiment, asset_class, predictor]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - name: predictor
        description: >-
          `flatness` of the curves, the personas' `disagreement`, or `conviction`, the size of excess
          demand; each centred by asset and multiplied by volatility.
      - {name: n, description: '{{ doc("n") }}'}
      - name: coefficient
        description: The change in absolute return per standard deviation of the predictor.
      - name: t_statistic
        description: With Driscoll-Kraay errors.
      - name: p_value
        description: Two-sided.
      - name: r2_gain
        description: The R² that it adds to volatility's.
