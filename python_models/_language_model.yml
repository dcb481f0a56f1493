# The models that run a language model. They are together, as vars reach each through one meta.
models:
  - name: prompt_scores
    description: >-
      One row per prompt of `agent_prompts` or of a one-prompt baseline, with the log-probability of each
      whole option. The language model scores only the prompts that the store under `scores/` lacks.
    config:
      meta: &scorer
        dtype: "{{ var('dtype') }}"
        backend: "{{ var('backend') }}"
        concurrency: "{{ var('concurrency') | int }}"
        server_url: "{{ var('server_url') or '' }}"
        server_identity: "{{ (var('server_identity') or '') | string }}"
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - {name: story, description: '{{ doc("story") }}'}
      - {name: persona, description: '{{ doc("persona") }}'}
      - name: role
        description: "`buyer`, `seller`, or the name of a one-prompt baseline, which has no persona or price."
      - {name: price_offset, description: '{{ doc("price_offset") }}'}
      - {name: price, description: '{{ doc("price") }}'}
      - name: log_probabilities
        description: The natural logarithm of the probability of each option, the one that means yes first.

  - name: int_scenario_scores
    description: One row per scenario prompt, scored like `prompt_scores`.
    config:
      meta: *scorer

  - name: int_summaries
    description: One row per asset-day of a `summary` experiment, with the model's summary of its texts.
    config:
      meta: *scorer

  - name: direct_answers
    description: One row per asset-day and direct baseline, with the model's own words.
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, symbol, trading_date]}}
    config:
      meta: *scorer
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: reply, description: '{{ doc("reply") }}'}
      - {name: model, description: '{{ doc("model") }}'}
      - name: answer
        description: What the model wrote.
