models:
  - name: edited_prompts
    description: >-
      A table macro. Given a table's name, with `scenario, experiment, symbol, trading_date, dropped_line,
      added_texts`, it gives one row per prompt on the edited contexts.
    config: {schema: details}

  - name: edited_equilibria
    description: >-
      A table macro. Given a table's name, with the rows of `edited_prompts` and their `log_probabilities`,
      it gives one row per scenario and asset-day, with its curves, crossing and forecast.
    config: {schema: details}

  - name: int_scenario_days
    description: One row per scenario line and experiment, with the day that it applies to.

  - name: int_scenario_prompts
    description: One row per prompt of a scenario.

  - name: scenario_results
    description: >-
      One row per scenario of `scenarios.csv`, experiment and asset-day: the forecast and the market without
      and with its headlines, beside a neutral headline. A scenario without a date applies to the last day.
    data_tests:
      - is_key: {arguments: {columns: [scenario, experiment, symbol, trading_date]}}
    columns:
      - name: scenario
        description: The scenario's name. Lines that share it are added together.
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - name: return_before
        description: The equilibrium return on the day's own texts.
      - name: return_after
        description: The equilibrium return with the headlines added.
      - name: return_change
        description: After minus before. Both are capped, so `demand_shift` says more.
      - {name: status_before, description: '{{ doc("crossing_status") }}'}
      - {name: status_after, description: '{{ doc("crossing_status") }}'}
      - name: demand
        description: "The demand curve afterwards: its slope, intercept and points."
      - name: supply
        description: The supply curve afterwards.
      - name: forecast_before
        description: >-
          `mmarp`'s forecast on the day's own texts.
      - name: forecast_after
        description: Its forecast with the headlines added.
      - name: effect_bps
        description: The change of the forecast, in basis points. 0 while the calibration is warming up.
      - name: demand_shift
        description: The change of excess demand, which has no cap and needs no calibration.
      - name: neutral_effect_bps
        description: >-
          `effect_bps` of the one headline "Business as usual."
      - name: neutral_demand_shift
        description: >-
          `demand_shift` of that headline.
