# Each formula on a few rows that can be checked by hand. Rows leave out the columns it ignores.
unit_tests:
  - name: the_market_is_the_weighted_mean_of_its_personas
    description: One persona of three is sure to buy, but it has half the weight.
    model: token_probabilities
    given:
      - input: ref('story_probabilities')
        rows:
          - {experiment: e, symbol: A, trading_date: 2025-01-02, persona: bull, log_odds: 50, option_mass: 1}
          - {experiment: e, symbol: A, trading_date: 2025-01-02, persona: bear, log_odds: -50, option_mass: 0.5}
          - {experiment: e, symbol: A, trading_date: 2025-01-02, persona: shy, log_odds: -50, option_mass: 0}
      - input: ref('personas')
        rows:
          - {population: p, persona: bull, weight: 2}
          - {population: p, persona: bear, weight: 1}
          - {population: p, persona: shy, weight: 1}
      - {input: ref('experiment_settings'), rows: [{experiment: e, population: p}]}
      - {input: ref('persona_weights'), rows: []}
      - {input: ref('contexts'), rows: []}
      - {input: ref('price_grids'), rows: []}
    expect:
      rows:
        - {log_odds: 0, option_mass: 0.625}

  - name: lines_are_fitted_in_the_experiments_form
    model: response_curves
    given:
      - input: ref('experiment_settings')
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
      - input: ref('experiment_settings')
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
