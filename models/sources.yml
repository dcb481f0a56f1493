sources:
  - name: dataset
    description: >-
      The folder or DuckDB file that the var `data_dir` names, or the tables of the vars that end in `_table`.
      docs/files.md lists the forms that they may take.
    config:
      meta:
        # Python models read the files. These entries put them in the lineage graph.
        external_location: (select null as file)
    tables:
      - name: assets
        description: "`assets.csv`: one row per asset, with its class and its calendar or close time."
      - name: prices
        description: "`prices/`: daily closes, and optionally opens, adjusted closes, volumes, splits and contracts."
        config:
          loaded_at_query: "{{ mmarp.newest('prices') }}"
          # A weekend and a holiday pass without a word.
          freshness: &freshness
            warn_after: {count: 4, period: day}
            error_after: {count: 10, period: day}
      - name: news
        description: "`news/`: dated headlines, about one asset or all."
        config:
          loaded_at_query: "{{ mmarp.newest('texts') }}"
          freshness: *freshness
      - name: tweets
        description: "`tweets/`: dated posts."
      - name: signals
        description: "`signals/`: your own dated numbers, each column a method."
      - name: price_fixes
        description: "`price_fixes.csv`: splits, changes of unit and confirmed jumps."
      - name: scenarios
        description: "`scenarios.csv`: imagined headlines for `scenario_results`."
