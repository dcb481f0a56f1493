exposures:
  - name: report
    label: HTML report
    type: dashboard
    description: The page that `mmarp report` writes.
    owner: {name: The project's analysts}
    depends_on:
      - ref('latest_forecasts')
      - ref('metrics')
      - ref('method_comparisons')
      - ref('confidence_sets')
      - ref('monthly_metrics')
      - ref('backtests')
      - ref('paper_comparison')
      - ref('grid_size_metrics')
      - ref('data_problems')

  - name: what_if
    label: What-if commands
    type: application
    description: "`mmarp whatif` and `mmarp explain`."
    owner: {name: The project's analysts}
    depends_on:
      - ref('edited_prompts')
      - ref('edited_equilibria')
      - ref('context_documents')

  - name: factor_export
    label: Factor export
    type: analysis
    description: The factor that `mmarp export` writes for alphalens.
    owner: {name: The project's analysts}
    depends_on:
      - ref('price_indexes')
      - ref('forecasts')
