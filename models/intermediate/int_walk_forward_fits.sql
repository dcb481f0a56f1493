{{ walk_forward_fits(ref('int_day_signals'), 'experiment, method, asset_class') }}
