-- One row per method, asset and split, to show whether a few assets carry the result.
{{ accuracy_by(ref('int_point_forecasts'), 'experiment, method, symbol, split, asset_class, timing') }}
