models:
  - name: int_deep_forecasts
    description: One row per asset-day and deep baseline.
    config:
      enabled: >-
        {{ (modules.re.search("(^|[', ])(lstm|gru_attention|transformer)($|[', ])", var('baselines') | string) is not none) | as_bool }}

  - name: int_word_readings
    description: One row per story, with the word model's reading of it.
    config:
      enabled: >-
        {{ (modules.re.search("(^|[', ])words($|[', ])", var('baselines') | string) is not none) | as_bool }}
