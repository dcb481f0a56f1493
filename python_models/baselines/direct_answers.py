"""One row per asset-day and direct baseline, with the model's own words, kept for checking."""

from mmarp.warehouse.models import short_errors
from mmarp.warehouse.scoring import write_answers


@short_errors
def model(dbt, session):
    settings = dbt.config.get("meta")
    requests = dbt.ref("mmarp", "int_direct_requests")
    return write_answers(session, requests, settings).drop_columns(["message", "is_other_model"])
