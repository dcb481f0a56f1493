-- One row per position of the per-asset backtest, with what it cost and earned.
{{ traded(ref('int_sides'), 'experiment, method, asset_class') }}
