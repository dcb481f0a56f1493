# Each formula on a few rows that can be checked by hand. Rows leave out the columns it ignores.
unit_tests:
  - name: grid_prices_differ_at_any_level_and_stories_are_rebased
    model: price_grids
    given:
      - input: ref('experiment_settings')
        rows:
          - {experiment: real, grid_points: 2, grid_width: 0.001, is_masked: false, context_rule: ranked}
          - {experiment: rebased, grid_points: 2, grid_width: 0.025, is_masked: false, context_rule: stories}
      - input: ref('stories')
        format: csv
        rows: |
          experiment,symbol,trading_date,is_scored
          real,COIN,2025-01-02,true
          real,SHARE,2025-01-02,true
          rebased,COIN,2025-01-02,true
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

  - name: the_market_is_the_weighted_mean_of_its_personas
    description: One persona of three is sure to buy, but it has half the weight.
    model: int_story_points
    given:
      - input: ref('story_probabilities')
        rows:
          - {experiment: e, symbol: A, trading_date: 2025-01-02, persona: bull, log_odds: 50, option_mass: 1}
          - {experiment: e, symbol: A, trading_date: 2025-01-02, persona: bear, log_odds: -50, option_mass: 0.5}
          - {experiment: e, symbol: A, trading_date: 2025-01-02, persona: shy, log_odds: -50, option_mass: 0}
      - input: ref('persona_equilibria')
        rows:
          - {experiment: e, symbol: A, trading_date: 2025-01-02, persona: bull, weight: 0.5}
          - {experiment: e, symbol: A, trading_date: 2025-01-02, persona: bear, weight: 0.25}
          - {experiment: e, symbol: A, trading_date: 2025-01-02, persona: shy, weight: 0.25}
    expect:
      rows:
        - {log_odds: 0, option_mass: 0.625}

  - name: lines_are_fitted_in_the_experiments_form
    model: response_curves
    given:
      - input: ref('stg_experiments')
        rows:
          - {experiment: odds, curve_form: log_odds}
          - {experiment: plain, curve_form: probability}
      - input: ref('token_probabilities')
        rows:
          - {experiment: odds, price_offset: -0.25, log_odds: 3}
          - {experiment: odds, price_offset: 0.25, log_odds: -1}
          - {experiment: plain, price_offset: -0.25, log_odds: 50}
          - {experiment: plain, price_offset: 0.25, log_odds: 0}
    expect:
      rows:
        - {experiment: odds, slope: -8, intercept: 1}
        - {experiment: plain, slope: -1, intercept: 0.75}

  - name: every_crossing_has_a_status_and_a_bounded_value
    model: equilibria
    given:
      - input: ref('stg_experiments')
        rows:
          - {experiment: e, grid_width: 0.1}
      - input: ref('persona_equilibria')
        rows: []
      - input: ref('contexts')
        format: csv
        rows: |
          experiment,symbol,trading_date,documents
          e,SOUND,2025-01-02,3
          e,FAR,2025-01-02,1
          e,FLAT,2025-01-02,1
          e,WRONG,2025-01-02,1
          e,QUIET,2025-01-02,0
      - input: ref('response_curves')
        format: csv
        rows: |
          experiment,symbol,trading_date,role,stories,slope,intercept
          e,SOUND,2025-01-02,buyer,3,-10,1
          e,SOUND,2025-01-02,seller,3,6,0
          e,FAR,2025-01-02,buyer,1,-0.5,25
          e,FAR,2025-01-02,seller,1,0.5,-25
          e,FLAT,2025-01-02,buyer,1,0,1
          e,FLAT,2025-01-02,seller,1,0,-1
          e,WRONG,2025-01-02,buyer,1,4,0
          e,WRONG,2025-01-02,seller,1,20,1
    expect:
      rows:
        - {symbol: SOUND, status: crossed, equilibrium_return: 0.0625, excess_demand: 3}
        - {symbol: FAR, status: outside_grid, equilibrium_return: 0.25, excess_demand: 50}
        - {symbol: FLAT, status: flat, equilibrium_return: 0, excess_demand: 2}
        - {symbol: WRONG, status: wrong_slope, equilibrium_return: -0.0625, excess_demand: -1}
        - {symbol: QUIET, status: no_texts, equilibrium_return: 0, excess_demand: 0}

  - name: the_papers_calibration_is_a_line_through_the_training_split
    description: The training rows lie on 0.5 + 2x. The test row's outcome is ignored.
    model: calibrations
    given:
      - input: ref('int_walk_forward_fits')
        rows: []
      - input: ref('int_day_signals')
        rows: []
      - input: ref('stg_experiments')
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

  - name: quoted_and_answered_percentages_keep_their_sign
    model: baselines
    overrides:
      vars: {baselines: [quoted_move]}
    given:
      - input: ref('int_deep_forecasts')
        rows: []
      - input: ref('stg_assets')
        rows:
          - {symbol: A}
      - input: ref('stg_asset_names')
        rows: []
      - input: ref('asset_days')
        rows:
          - {experiment: e, symbol: A, trading_date: 2025-01-02}
      - input: ref('context_documents')
        format: csv
        rows: |
          experiment,symbol,trading_date,relevance,known_at,line_number,text
          e,A,2025-01-02,own,2025-01-01 15:00,1,A +1%
          e,A,2025-01-02,own,2025-01-01 16:00,2,A is down 12.5%
          e,A,2025-01-02,own,2025-01-01 17:00,3,A is up 900% since 2009
          e,A,2025-01-02,own,2025-01-01 18:00,4,$B +2% while $A has 12% short interest
          e,A,2025-01-02,own,2025-01-01 19:00,5,A says that its sales rose 20%
      - input: ref('direct_answers')
        rows:
          - {method: signed, answer: " -25% by tomorrow"}
          - {method: bare, answer: " 12.5."}
          - {method: wordy, answer: " hard to say in 2025"}
    expect:
      rows:
        - {method: zero, baseline_return: 0, status: ok}
        - {method: quoted_move, baseline_return: -0.125, status: ok}
        - {method: signed, baseline_return: -0.25, status: ok}
        - {method: bare, baseline_return: 0.125, status: ok}
        - {method: wordy, baseline_return: null, status: unparsable}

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
