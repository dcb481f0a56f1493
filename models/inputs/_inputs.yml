models:
  - name: stg_assets
    description: One row per selected asset.

  - name: stg_asset_names
    description: One row per listed asset and way of naming it, with its pattern.

  - name: stg_prices
    description: One row per price of a selected or unknown asset, with the close that returns use.

  - name: stg_price_fixes
    description: One row per price fix.

  - name: stg_texts
    description: >-
      One row per text and symbol, cleaned and cut to 300 characters, with the key that its copies share.

  - name: stg_signals
    description: One row per value of a signal of a selected or unknown asset.

  - name: stg_scenarios
    description: One row per scenario line, on one line.
