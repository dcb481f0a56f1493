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
  - name: int_universe
    description: One row per window, with whether a book may hold the asset.
  - name: int_methods
    description: One row per experiment and method. Stops the build if two share a name.
  - name: int_signal_windows
    description: One row per experiment and value of a signal that falls in a window.
  - name: int_blend_parts
    description: One row per asset-day with a story or a signal, and method that `combined` blends.
  - name: int_blend_days
    description: The same, with one row per asset-day.
  - name: int_combined_forecasts
    description: One row per asset-day with a story or a signal, with the blended forecast.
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
  - name: int_book_days
    description: One row per tradable method, asset class and past day.
  - name: int_sides
    description: One row per position of the per-asset backtest.
  - name: int_rankings
    description: One row per tradable signal in the universe, with its quantile.
  - name: int_candidates
    description: One row per forecast that a book or a quantile may take.
  - name: int_method_settings
    description: One row per experiment and method, with the settings that the issued record files it under.
  - name: int_quantile_days
    description: One row per method, date, quantile and day around it, with the mean return.
  - name: int_quantile_turnover
    description: One row per method, date, quantile and horizon, with the share of new assets.
  - name: int_live_forecasts
    description: One row per forecast and settings, as it stood in the record when its return began.
  - name: int_live_sums
    description: One row per method, settings and date of the record, with the sums for `live_metrics`.
  - name: int_live_days
    description: One row per tradable method, asset class, settings and past day of the record.
