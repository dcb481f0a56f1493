models:
  - name: int_issued_record
    description: One row per forecast ever issued for this dataset. Building it appends the new ones under `issued/`.

  - name: live_metrics
    description: >-
      One row per experiment, method, asset class and settings, over the forecasts that were issued before
      their return began.
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, asset_class, settings_id]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: settings_id, description: '{{ doc("settings_id") }}'}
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
