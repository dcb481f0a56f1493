exposures:
  - name: report
    label: HTML report
    type: dashboard
    description: The page that `mmarp report` writes.
    owner: {name: The project's analysts}
    depends_on:
      - ref('mmarp', 'latest_forecasts')
      - ref('mmarp', 'story_effects')
      - ref('mmarp', 'metrics')
      - ref('mmarp', 'horizon_metrics')
      - ref('mmarp', 'quantile_returns')
      - ref('mmarp', 'event_study')
      - ref('mmarp', 'portfolios')
      - ref('mmarp', 'live_metrics')
      - ref('mmarp', 'live_portfolios')
      - ref('mmarp', 'verdicts')
      - ref('mmarp', 'method_comparisons')
      - ref('mmarp', 'confidence_sets')
      - ref('mmarp', 'monthly_metrics')
      - ref('mmarp', 'backtests')
      - ref('mmarp', 'paper_comparison')
      - ref('mmarp', 'grid_size_metrics')
      - ref('mmarp', 'data_problems')

  - name: what_if
    label: What-if commands
    type: application
    description: "`mmarp whatif` and `mmarp explain`."
    owner: {name: The project's analysts}
    depends_on:
      - ref('mmarp', 'edited_prompts')
      - ref('mmarp', 'edited_equilibria')
      - ref('mmarp', 'context_documents')

  - name: factor_export
    label: Factor export
    type: analysis
    description: The factor that `mmarp export` writes for alphalens.
    owner: {name: The project's analysts}
    depends_on:
      - ref('mmarp', 'price_indexes')
      - ref('mmarp', 'forecasts')
