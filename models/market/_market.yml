models:
  - name: int_prices
    description: One row per price, judged against its calendar and its repeats.

  - name: int_price_moves
    description: One row per usable price, with its ratio to the one before and any reason to doubt it.

  - name: int_trading_days
    description: >-
      One row per asset and trading day, from the day before its first price to two after its last.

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

  - name: price_indexes
    description: >-
      One row per asset and trading day: what holding it earned, with splits taken out and gaps bridged.
    config: {schema: details}
    data_tests:
      - is_key: {arguments: {columns: [symbol, trading_date]}}
    columns:
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - name: price_index
        description: 100 at the first price. Null on a day without one.
      - name: segment
        description: Goes up at each move that is not believed. The index counts that move as 0.

  - name: int_windows
    description: One row per timing, asset and trading day, with the window's ends and the return to forecast.

  - name: int_liquidity
    description: One row per price, with the value traded on a usual day.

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
