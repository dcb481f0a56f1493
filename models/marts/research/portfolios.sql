{{ long_short_summary(
    ref('portfolio_returns'), ref('int_book_days'), 'experiment, method, asset_class, split, timing'
) }}
