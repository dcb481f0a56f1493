# Each formula on a few rows that can be checked by hand. Rows leave out the columns it ignores.
unit_tests:
  - name: turning_a_position_round_trades_it_twice_and_a_pause_closes_it
    description: At a cost of 625 basis points, which is exact in binary.
    model: backtest_positions
    given:
      - input: ref('stg_assets')
        rows:
          - {symbol: A, cost_bps: 625}
      - input: ref('int_sides')
        format: csv
        rows: |
          symbol,trading_date,cutoff_at,outcome_at,position,actual_return
          A,2025-01-07,2025-01-06 20:55:00,2025-01-07 21:00:00,1,0.25
          A,2025-01-08,2025-01-07 20:55:00,2025-01-08 21:00:00,1,-0.25
          A,2025-01-09,2025-01-08 20:55:00,2025-01-09 21:00:00,-1,-0.5
          A,2025-01-14,2025-01-13 20:55:00,2025-01-14 21:00:00,-1,
    expect:
      rows:
        - {position: 1, turnover: 1, net_return: 0.1875}
        - {position: 1, turnover: 0, net_return: -0.25}
        - {position: -1, turnover: 3, net_return: 0.3125}
        - {position: -1, turnover: 2, net_return: null}

  - name: a_backtest_compounds_and_a_market_without_weekends_has_365_days
    model: backtests
    given:
      - input: ref('backtest_returns')
        rows:
          - {trading_date: 2025-01-04, turnover: 1, gross_return: 1, net_return: 1, wealth: 2}
          - {trading_date: 2025-01-05, turnover: 2, gross_return: -0.25, net_return: -0.25, wealth: 1.5}
    expect:
      rows:
        - {net_return: 0.5, max_drawdown: 0.25, mean_turnover: 1.5, break_even_cost_bps: 2500, days_per_year: 365}
