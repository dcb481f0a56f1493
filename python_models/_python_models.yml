# Vars reach a Python model through its meta.
models:
  - name: raw_assets
    description: One row per line of `assets.csv`.
    config: &dataset
      meta:
        data_dir: "{{ var('data_dir') | string }}"
        dataset_name: "{{ (var('dataset_name') or '') | string }}"
  - name: raw_prices
    description: One row per price in `prices/`, with a `problem` if it cannot be used.
    config: *dataset
  - name: raw_texts
    description: One row per text and tagged symbol in `news/` and `tweets/`, with a `problem` if it cannot be used.
    config: *dataset
  - name: raw_signals
    description: One row per value in `signals/`, with a `problem` if it cannot be used.
    config: *dataset
  - name: raw_price_fixes
    description: One row per line of `price_fixes.csv`.
    config: *dataset
  - name: raw_scenarios
    description: One row per line of `scenarios.csv`.
    config: *dataset
  - name: int_issued_record
    description: One row per forecast ever issued for this dataset. Building it appends the new ones under `issued/`.
    config: *dataset

  - name: prompt_scores
    description: >
      One row per prompt, with the log-probability of each whole option. This is the model that runs the
      language model. It scores only the prompts that the score store lacks.
    config: &scorer
      meta:
        dtype: "{{ var('dtype') }}"
        backend: "{{ var('backend') }}"
        concurrency: "{{ var('concurrency') | int }}"
        server_url: "{{ var('server_url') or '' }}"
        server_identity: "{{ (var('server_identity') or '') | string }}"
  - name: int_scenario_scores
    description: One row per scenario prompt, scored like `prompt_scores`.
    config: *scorer
  - name: int_summaries
    description: One row per asset-day of a `summary` experiment, with the model's summary of its texts.
    config: *scorer

  - name: int_exchange_sessions
    description: One row per calendar and session, with its opening and closing instants.
  - name: int_deep_forecasts
    description: One row per asset-day and deep baseline.
  - name: int_quantile_intervals
    description: One row per method, split, quantile and day around the forecast, with its mean return's interval.
  - name: int_word_readings
    description: One row per story, with the word model's reading of it.
