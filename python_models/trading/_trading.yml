models:
  - name: int_quantile_intervals
    description: One row per method, split, quantile and day around the forecast, with its mean return's interval.
