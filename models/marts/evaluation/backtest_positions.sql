{{ traded(ref('int_sides'), 'experiment, method, asset_class') }}
