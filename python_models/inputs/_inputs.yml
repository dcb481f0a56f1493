models:
  - name: raw_assets
    description: One row per line of `assets.csv`.
    config:
      post_hook: "{{ mmarp.wait_for_tables(['assets']) }}"
      # Vars reach a Python model through its meta.
      meta: &dataset
        version: 0.2.0
        project: "{{ project_name }}"
        data_dir: "{{ (var('data_dir') or '') | string }}"
        dataset_name: "{{ (var('dataset_name') or '') | string }}"
        assets_table: "{{ var('assets_table') or '' }}"
        prices_table: "{{ var('prices_table') or '' }}"
        news_table: "{{ var('news_table') or '' }}"
        tweets_table: "{{ var('tweets_table') or '' }}"
        signals_table: "{{ var('signals_table') or '' }}"

  - name: raw_prices
    description: One row per price in `prices/`, with a `problem` if it cannot be used.
    config:
      post_hook: "{{ mmarp.wait_for_tables(['assets', 'prices']) }}"
      meta: *dataset

  - name: raw_texts
    description: One row per text and tagged symbol in `news/` and `tweets/`, with a `problem` if it cannot be used.
    config:
      post_hook: "{{ mmarp.wait_for_tables(['assets', 'news', 'tweets']) }}"
      meta: *dataset

  - name: raw_signals
    description: One row per value in `signals/`, with a `problem` if it cannot be used.
    config:
      post_hook: "{{ mmarp.wait_for_tables(['assets', 'signals']) }}"
      meta: *dataset

  - name: raw_price_fixes
    description: One row per line of `price_fixes.csv`.
    config:
      post_hook: "{{ mmarp.wait_for_tables(['assets']) }}"
      meta: *dataset

  - name: raw_scenarios
    description: One row per line of `scenarios.csv`.
    config:
      post_hook: "{{ mmarp.wait_for_tables(['assets']) }}"
      meta: *dataset

  - name: dataset
    description: "One row: the dataset that this database was built from."
    config:
      meta: *dataset
    columns:
      - name: data_dir
        description: The dataset's folder or DuckDB file. Null if it is all in tables of the project.
      - name: dataset_name
        description: The name of its record under `issued/`. Null if that follows `data_dir`.
      - name: is_fictional
        description: Whether the folder holds a file named FICTIONAL, as the demo does.
      - name: built_at
        description: When the build ran, in UTC.
