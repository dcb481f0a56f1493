"""One row that says what was read, so that fictional results are labelled wherever they go."""

from mmarp.warehouse.inputs import describe_dataset


def model(dbt, session):
    settings = dbt.config.get("meta")
    dbt.ref("mmarp", "raw_assets")
    return describe_dataset(settings)
