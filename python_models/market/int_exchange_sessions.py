"""One row per calendar and session, as cut-offs need each day's true open and close."""

from mmarp.calendars import exchange_sessions
from mmarp.warehouse.models import short_errors


@short_errors
def model(dbt, session):
    assets = dbt.ref("mmarp", "stg_assets")
    prices = dbt.ref("mmarp", "stg_prices")
    priced = assets.filter("calendar is not null").join(prices.filter("problem is null"), "symbol")
    spans = priced.aggregate("calendar, min(price_date), max(price_date)")
    return exchange_sessions(spans.fetchall())
