analyses:
  - name: next_forecasts
    description: What is forecast now? Each asset's newest forecast in percent, with its 80% interval.
  - name: texts_behind_latest_forecasts
    description: From which texts? Those of each newest forecast, with their files and lines.
  - name: latest_curves
    description: What do demand and supply look like? Their points on each asset's newest day with a story.
  - name: method_ranking
    description: Which method does best? Each on the test split, with its error as a share of zero's.
  - name: baseline_verdicts
    description: Is the difference more than chance? mmarp's squared error against each baseline's.
  - name: returns_by_forecast_quintile
    description: Do higher forecasts bring higher returns? The mean return after each fifth of them.
  - name: rise_probability_reliability
    description: Does a stated 70% come true 70% of the time?
  - name: largest_misses
    description: Where was it most wrong? The 20 largest errors, with the texts that it had read.
  - name: unusual_equilibria
    description: Which news moved the simulated market most? The 20 days furthest from the asset's usual.
  - name: backtest_by_cost
    description: At what cost does the backtest stop paying? Its return on the test split at several costs.
