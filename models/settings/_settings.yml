models:
  - name: experiment_settings
    description: One row per built experiment, with the settings that were used after vars.
    data_tests:
      - is_key: {arguments: {columns: [experiment]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: model, description: '{{ doc("model") }}'}
      - {name: prompt_set, description: '{{ doc("prompt_set") }}'}
      - {name: population, description: '{{ doc("population") }}'}
      - {name: weighting, description: '{{ doc("weighting") }}'}
      - {name: grid_points, description: '{{ doc("grid_points") }}'}
      - {name: grid_width, description: '{{ doc("grid_width") }}'}
      - {name: context_rule, description: '{{ doc("context_rule") }}'}
      - {name: context_tokens, description: '{{ doc("context_tokens") }}'}
      - {name: drops_quoted_moves, description: '{{ doc("drops_quoted_moves") }}'}
      - {name: is_masked, description: '{{ doc("is_masked") }}'}
      - {name: curve_form, description: '{{ doc("curve_form") }}'}
      - {name: calibration, description: '{{ doc("calibration") }}'}
      - {name: description, description: '{{ doc("description") }}'}
      - name: is_tradable_timing
        description: False for a nowcast and a reaction.
      - {name: settings, description: '{{ doc("settings") }}'}
      - {name: settings_id, description: '{{ doc("settings_id") }}'}
      - name: dtype
        description: The var `dtype`.
      - name: backend
        description: The var `backend`.
      - name: server_identity
        description: The var `server_identity`.
      - name: server_url
        description: The var `server_url`, without credentials.
      - name: concurrency
        description: The var `concurrency`.

  - name: int_setting_checks
    description: No rows. Stops the build on a var or an experiment that cannot be built.

  - name: wordings
    description: >-
      One row per experiment, asset and role, with its prompt's template from `seeds/prompts.csv`.
    config: {schema: details}
    data_tests:
      - is_key: {arguments: {columns: [experiment, symbol, role]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - name: role
        description: >-
          `buyer`, `seller`, or the name of a baseline's prompt.
      - name: shown_symbol
        description: What fills {symbol}.
      - name: shown_name
        description: What fills {name}.
      - {name: prompt_set, description: '{{ doc("prompt_set") }}'}
      - name: options
        description: The two continuations.
      - {name: question, description: '{{ doc("question") }}'}
      - {name: reply, description: '{{ doc("reply") }}'}
      - name: places_story
        description: Whether it has {story}. If not, the texts come first.

  - name: method_models
    description: One row per experiment and method that uses a language model.
    config: {schema: details}
    data_tests:
      - is_key: {arguments: {columns: [experiment, method]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: model, description: '{{ doc("model") }}'}
      - {name: training_cutoff, description: '{{ doc("training_cutoff") }}'}

  - name: int_methods
    description: One row per experiment and method. Stops the build if two share a name.

  - name: int_method_settings
    description: One row per experiment and method, with the settings that the issued record files it under.
