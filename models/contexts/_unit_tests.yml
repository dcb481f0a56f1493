# Each formula on a few rows that can be checked by hand. Rows leave out the columns it ignores.
unit_tests:
  - name: grid_prices_differ_at_any_level_and_stories_are_rebased
    model: price_grids
    overrides:
      vars: {scoring_start: null}
    given:
      - input: ref('experiment_settings')
        rows:
          - {experiment: real, grid_points: 2, grid_width: 0.001, is_masked: false, context_rule: ranked}
          - {experiment: rebased, grid_points: 2, grid_width: 0.025, is_masked: false, context_rule: stories}
      - input: ref('context_documents')
        format: csv
        rows: |
          experiment,symbol,trading_date
          real,COIN,2025-01-02
          real,SHARE,2025-01-02
          rebased,COIN,2025-01-02
      - input: ref('asset_days')
        format: csv
        rows: |
          experiment,symbol,trading_date,reference_price
          real,COIN,2025-01-02,0.000012
          real,SHARE,2025-01-02,600000
          rebased,COIN,2025-01-02,0.000012
          rebased,QUIET,2025-01-02,5
    expect:
      rows:
        - {price_text: "0.000011988", last_close_text: "0.000012000"}
        - {price_text: "0.000012012", last_close_text: "0.000012000"}
        - {price_text: "599400.00", last_close_text: "600000.00"}
        - {price_text: "600600.00", last_close_text: "600000.00"}
        - {price_text: "97.5", last_close_text: "100"}
        - {price_text: "102.5", last_close_text: "100"}
