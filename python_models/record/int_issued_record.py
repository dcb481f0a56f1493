"""One row per forecast ever issued for this dataset. Building it adds the new ones to issued/."""

from pathlib import Path

from mmarp.home import mmarp_home
from mmarp.store.issued import issue, with_outcomes
from mmarp.store.record_places import find_record
from mmarp.warehouse.models import short_errors


@short_errors
def model(dbt, session):
    forecasts = dbt.ref("mmarp", "int_open_forecasts")
    days = dbt.ref("mmarp", "int_priced_days")
    prices = dbt.ref("mmarp", "raw_prices")
    described = dbt.ref("mmarp", "dataset")
    [(folder, name)] = described.project("data_dir, dataset_name").fetchall()
    home, closes = mmarp_home(), prices.project("symbol, price_date, close").to_arrow_table()
    dataset = find_record(home, Path(folder or ""), name, closes)
    record = issue(forecasts.to_arrow_table(), home, dataset)
    return with_outcomes(record, days.to_arrow_table(), home, dataset)
