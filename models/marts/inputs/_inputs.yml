models:
  - name: assets
    description: One row per selected asset, with the state of its prices.
    data_tests:
      - is_key: {arguments: {columns: [symbol]}}
    columns:
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - name: name
        description: The name that prompts show.
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - name: calendar
        description: Its exchange-calendars code, if it has one.
      - name: timezone
        description: The zone of `close_time`.
      - name: close_time
        description: A fixed close. With a calendar too, the earlier close counts.
      - name: currency
        description: The unit in which prompts show its prices, if that is known.
      - name: last_price_date
        description: The day of its last usable price.
      - name: status
        description: >-
          `ok`; `stale` if another asset has a later close than this one's next, or this one no longer trades;
          `delisted` from 30 days behind; or `unusable`.
      - name: fault
        description: Why it is unusable, and what to do.
      - name: asset_group
        description: Its sector or other group, for `cut_metrics`.
      - name: listing_date
        description: It is in the universe only after this day.
      - name: delisting_date
        description: And only up to this one.
      - name: cost_bps
        description: What trading it costs, in basis points.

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

  - name: method_models
    description: One row per experiment and method that uses a language model.
    data_tests:
      - is_key: {arguments: {columns: [experiment, method]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: model, description: '{{ doc("model") }}'}
      - {name: training_cutoff, description: '{{ doc("training_cutoff") }}'}

  - name: asset_days
    description: >-
      One row per experiment, asset and trading day to forecast: its window, its outcome and what was known
      of past returns. The day after a missing price has no reference price, and so no row. A `next_close`
      forecast of stories has one before its reference close, once the dataset has a text from its window.
    data_tests:
      - is_key: {arguments: {columns: [experiment, symbol, trading_date]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - name: timezone
        description: The zone of the asset's market.
      - {name: window_start_at, description: '{{ doc("window_start_at") }}'}
      - {name: cutoff_at, description: '{{ doc("cutoff_at") }}'}
      - {name: outcome_at, description: '{{ doc("outcome_at") }}'}
      - {name: reference_price, description: '{{ doc("reference_price") }}'}
      - {name: reference_file, description: '{{ doc("reference_file") }}'}
      - {name: reference_line, description: '{{ doc("reference_line") }}'}
      - {name: actual_return, description: '{{ doc("actual_return") }}'}
      - name: is_next_day
        description: >-
          True for the trading day after the last price, and in the three hours before its cut-off for the
          `next_close` forecast after that.
      - name: can_enter
        description: >-
          Whether one could have traded at the price that the return starts from. Not in a nowcast, at a
          halted or late close, or at an open that belongs to another hour.
      - {name: volatility, description: '{{ doc("volatility") }}'}
      - name: mean_return
        description: The mean of all returns known by the cut-off.
      - name: past_returns
        description: The last ten returns known by the cut-off, oldest first.
      - {name: split, description: '{{ doc("split") }}'}
      - name: scaled_return
        description: >-
          What calibrations are fitted to: the return in volatilities, cut at ±4. Where 20 assets of the
          class close together, their median return is taken out first.
      - {name: is_in_universe, description: '{{ doc("is_in_universe") }}'}
      - name: dollar_volume
        description: The mean of close × volume over the last 20 prices known by the cut-off.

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

  - name: contexts
    description: One row per experiment, asset and trading day, with the texts that the model reads.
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
      - {name: context_text, description: '{{ doc("context_text") }}'}
      - name: context_hash
        description: The SHA-256 of `context_text`.

  - name: price_grids
    description: One row per asset-day with a story, and price that the agents are asked about.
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

  - name: rejected_rows
    description: >-
      One row per input row, and tagged symbol, that no experiment used. Rows that the vars `symbols`,
      `start_date` and `end_date` leave out are not listed, and a copy of a text that was used counts as used.
    columns:
      - name: kind
        description: "`price`, `price_fix`, `news`, `tweet`, `signal` or `scenario`."
      - {name: source_file, description: '{{ doc("source_file") }}'}
      - {name: source_line, description: '{{ doc("source_line") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - name: reason
        description: Why it was not used.

  - name: returns_set_aside
    description: >-
      One row per asset, day and kind of return that the prices give but that is not believed. Such a day has
      no `actual_return`, and is in no fit, metric or backtest.
    data_tests:
      - is_key: {arguments: {columns: [symbol, trading_date, return_kind]}}
    columns:
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - name: return_kind
        description: "`close_to_close`, or `open_to_close` for `pre_open`."
      - name: reason
        description: What the return looks like. docs/prices.md has each test.
      - name: filed_return
        description: The return as the file has it.
      - name: days_spanned
        description: Calendar days since the price before.
      - {name: source_file, description: '{{ doc("source_file") }}'}
      - {name: source_line, description: '{{ doc("source_line") }}'}
      - name: fix_if_real
        description: The line for `price_fixes.csv` that keeps the return as filed.
      - name: fix_if_split
        description: The line for `price_fixes.csv` that takes the likeliest split out of it.

  - name: data_problems
    description: One row per kind of problem and file or asset, for problems that do not stop a build.
    data_tests:
      - is_key: {arguments: {columns: [problem, place]}}
    columns:
      - name: problem
        description: What is wrong.
      - name: place
        description: The file or the symbol.
      - name: n
        description: How many rows or days have it.
      - name: example
        description: One line or date that has it, with any line that would settle it.

  - name: split_statistics
    description: >-
      One row per experiment, asset class and split, over days with a known return, as in the paper's Table
      3.
    data_tests:
      - is_key: {arguments: {columns: [experiment, asset_class, split]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - {name: first_date, description: '{{ doc("first_date") }}'}
      - {name: last_date, description: '{{ doc("last_date") }}'}
      - name: trading_days
        description: The number of distinct dates.
      - {name: n, description: '{{ doc("n") }}'}
      - name: return_deviation
        description: The standard deviation of the returns.
      - name: mean_documents
        description: The mean number of texts in a context.
      - name: days_without_texts
        description: The number of asset-days with an empty context.

  - name: text_statistics
    description: One row per kind of text and audience, over the whole dataset, as in the paper's Table 4.
    data_tests:
      - is_key: {arguments: {columns: [kind, audience]}}
    columns:
      - name: kind
        description: "`news` or `tweet`."
      - name: audience
        description: A symbol, or `(general)`.
      - {name: first_date, description: '{{ doc("first_date") }}'}
      - {name: last_date, description: '{{ doc("last_date") }}'}
      - name: texts
        description: The number of dated texts.
      - name: usable_texts
        description: How many of them survive cleaning.
      - name: mean_texts_per_day
        description: Texts per calendar day.
      - name: most_texts_per_day
        description: The most on one UTC date.

  - name: stories
    description: >-
      One row per story: what one crowd of agents reads. That is a text, or under the context rules `ranked`
      and `summary` the day's whole context.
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

  - name: price_indexes
    description: >-
      One row per asset and trading day: what holding it earned, with splits taken out and gaps bridged.
    data_tests:
      - is_key: {arguments: {columns: [symbol, trading_date]}}
    columns:
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - name: price_index
        description: 100 at the first price. Null on a day without one.
      - name: segment
        description: Goes up at each move that is not believed. The index counts that move as 0.

  - name: signal_values
    description: >-
      One row per experiment, signal from `signals/` and asset-day: the latest value in the day's window.
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, symbol, trading_date]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - name: known_at
        description: The instant from which it counts, in UTC.
      - name: value
        description: As the file has it.
      - {name: source_file, description: '{{ doc("source_file") }}'}
      - {name: source_line, description: '{{ doc("source_line") }}'}
