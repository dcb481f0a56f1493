models:
  - name: int_setting_checks
    description: No rows. Stops the build on a var or an experiment that cannot be built.
  - name: int_prices
    description: One row per price, judged against its calendar and its repeats.
  - name: int_price_moves
    description: One row per usable price, with its ratio to the one before and any reason to doubt it.
  - name: int_asset_statuses
    description: One row per asset, with whether its prices are current. Stops the build if no asset is usable.
  - name: int_priced_days
    description: One row per asset and day with a price, with the outcomes that the issued record keeps.
  - name: int_unused_texts
    description: One row per text and symbol that reached no context, with the reason.
  - name: int_sides
    description: One row per tradable forecast of a past day, with the side that it takes.
  - name: int_trading_days
    description: >-
      One row per asset and trading day, from the day before its first price to two after its last.
  - name: int_windows
    description: One row per timing, asset and trading day, with the window's ends and the return to forecast.
  - name: int_return_history
    description: One row per window, with what the returns known by its cut-off say.
  - name: int_text_audiences
    description: >-
      One row per usable text, audience (its asset, an asset that it names, or everyone) and market zone,
      with the instant from which it counts.
  - name: int_ranked_texts
    description: One row per distinct text, audience and window, with its copies and whether it may fit.
  - name: int_day_texts
    description: One row per asset-day, with its texts in order, masked if the experiment says so.
  - name: int_day_prompts
    description: One row per asset-day and role that is answered in words.
  - name: int_summary_requests
    description: One row per asset-day whose texts the model must summarise.
  - name: int_score_requests
    description: One row per prompt to score.
  - name: int_direct_requests
    description: One row per asset-day and direct baseline.
  - name: int_deep_samples
    description: One row per asset-day, if a deep baseline is selected, with its inputs.
  - name: int_day_signals
    description: One row per asset-day and walk-forward method, with the signal that it calibrates.
  - name: int_walk_forward_fits
    description: One row per method, asset class and outcome instant, with the weight fitted up to then.
  - name: int_point_forecasts
    description: One row per asset-day and method, bounded, with 0 where a method has no value.
  - name: int_error_quantiles
    description: >-
      One row per experiment, asset class, level of news and outcome instant, with quantiles of the errors
      so far, in volatilities.
  - name: int_open_forecasts
    description: One row per forecast that is issued now.
  - name: int_outcomes
    description: One row per forecast whose return is known.
  - name: int_metric_cuts
    description: One row per outcome and cut that gets bootstrap intervals.
  - name: int_move_sizes
    description: One row per asset-day with a known return, with what might predict its size.
  - name: int_scenario_days
    description: One row per scenario line and experiment, with the day that it applies to.
  - name: int_scenario_prompts
    description: One row per prompt of a scenario.
  - name: int_nameless_texts
    description: One row per text that is tagged with a stock and does not name it.
  - name: int_text_mentions
    description: One row per text without a telling tag, and asset that it names.
  - name: int_story_points
    description: One row per story, role and price, with its personas' answer.
  - name: int_word_samples
    description: One row per story, if `words` is selected, with its outcome.
  - name: int_story_readings
    description: One row per story and method, with what the method makes of it.
  - name: int_day_terms
    description: One row per asset-day and calibrated method, with its lean and novelty.
  - name: int_blend_parts
    description: One row per asset-day with a story and method that `combined` blends.
  - name: int_combined_forecasts
    description: One row per asset-day with a story, with the blended forecast.
  - name: int_story_outcomes
    description: One row per forecast with a story and a known return, and cut of `story_metrics`.
