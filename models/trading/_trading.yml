models:
  - name: int_book_days
    description: One row per tradable method, asset class and past day.

  - name: int_sides
    description: One row per position of the per-asset backtest.

  - name: backtest_positions
    description: >-
      One row per tradable forecast that pays for opening and closing its position: long or short, with an
      equal share of the class's capital. `buy_and_hold` is always long. Returns are null until known.
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, symbol, trading_date]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: position, description: '{{ doc("position") }}'}
      - {name: turnover, description: '{{ doc("turnover") }}'}
      - {name: cost, description: '{{ doc("cost") }}'}
      - {name: gross_return, description: '{{ doc("gross_return") }}'}
      - {name: net_return, description: '{{ doc("net_return") }}'}

  - name: backtest_returns
    description: One row per experiment, method, asset class and day of a backtest.
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, asset_class, trading_date]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - {name: market_return, description: '{{ doc("market_return") }}'}
      - {name: positions, description: '{{ doc("positions") }}'}
      - {name: positions_set_aside, description: '{{ doc("positions_set_aside") }}'}
      - {name: net_exposure, description: '{{ doc("net_exposure") }}'}
      - {name: long_exposure, description: '{{ doc("long_exposure") }}'}
      - {name: turnover, description: '{{ doc("turnover") }}'}
      - {name: long_return, description: '{{ doc("long_return") }}'}
      - {name: short_return, description: '{{ doc("short_return") }}'}
      - {name: cost, description: '{{ doc("cost") }}'}
      - {name: gross_return, description: '{{ doc("gross_return") }}'}
      - {name: net_return, description: '{{ doc("net_return") }}'}
      - {name: wealth, description: '{{ doc("wealth") }}'}

  - name: backtests
    description: >-
      One row per experiment, method, asset class and split, for tradable forecasts only, beside
      `buy_and_hold`. Returns are compounded over the split.
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, asset_class, split]}}
      - holds:
          name: backtests_are_sound
          arguments:
            condition: timing in ('next_close', 'pre_open')
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: days, description: '{{ doc("days") }}'}
      - {name: days_held, description: '{{ doc("days_held") }}'}
      - {name: cost_bps, description: '{{ doc("cost_bps") }}'}
      - {name: gross_return, description: '{{ doc("gross_return") }}'}
      - {name: net_return, description: '{{ doc("net_return") }}'}
      - {name: days_per_year, description: '{{ doc("days_per_year") }}'}
      - {name: sharpe, description: '{{ doc("sharpe") }}'}
      - {name: sharpe_low, description: '{{ doc("interval_low") }}'}
      - {name: sharpe_high, description: '{{ doc("interval_high") }}'}
      - {name: max_drawdown, description: '{{ doc("max_drawdown") }}'}
      - {name: mean_turnover, description: '{{ doc("mean_turnover") }}'}
      - {name: break_even_cost_bps, description: '{{ doc("break_even_cost_bps") }}'}
      - {name: positions, description: '{{ doc("positions") }}'}
      - {name: positions_set_aside, description: '{{ doc("positions_set_aside") }}'}

  - name: portfolio_positions
    description: >-
      One row per position of a long-short book: the top quantile long and the bottom one short, with half the
      capital each. The newest day's rows are the positions to take, and have no return yet.
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, symbol, trading_date]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: symbol, description: '{{ doc("symbol") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: position, description: '{{ doc("position") }}'}
      - {name: turnover, description: '{{ doc("turnover") }}'}
      - {name: cost, description: '{{ doc("cost") }}'}
      - {name: gross_return, description: '{{ doc("gross_return") }}'}
      - {name: net_return, description: '{{ doc("net_return") }}'}

  - name: portfolio_returns
    description: >-
      One row per experiment, tradable method, asset class and day, from the first on which its market-neutral
      book was held.
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, asset_class, trading_date]}}
      - holds:
          name: books_are_neutral
          arguments:
            condition: net_exposure = 0
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: trading_date, description: '{{ doc("trading_date") }}'}
      - {name: market_return, description: '{{ doc("market_return") }}'}
      - {name: positions, description: '{{ doc("positions") }}'}
      - {name: positions_set_aside, description: '{{ doc("positions_set_aside") }}'}
      - {name: net_exposure, description: '{{ doc("net_exposure") }}'}
      - {name: long_exposure, description: '{{ doc("long_exposure") }}'}
      - {name: turnover, description: '{{ doc("turnover") }}'}
      - {name: long_return, description: '{{ doc("long_return") }}'}
      - {name: short_return, description: '{{ doc("short_return") }}'}
      - {name: cost, description: '{{ doc("cost") }}'}
      - {name: gross_return, description: '{{ doc("gross_return") }}'}
      - {name: net_return, description: '{{ doc("net_return") }}'}
      - {name: wealth, description: '{{ doc("wealth") }}'}
      - name: status
        description: >-
          `ok`, or `too_few_assets` if the book is in cash as under two assets per quantile have a forecast.

  - name: portfolios
    description: >-
      One row per experiment, tradable method, asset class and split: its long-short book's record. Returns
      are compounded over the split.
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, asset_class, split]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - name: status
        description: >-
          `ok`; or why there are no figures: `too_few_assets` on every day, or `too_few_days` if it was held
          on under 20.
      - {name: days, description: '{{ doc("days") }}'}
      - {name: days_held, description: '{{ doc("days_held") }}'}
      - {name: cost_bps, description: '{{ doc("cost_bps") }}'}
      - {name: gross_return, description: '{{ doc("gross_return") }}'}
      - {name: net_return, description: '{{ doc("net_return") }}'}
      - {name: days_per_year, description: '{{ doc("days_per_year") }}'}
      - {name: sharpe, description: '{{ doc("sharpe") }}'}
      - {name: sharpe_low, description: '{{ doc("interval_low") }}'}
      - {name: sharpe_high, description: '{{ doc("interval_high") }}'}
      - {name: max_drawdown, description: '{{ doc("max_drawdown") }}'}
      - {name: mean_turnover, description: '{{ doc("mean_turnover") }}'}
      - {name: break_even_cost_bps, description: '{{ doc("break_even_cost_bps") }}'}
      - {name: positions, description: '{{ doc("positions") }}'}
      - {name: positions_set_aside, description: '{{ doc("positions_set_aside") }}'}
      - {name: beta, description: '{{ doc("beta") }}'}
      - {name: long_leg_bps, description: '{{ doc("long_leg_bps") }}'}
      - {name: short_leg_bps, description: '{{ doc("short_leg_bps") }}'}

  - name: int_rankings
    description: One row per tradable signal in the universe, with its quantile.

  - name: int_quantile_days
    description: One row per method, date, quantile and day around it, with the mean return.

  - name: int_quantile_turnover
    description: One row per method, date, quantile and horizon, with the share of new assets.

  - name: quantile_returns
    description: >-
      One row per experiment, tradable method, asset class, split, horizon and quantile, before costs.
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, asset_class, split, horizon_days, quantile]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: horizon_days, description: '{{ doc("horizon_days") }}'}
      - {name: quantile, description: '{{ doc("quantile") }}'}
      - {name: n, description: '{{ doc("n") }}'}
      - name: mean_return
        description: The mean over days of the quantile's return.
      - {name: excess_return, description: '{{ doc("excess_return") }}'}
      - {name: excess_return_low, description: '{{ doc("interval_low") }}'}
      - {name: excess_return_high, description: '{{ doc("interval_high") }}'}
      - name: turnover
        description: The mean share of its assets that were not in it one horizon earlier.

  - name: quantile_spreads
    description: One row per experiment, tradable method, asset class, split and horizon.
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, asset_class, split, horizon_days]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: horizon_days, description: '{{ doc("horizon_days") }}'}
      - {name: n, description: '{{ doc("n") }}'}
      - name: spread
        description: The mean over days of the top quantile's return less the bottom one's, before costs.
      - {name: spread_low, description: '{{ doc("interval_low") }}'}
      - {name: spread_high, description: '{{ doc("interval_high") }}'}

  - name: event_study
    description: >-
      One row per experiment, tradable method, asset class, split, quantile and day: the mean path of prices
      around a forecast, measured from the price of entry.
    data_tests:
      - is_key: {arguments: {columns: [experiment, method, asset_class, split, quantile, day]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: split, description: '{{ doc("split") }}'}
      - {name: timing, description: '{{ doc("timing") }}'}
      - {name: quantile, description: '{{ doc("quantile") }}'}
      - name: day
        description: >-
          The close that the path has reached: 1 is that of the day forecast, and 0 the last before it.
      - {name: n, description: '{{ doc("n") }}'}
      - {name: excess_return, description: '{{ doc("excess_return") }}'}
      - {name: excess_return_low, description: '{{ doc("interval_low") }}'}
      - {name: excess_return_high, description: '{{ doc("interval_high") }}'}
