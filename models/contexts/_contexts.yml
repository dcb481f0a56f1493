models:
  - name: int_nameless_texts
    description: One row per text that is tagged with a stock and does not name it.

  - name: int_text_mentions
    description: One row per text without a telling tag, and asset that it names.

  - name: int_text_audiences
    description: >-
      One row per usable text, audience (its asset, an asset that it names, or everyone) and market zone,
      with the instant from which it counts.

  - name: int_ranked_texts
    description: One row per distinct text, audience and window, with its copies and whether it may fit.

  - name: context_documents
    description: >-
      One row per text that went into a context. Copies count once. The asset's own texts rank first, then
      general news that names it, then other general news; within each, fresh and short texts about few
      assets win.
    data_tests:
      - is_key: {arguments: {columns: [experiment, symbol, trading_date, rank]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - name: rank
        description: The text's place in the ranking, from 1.
      - name: line_number
        description: Its line in the context, where each kind of relevance runs oldest first.
      - name: relevance
        description: "`own`, `mention` or `general`."
      - name: kind
        description: "`news` or `tweet`."
      - name: known_at
        description: When its first copy in the window became known, in UTC.
      - name: copies
        description: How many copies the window held.
      - name: tokens
        description: Its estimated cost in tokens.
      - name: text
        description: The cleaned text or headline, with its summary, cut to 300 characters, before any masking.
      - {name: source_file, description: '{{ doc("source_file") }}'}
      - {name: source_line, description: '{{ doc("source_line") }}'}
      - name: is_nameless
        description: Whether it is tagged with this stock and does not name it.
      - name: source
        description: Its publisher, if the file names one.
      - name: signals
        description: Its values in the columns that `sources.yml` names as signals.

  - name: int_summary_requests
    description: One row per asset-day whose texts the model must summarise.

  - name: contexts
    description: One row per experiment, asset and trading day, with the texts that the model reads.
    config: {tags: [method]}
    data_tests:
      - is_key: {arguments: {columns: [experiment, symbol, trading_date]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - {name: window_start_at, description: '{{ doc("window_start_at") }}'}
      - {name: cutoff_at, description: '{{ doc("cutoff_at") }}'}
      - name: documents
        description: The number of texts behind it.
      - name: texts
        description: Its lines as the model saw them, masked or summarised if the experiment says so.
      - {name: context_text, description: '{{ doc("context_text") }}'}
      - name: context_hash
        description: The SHA-256 of `context_text`.

  - name: stories
    description: >-
      One row per story: what one crowd of agents reads. That is a text, or under the context rules `ranked`
      and `summary` the day's whole context.
    config: {schema: details}
    data_tests:
      - is_key: {arguments: {columns: [experiment, symbol, trading_date, story]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - {name: story, description: '{{ doc("story") }}'}
      - name: text
        description: The story as the model reads it, after any masking.
      - name: source_group
        description: >-
          The stories whose record sets its weight: its publisher or kind, `general news`, or `does not name
          the firm`.
      - name: is_scored
        description: False before the var `scoring_start`.

  - name: price_grids
    description: One row per asset-day with a story, and price that the agents are asked about.
    config: {tags: [method]}
    data_tests:
      - is_key: {arguments: {columns: [experiment, symbol, trading_date, price_offset]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - {name: price_offset, description: '{{ doc("price_offset") }}'}
      - name: price_text
        description: The price as printed, with enough digits for neighbours to differ.
      - {name: price, description: '{{ doc("price") }}'}
      - name: last_close_text
        description: The last close as printed.
