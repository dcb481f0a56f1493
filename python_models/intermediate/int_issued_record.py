from pathlib import Path

from mmarp.home import mmarp_home
from mmarp.store.issued import issue, with_outcomes
from mmarp.store.record_places import find_record
from mmarp.warehouse.models import short_errors


@short_errors
def model(dbt, session):
    forecasts = dbt.ref("int_open_forecasts")
    days = dbt.ref("int_priced_days")
    prices = dbt.ref("raw_prices")
    settings = dbt.config.get("meta")
    home, closes = mmarp_home(), prices.project("symbol, price_date, close").to_arrow_table()
    folder = Path(settings["data_dir"]).expanduser()
    dataset = find_record(home, folder, settings["dataset_name"], closes)
    record = issue(forecasts.to_arrow_table(), home, dataset)
    return with_outcomes(record, days.to_arrow_table(), home, dataset)
