from pathlib import Path

from mmarp.home import mmarp_home
from mmarp.store.issued import dataset_name, issue
from mmarp.warehouse.models import short_errors


@short_errors
def model(dbt, session):
    forecasts = dbt.ref("int_open_forecasts")
    settings = dbt.config.get("meta")
    dataset = dataset_name(Path(settings["data_dir"]).expanduser(), settings["dataset_name"])
    return issue(forecasts.to_arrow_table(), mmarp_home(), dataset)
