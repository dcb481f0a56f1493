models:
  - name: int_unused_texts
    description: One row per text and symbol that reached no context, with the reason.

  - name: rejected_rows
    description: >-
      One row per input row, and tagged symbol, that no experiment used. Rows that the vars `symbols`,
      `start_date` and `end_date` leave out are not listed, and a copy of a text that was used counts as used.
    columns:
      - name: kind
        description: "`price`, `price_fix`, `news`, `tweet`, `signal` or `scenario`."
      - {name: source_file, description: '{{ doc("source_file") }}'}
      - {name: source_line, description: '{{ doc("source_line") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - name: reason
        description: Why it was not used.
      - name: is_routine
        description: Whether every real feed has such rows, as with repeats. The others may need mending.

  - name: returns_set_aside
    description: >-
      One row per asset, day and kind of return that the prices give but that is not believed. Such a day has
      no `actual_return`, and is in no fit, metric or backtest.
    data_tests:
      - is_key: {arguments: {columns: [symbol, trading_date, return_kind]}}
    columns:
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - name: return_kind
        description: "`close_to_close`, or `open_to_close` for `pre_open`."
      - name: reason
        description: What the return looks like. docs/prices.md has each test.
      - name: filed_return
        description: The return as the file has it.
      - name: days_spanned
        description: Calendar days since the price before.
      - {name: source_file, description: '{{ doc("source_file") }}'}
      - {name: source_line, description: '{{ doc("source_line") }}'}
      - name: fix_if_real
        description: The line for `price_fixes.csv` that keeps the return as filed.
      - name: fix_if_split
        description: The line for `price_fixes.csv` that takes the likeliest split out of it.

  - name: data_problems
    description: One row per kind of problem and file or asset, for problems that do not stop a build.
    data_tests:
      - is_key: {arguments: {columns: [problem, place]}}
    columns:
      - name: problem
        description: What is wrong.
      - name: place
        description: The file or the symbol.
      - name: n
        description: How many rows or days have it.
      - name: example
        description: One line or date that has it, with any line that would settle it.
