-- One row per method, asset class and split: would a market-neutral book have paid?
{{ long_short_summary(
    ref('portfolio_returns'), ref('int_book_days'), 'experiment, method, asset_class, split, timing'
) }}
