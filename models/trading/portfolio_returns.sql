-- One row per method, asset class and day of the long-short book, for its wealth over time.
{{ long_short_days(
    ref('portfolio_positions'), ref('int_book_days'), 'experiment, method, asset_class', 'split'
) }}
