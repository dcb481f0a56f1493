models:
  - name: int_direct_requests
    description: One row per asset-day and direct baseline.

  - name: int_deep_samples
    description: One row per asset-day, if a deep baseline is selected, with its inputs.

  - name: baselines
    description: One row per asset-day and baseline that needs no calibration, before bounds.
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, symbol, trading_date]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - name: baseline_return
        description: The baseline's value; null where it has none.
      - {name: status, description: '{{ doc("forecast_status") }}'}
      - name: is_out_of_sample
        description: False where the method was fitted on this row, or on splits that can move.

  - name: int_word_samples
    description: One row per story, if `words` is selected, with its outcome.

  - name: int_signal_windows
    description: One row per experiment and value of a signal that falls in a window.

  - name: signal_values
    description: >-
      One row per experiment, signal from `signals/` and asset-day: the latest value in the day's window.
    config: {schema: details}
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, symbol, trading_date]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - name: known_at
        description: The instant from which it counts, in UTC.
      - name: value
        description: As the file has it.
      - {name: source_file, description: '{{ doc("source_file") }}'}
      - {name: source_line, description: '{{ doc("source_line") }}'}
