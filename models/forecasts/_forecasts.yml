models:
  - name: word_sizes
    description: >-
      One row per experiment, asset class, word and month in which it was used, with totals up to then.
      A story's salience comes from these.
    config: {schema: details}
    data_tests:
      - is_key: {arguments: {columns: [experiment, asset_class, word, known_at]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - name: word
        description: In lower case. The empty word stands for all stories.
      - name: known_at
        description: The month's end, in UTC.
      - name: stories
        description: The number of stories with the word and a known outcome.
      - name: squares
        description: The sum of their squared `asset_days.scaled_return`.

  - name: int_story_readings
    description: One row per story and method, with what the method makes of it.

  - name: int_day_terms
    description: One row per asset-day and calibrated method, with its lean and novelty.

  - name: story_signals
    description: One row per story and calibrated method, with its part in the day's signal.
    config: {schema: details}
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, symbol, trading_date, story]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - {name: story, description: '{{ doc("story") }}'}
      - name: reading
        description: >-
          The story's excess demand; for a one-prompt baseline its log-odds, and for `words` its fitted
          return.
      - name: salience
        description: >-
          How large the moves were that came with its words before, from 0 to 5. It starts at 1, and for `words`
          it stays there.
      - name: source_weight
        description: >-
          How its source's earlier stories did beyond their salience, relative to all: 0 to 3.
      - name: signal
        description: >-
          `salience` × `source_weight` × `novelty` × (`reading` - `lean`); the last two are in `calibrations`.

  - name: int_calibrated_signals
    description: One row per asset-day and walk-forward method, with its signal and the weight fitted by then.

  - name: calibrations
    description: >-
      One row per asset-day and calibrated method, with the terms of its forecast; for other methods, only on
      days with a story or a value. Walk-forward: volatility × weight × signal. Fixed split: intercept + weight ×
      signal. Each asset class has its own fit.
    config: {tags: [method]}
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, symbol, trading_date]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - {name: calibration, description: '{{ doc("calibration") }}'}
      - name: fitted_rows
        description: The number of outcomes in the fit.
      - name: fitted_through_at
        description: When the last of them became known, in UTC.
      - name: intercept
        description: The fit's constant; 0 for walk-forward.
      - name: signal
        description: >-
          Walk-forward: the sum of the day's `story_signals`, or a value from `signals/` less `lean`. Fixed
          split: the equilibrium return.
      - name: weight
        description: The weight of `signal`, after shrinkage.
      - name: calibrated_return
        description: The resulting return, before bounds. Null unless the status is `ok`.
      - {name: status, description: '{{ doc("forecast_status") }}'}
      - name: shrinkage
        description: The share of the least-squares weight that the evidence supports, 0 to 1.
      - {name: volatility, description: '{{ doc("volatility") }}'}
      - name: lean
        description: The method's mean reading of earlier stories, which counts as no news.
      - name: novelty
        description: 1 / (1 + the asset's mean number of stories over the 60 days before).

  - name: int_point_forecasts
    description: One row per asset-day and method, bounded, with 0 where a method has no value.

  - name: forecasts
    description: >-
      One row per experiment, method, asset and trading day. Every method has the same rows. Rebuilt on each
      run; `issued_forecasts` keeps what was said at the time.
    config: {tags: [method]}
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, symbol, trading_date]}}
      - holds:
          name: forecasts_are_sound
          arguments:
            condition: >-
              abs(forecast_return) <= 0.25 and (status in ('ok', 'bounded', 'window_open') or forecast_return
              = 0) and not (is_tradable and timing in ('nowcast', 'reaction'))
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: is_tradable, description: '{{ doc("is_tradable") }}'}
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
      - {name: actual_return, description: '{{ doc("actual_return") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - {name: is_before_training_cutoff, description: '{{ doc("is_before_training_cutoff") }}'}
      - {name: documents, description: '{{ doc("documents") }}'}
      - {name: is_in_universe, description: '{{ doc("is_in_universe") }}'}

  - name: latest_forecasts
    description: >-
      One row per experiment and asset: the last `mmarp` forecast. Unless `end_date` is set it is for the
      day after the last price, or, built in the three hours before a close, the `next_close` forecast to
      trade at that close. If the asset is `stale`, `delisted` or `unusable`, that is its status, and it is
      not tradable.
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: is_tradable, description: '{{ doc("is_tradable") }}'}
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
      - {name: actual_return, description: '{{ doc("actual_return") }}'}
      - {name: is_before_training_cutoff, description: '{{ doc("is_before_training_cutoff") }}'}
      - {name: documents, description: '{{ doc("documents") }}'}
      - {name: is_in_universe, description: '{{ doc("is_in_universe") }}'}

  - name: story_effects
    description: >-
      One row per story and asset-day, with its part in `mmarp`'s forecast. A day's rows add up to
      `forecast_return`; what belongs to no story is a row without a text.
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - {name: story, description: '{{ doc("story") }}'}
      - name: text
        description: The story, before any masking.
      - name: demand_shift
        description: The excess demand that its agents add, before any weight or cap.
      - name: effect_return
        description: The forecast with it, minus the forecast without it, before the bound of ±25%.
      - {name: source_file, description: '{{ doc("source_file") }}'}
      - {name: source_line, description: '{{ doc("source_line") }}'}

  - name: forecast_lineage
    description: >-
      One row per `mmarp` forecast, with all that led to it. Filter it by experiment, symbol and date.
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: cutoff_at, description: '{{ doc("cutoff_at") }}'}
      - {name: forecast_return, description: '{{ doc("forecast_return") }}'}
      - {name: status, description: '{{ doc("forecast_status") }}'}
      - name: calibration_terms
        description: Its row of `calibrations`.
      - {name: equilibrium_return, description: '{{ doc("equilibrium_return") }}'}
      - name: curves
        description: Its two rows of `response_curves`.
      - name: prompts
        description: Each prompt with its probability.
      - {name: context_text, description: '{{ doc("context_text") }}'}
      - name: source_texts
        description: Each text with its file and line.
      - {name: reference_price, description: '{{ doc("reference_price") }}'}
      - {name: reference_file, description: '{{ doc("reference_file") }}'}
      - {name: reference_line, description: '{{ doc("reference_line") }}'}
