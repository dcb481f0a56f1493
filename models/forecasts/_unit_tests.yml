# Each formula on a few rows that can be checked by hand. Rows leave out the columns it ignores.
unit_tests:
  - name: the_papers_calibration_is_a_line_through_the_training_split
    description: The training rows lie on 0.5 + 2x. The test row's outcome is ignored.
    model: calibrations
    given:
      - input: ref('int_calibrated_signals')
        rows: []
      - input: ref('experiment_settings')
        rows:
          - {experiment: e, calibration: fixed_split}
      - input: ref('equilibria')
        format: csv
        rows: |
          experiment,symbol,trading_date,equilibrium_return
          e,A,2025-01-06,0
          e,A,2025-01-07,1
          e,A,2025-01-08,2
          e,A,2025-01-09,4
      - input: ref('asset_days')
        format: csv
        rows: |
          experiment,symbol,asset_class,trading_date,split,actual_return
          e,A,stock,2025-01-06,train,0.5
          e,A,stock,2025-01-07,train,2.5
          e,A,stock,2025-01-08,train,4.5
          e,A,stock,2025-01-09,test,-99
    expect:
      rows:
        - {calibrated_return: 0.5}
        - {calibrated_return: 2.5}
        - {calibrated_return: 4.5}
        - {calibrated_return: 8.5}
