models:
  - name: int_deep_forecasts
    description: One row per asset-day and deep baseline.
    config:
      enabled: "{{ (['lstm', 'gru_attention', 'transformer'] | select('in', var('baselines') | string) | list != []) | as_bool }}"

  - name: int_word_readings
    description: One row per story, with the word model's reading of it.
    config:
      enabled: "{{ ('words' in var('baselines') | string) | as_bool }}"
