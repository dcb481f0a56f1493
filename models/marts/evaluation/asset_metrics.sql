{{ accuracy_by(ref('int_outcomes'), 'experiment, method, symbol, split, asset_class, timing') }}
