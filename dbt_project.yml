name: mmarp
profile: mmarp
require-dbt-version: [">=1.12.0", "<1.13.0"]

model-paths: [models, python_models]
# The overview would replace a host project's own.
docs-paths: ["{{ 'models' if target.profile_name == 'mmarp' else 'models/columns' }}"]
test-paths: [tests/data_tests]

flags:
  send_anonymous_usage_stats: false
  # With --select, skip a test that also reads a model that is not being built.
  indirect_selection: buildable
  # The debug log repeats the SQL in target/. To have it, pass --log-level-file debug.
  log_level_file: info

# Change a var here, or for one build: dbt build --vars '{data_dir: my_data, symbols: [AAPL]}'
# A name that no model uses is refused.
vars:
  # What to forecast.
  data_dir: null  # the dataset's folder or DuckDB file; null: the fictional examples/demo
  experiments: [forecast]  # rows of seeds/experiments.csv
  symbols: []  # empty: every row of assets.csv
  start_date: null  # bounds on trading_date
  end_date: null
  scoring_start: null  # earlier days cost no model time; the other methods still learn from them
  use_adjusted_close: false  # true: returns come from the adjusted close, dividends included
  dataset_name: null  # names the folder under issued/; by default it follows the dataset folder

  # Tables in place of files, each as ref('model') or source('name', 'table'). See docs/package.md.
  assets_table: null
  prices_table: null
  news_table: null
  tweets_table: null
  signals_table: null
  own_seeds: []  # as a package: the seeds, such as experiments, that the host project has itself

  # How to judge it.
  validation_start: null  # without these two, the selected dates split 6:1:3
  test_start: null
  # Also lstm, gru_attention, transformer, and the rows of seeds/direct_models.csv.
  baselines: [zero, running_mean, last_return, quoted_move, sentiment, direction, words]
  horizons: [1, 5, 20]  # in trading days

  # What can be traded, and at what cost.
  cost_bps: 5  # per unit traded, unless assets.csv has the asset's own
  min_price: 1  # of a stock in the universe, in the unit of its prices
  min_dollar_volume: 1000000  # its mean over 20 days, where the files have volumes
  quantiles: 5  # a long-short book holds the top one against the bottom one

  # Which model scores, and where.
  model: null  # a hub name or a folder; overrides each experiment's model
  dtype: auto  # or float32, bfloat16, int8
  backend: torch  # or ray, vllm, sglang, llamacpp
  concurrency: 2  # Ray workers, or requests in flight to a server
  server_url: null
  server_identity: null  # your name for the served weights; scores are stored under it

on-run-start: "{{ start_build() }}"
on-run-end: "{{ finish_build(results) }}"

# The stages, in order. A model refers only to its own stage and those above it.
models:
  mmarp:
    +materialized: table
    +persist_docs: {relation: true, columns: true}
    inputs: &stage
      # Others may be reading a host's database, so there dbt swaps tables as usual.
      +materialized: "{{ 'replaced_table' if target.profile_name == 'mmarp' else 'table' }}"
      +docs: {node_color: "#6b7280"}
    settings: {<<: *stage, +docs: {node_color: "#8a6d3b"}}
    market: {<<: *stage, +docs: {node_color: "#172554"}}
    contexts: {<<: *stage, +docs: {node_color: "#2563eb"}}
    simulation: {<<: *stage, +docs: {node_color: "#7c3aad"}}
    baselines: {<<: *stage, +docs: {node_color: "#9a7b00"}}
    forecasts: {<<: *stage, +docs: {node_color: "#c2410c"}}
    evaluation: {<<: *stage, +docs: {node_color: "#15803d"}}
    trading: {<<: *stage, +docs: {node_color: "#3f6212"}}
    record: {<<: *stage, +docs: {node_color: "#9f1239"}}
    paper: {<<: *stage, +docs: {node_color: "#475569"}}
    what_if: {<<: *stage, +docs: {node_color: "#a21caf"}}
    data_quality: {<<: *stage, +docs: {node_color: "#78716c"}}

seeds:
  mmarp:
    +schema: details
    +docs: {node_color: "#8a6d3b"}
    # So that a seed that gains a column loads without --full-refresh.
    +full_refresh: true
    +persist_docs: {relation: true, columns: true}

# They test the code and not the data, so only `make test` pays for them. In a host project, dbt
# could take the host's models for their inputs.
unit_tests:
  mmarp:
    contexts: &on_request
      +enabled: "{{ (env_var('MMARP_UNIT_TESTS', '') == '1' and target.profile_name == 'mmarp') | as_bool }}"
    simulation: *on_request
    baselines: *on_request
    forecasts: *on_request
    trading: *on_request
