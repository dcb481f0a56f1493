{{ long_short_days(
    ref('portfolio_positions'), ref('int_book_days'), 'experiment, method, asset_class', 'split'
) }}
