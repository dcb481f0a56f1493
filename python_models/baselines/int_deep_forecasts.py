"""One row per asset-day and deep baseline, which is trained here."""

from mmarp.baselines import deep_forecasts
from mmarp.warehouse.models import short_errors


@short_errors
def model(dbt, session):
    relation = dbt.ref("mmarp", "int_deep_samples")
    samples = relation.to_arrow_table()
    methods = samples["methods"][0].as_py() if samples.num_rows else []
    return deep_forecasts(samples.drop_columns(["methods"]), methods)
