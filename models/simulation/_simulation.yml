models:
  - name: agent_prompts
    description: >-
      One row per prompt put to an agent. The user's turn is any `preface`, a blank line and
      `question`.
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - {name: persona, description: '{{ doc("persona") }}'}
      - {name: role, description: '{{ doc("role") }}'}
      - {name: price_offset, description: '{{ doc("price_offset") }}'}
      - {name: price, description: '{{ doc("price") }}'}
      - {name: question, description: '{{ doc("question") }}'}
      - {name: reply, description: '{{ doc("reply") }}'}
      - name: options
        description: The continuation that means buying or selling, then the one that means declining.
      - {name: story, description: '{{ doc("story") }}'}
      - name: preface
        description: The texts in front of the question. Empty where the wording places the story itself.

  - name: int_score_requests
    description: One row per prompt to score.

  - name: story_probabilities
    description: >-
      One row per story, persona, role and price, with the model's answer. Where the prompt set has no
      seller, supply is the buyer's answer mirrored.
    config: {schema: details}
    data_tests:
      - is_key: {arguments: {columns: [experiment, symbol, trading_date, story, persona, role, price_offset]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - {name: story, description: '{{ doc("story") }}'}
      - {name: persona, description: '{{ doc("persona") }}'}
      - {name: role, description: '{{ doc("role") }}'}
      - {name: price_offset, description: '{{ doc("price_offset") }}'}
      - {name: price, description: '{{ doc("price") }}'}
      - {name: log_odds, description: '{{ doc("log_odds") }}'}
      - {name: probability, description: '{{ doc("probability") }}'}
      - {name: option_mass, description: '{{ doc("option_mass") }}'}

  - name: persona_weights
    description: One row per asset-day and persona, in experiments that learn their personas' weights.
    config: {schema: details}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - {name: persona, description: '{{ doc("persona") }}'}
      - name: weight
        description: The given weight times exp(IC × √n), over the class's outcomes known by the cut-off.

  - name: persona_curves
    description: One row per asset-day, persona and role, with that persona's own line.
    data_tests:
      - is_key: {arguments: {columns: [experiment, symbol, trading_date, persona, role]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - {name: persona, description: '{{ doc("persona") }}'}
      - {name: role, description: '{{ doc("role") }}'}
      - {name: slope, description: '{{ doc("slope") }}'}
      - {name: intercept, description: '{{ doc("intercept") }}'}
      - {name: fit_r2, description: '{{ doc("fit_r2") }}'}

  - name: persona_equilibria
    description: "One row per asset-day and persona: its weight in the market, and where its own curves cross."
    data_tests:
      - is_key: {arguments: {columns: [experiment, symbol, trading_date, persona]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - {name: persona, description: '{{ doc("persona") }}'}
      - name: weight
        description: >-
          Its share of the market that day. A learned weight is the given one times exp(IC × √n), over the
          class's outcomes known by the cut-off.
      - {name: equilibrium_return, description: '{{ doc("equilibrium_return") }}'}
      - {name: excess_demand, description: '{{ doc("excess_demand") }}'}
      - {name: status, description: '{{ doc("crossing_status") }}'}

  - name: token_probabilities
    description: >-
      One row per asset-day with a story, role and price: market demand and supply. Personas are averaged in
      probability, by their weights, and stories in log-odds.
    config: {tags: [method]}
    data_tests:
      - is_key: {arguments: {columns: [experiment, symbol, trading_date, role, price_offset]}}
      - holds:
          name: token_probabilities_are_sound
          arguments:
            condition: probability between 0 and 1 and isfinite(log_odds) and option_mass <= 1.0001
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - {name: role, description: '{{ doc("role") }}'}
      - {name: price_offset, description: '{{ doc("price_offset") }}'}
      - {name: price, description: '{{ doc("price") }}'}
      - {name: log_odds, description: '{{ doc("log_odds") }}'}
      - {name: option_mass, description: '{{ doc("option_mass") }}'}
      - {name: probability, description: '{{ doc("probability") }}'}
      - {name: stories, description: '{{ doc("stories") }}'}

  - name: response_curves
    description: >-
      One row per asset-day and role, with the least-squares line through its points. Demand should slope
      down and supply up.
    config: {tags: [method]}
    data_tests:
      - is_key: {arguments: {columns: [experiment, symbol, trading_date, role]}}
      - holds:
          name: response_curves_are_sound
          arguments:
            condition: isfinite(slope) and isfinite(intercept)
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - {name: role, description: '{{ doc("role") }}'}
      - {name: curve_form, description: '{{ doc("curve_form") }}'}
      - {name: slope, description: '{{ doc("slope") }}'}
      - {name: intercept, description: '{{ doc("intercept") }}'}
      - {name: fit_r2, description: '{{ doc("fit_r2") }}'}
      - {name: stories, description: '{{ doc("stories") }}'}

  - name: equilibria
    description: One row per asset-day, with the crossing of market demand and supply.
    config: {tags: [method]}
    data_tests:
      - is_key: {arguments: {columns: [experiment, symbol, trading_date]}}
      - holds:
          name: equilibria_are_sound
          arguments:
            condition: abs(equilibrium_return) <= 0.25
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - {name: status, description: '{{ doc("crossing_status") }}'}
      - {name: equilibrium_return, description: '{{ doc("equilibrium_return") }}'}
      - {name: excess_demand, description: '{{ doc("excess_demand") }}'}
      - name: steepness
        description: Supply's slope minus demand's.
      - name: disagreement
        description: The weighted standard deviation of the personas' excess demand. Null with one persona.

  - name: simulation_quality
    description: >-
      One row per experiment and asset: how far the curves of its days with a story behave like a market's
      (the paper's section 5.1).
    data_tests:
      - is_key: {arguments: {columns: [experiment, symbol]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: n, description: '{{ doc("n") }}'}
      - name: crossed_share
        description: The share of days with the status `crossed`.
      - name: outside_grid_share
        description: The share of days with the status `outside_grid`.
      - name: wrong_slope_share
        description: The share of days with the status `wrong_slope`.
      - name: flat_share
        description: The share of days with the status `flat`.
      - name: demand_right_slope_share
        description: The share of demand curves that slope down.
      - name: demand_elasticity
        description: >-
          The median percentage change in the probability of buying for 1% more in price, at the last close.
      - name: supply_right_slope_share
        description: The share of supply curves that slope up.
      - name: supply_elasticity
        description: The same for selling.
      - name: median_fit_r2
        description: The median share of variance that a line explains.
      - name: mean_buy_probability
        description: The mean probability of buying.
      - name: mean_sell_probability
        description: The mean probability of selling.
      - name: mean_option_mass
        description: The mean total probability of the two options.
