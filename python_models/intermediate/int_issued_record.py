from pathlib import Path

from mmarp.home import mmarp_home
from mmarp.store.issued import issue, with_outcomes
from mmarp.store.record_places import find_record
from mmarp.warehouse.models import short_errors


@short_errors
def model(dbt, session):
    forecasts = dbt.ref("int_open_forecasts")
    days = dbt.ref("int_priced_days")
    settings, home = dbt.config.get("meta"), mmarp_home()
    known = days.to_arrow_table()
    dataset = find_record(
        home, Path(settings["data_dir"]).expanduser(), settings["dataset_name"], known
    )
    return with_outcomes(issue(forecasts.to_arrow_table(), home, dataset), known, home, dataset)
