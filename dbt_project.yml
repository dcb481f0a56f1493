name: mmarp
profile: mmarp
require-dbt-version: [">=1.12.0", "<1.13.0"]

model-paths: [models, python_models]
test-paths: [tests/data_tests]

flags:
  send_anonymous_usage_stats: false
  # With --select, skip a test that also reads a model that is not being built.
  indirect_selection: buildable

# Change a var here, or for one build: dbt build --vars '{data_dir: my_data, symbols: [AAPL]}'
# A name that no model uses is refused.
vars:
  # What to forecast.
  data_dir: examples/demo  # the dataset folder; the demo is fictional
  experiments: [forecast]  # rows of seeds/experiments.csv
  symbols: []  # empty: every row of assets.csv
  start_date: null  # bounds on trading_date
  end_date: null
  scoring_start: null  # earlier days cost no model time; the other methods still learn from them
  use_adjusted_close: false  # true: returns come from the adjusted close, dividends included
  dataset_name: null  # names the folder under issued/; by default it follows the dataset folder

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

on-run-end:
  - "{{ publish(results) }}"

# Only the schema `main` is published.
models:
  mmarp:
    +materialized: table
    raw:
      +schema: raw
    staging:
      +schema: staging
    intermediate:
      +schema: intermediate
    marts:
      +persist_docs: {relation: true, columns: true}

seeds:
  mmarp:
    # So that a seed that gains a column loads without --full-refresh.
    +full_refresh: true
    +persist_docs: {relation: true, columns: true}
