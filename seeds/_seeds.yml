seeds:
  - name: experiments
    description: >-
      One row per experiment. An ablation is a new row; the var `experiments` chooses which to build.
    config:
      enabled: "{{ ('experiments' not in (var('own_seeds') or [])) | as_bool }}"
      column_types: {model: varchar, grid_width: double, description: varchar}
    data_tests:
      - is_key: {arguments: {columns: [experiment]}}
    columns:
      - name: experiment
        description: The experiment's name.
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

  - name: prompts
    description: >-
      One row per wording. Placeholders are {name}, {symbol}, {last_close}, {price}, {persona} and {story},
      and {currency} just before a price. Keep {price} late: what follows it is computed again for each price.
    config:
      enabled: "{{ ('prompts' not in (var('own_seeds') or [])) | as_bool }}"
      column_types: {question: varchar, reply: varchar, yes_option: varchar, no_option: varchar}
    data_tests:
      - is_key: {arguments: {columns: [prompt_set, asset_class, role]}}
    columns:
      - {name: prompt_set, description: '{{ doc("prompt_set") }}'}
      - name: asset_class
        description: The class that it is for; `other` serves every class without a row.
      - name: role
        description: >-
          `buyer`, `seller`, `direct`, `summary`, or the name of a one-prompt baseline. A set without the last
          three takes those of `baselines`. In one without a seller, whoever would not buy sells.
      - {name: question, description: '{{ doc("question") }}'}
      - {name: reply, description: '{{ doc("reply") }}'}
      - name: yes_option
        description: The continuation that means buying, selling or a rise. A space is put before it.
      - name: no_option
        description: The opposite continuation.

  - name: personas
    description: One row per persona of a population.
    config:
      enabled: "{{ ('personas' not in (var('own_seeds') or [])) | as_bool }}"
      column_types: {weight: double, description: varchar}
    data_tests:
      - is_key: {arguments: {columns: [population, persona]}}
    columns:
      - {name: population, description: '{{ doc("population") }}'}
      - {name: persona, description: '{{ doc("persona") }}'}
      - name: weight
        description: Its given weight, above 0. Weights need not sum to 1.
      - name: description
        description: The sentence that fills {persona}.

  - name: direct_models
    description: One row per direct-prompting baseline. It runs only if the var `baselines` names it.
    config:
      enabled: "{{ ('direct_models' not in (var('own_seeds') or [])) | as_bool }}"
      column_types: {model: varchar, chat_url: varchar}
    data_tests:
      - is_key: {arguments: {columns: [method]}}
    columns:
      - {name: method, description: '{{ doc("method") }}'}
      - name: model
        description: >-
          A hub name, folder or PEFT adapter, or the name that a chat API serves. Blank: the experiment's
          model.
      - name: chat_url
        description: >-
          The base URL of an OpenAI-compatible API, to which the texts are then sent. Its key goes in
          a variable named for its host, such as MMARP_API_KEY_API_OPENAI_COM.

  - name: training_cutoffs
    description: One row per model with a known training cut-off. Any other model's is unknown.
    config:
      enabled: "{{ ('training_cutoffs' not in (var('own_seeds') or [])) | as_bool }}"
      column_types: {training_cutoff: date}
    data_tests:
      - is_key: {arguments: {columns: [model]}}
    columns:
      - {name: model, description: '{{ doc("model") }}'}
      - {name: training_cutoff, description: '{{ doc("training_cutoff") }}'}
      - name: basis
        description: Where the date comes from.

  - name: paper_published_results
    description: >-
      One row per figure in Tables 1 and 2 of the paper on Massively Multi-Agents Role Playing. These are
      its authors' results, not ours.
    config:
      column_types: {published_mse: double, published_ic: double}
    columns:
      - {name: paper_table, description: '{{ doc("paper_table") }}'}
      - {name: paper_system, description: '{{ doc("paper_system") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: published_mse, description: '{{ doc("published_mse") }}'}
      - {name: published_ic, description: '{{ doc("published_ic") }}'}
      - name: experiment
        description: Our experiment that matches it.
      - name: method
        description: Our method that matches it.

  - name: column_aliases
    description: One row per header that the reader accepts for a column.
    columns:
      - name: file_kind
        description: The kind of file.
      - name: field
        description: Our name for the column.
      - name: alias
        description: A header that means it; case and punctuation do not matter.
      - name: preference
        description: Where a file has several, the lowest wins.
