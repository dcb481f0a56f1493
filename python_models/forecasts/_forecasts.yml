models:
  - name: blend_weights
    description: >-
      One row per experiment, asset class, method and outcome instant, with the method's weight in
      `combined` from then on.
    data_tests:
      - is_key: {arguments: {columns: [experiment, asset_class, method, fitted_through_at]}}
    columns:
      - {name: experiment, description: '{{ doc("experiment") }}'}
      - {name: asset_class, description: '{{ doc("asset_class") }}'}
      - {name: method, description: '{{ doc("method") }}'}
      - name: fitted_through_at
        description: >-
          When the last outcome in the fit became known, in UTC. The starting weights have the year 1.
      - name: weight
        description: What the method's forecast is multiplied by. Never negative.
