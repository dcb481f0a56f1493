models:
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

  - name: split_statistics
    description: >-
      One row per experiment, asset class and split, over days with a known return, as in the paper's Table
      3.
    data_tests:
      - is_key: {arguments: {columns: [experiment, asset_class, split]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - {name: first_date, description: '{{ doc("first_date") }}'}
      - {name: last_date, description: '{{ doc("last_date") }}'}
      - name: trading_days
        description: The number of distinct dates.
      - {name: n, description: '{{ doc("n") }}'}
      - name: return_deviation
        description: The standard deviation of the returns.
      - name: mean_documents
        description: The mean number of texts in a context.
      - name: days_without_texts
        description: The number of asset-days with an empty context.

  - name: text_statistics
    description: One row per kind of text and audience, over the whole dataset, as in the paper's Table 4.
    data_tests:
      - is_key: {arguments: {columns: [kind, audience]}}
    columns:
      - name: kind
        description: "`news` or `tweet`."
      - name: audience
        description: A symbol, or `(general)`.
      - {name: first_date, description: '{{ doc("first_date") }}'}
      - {name: last_date, description: '{{ doc("last_date") }}'}
      - name: texts
        description: The number of dated texts.
      - name: usable_texts
        description: How many of them survive cleaning.
      - name: mean_texts_per_day
        description: Texts per calendar day.
      - name: most_texts_per_day
        description: The most on one UTC date.
