"""One row per asset-day of a `summary` experiment, with the words that replace its texts."""

from mmarp.warehouse.models import short_errors
from mmarp.warehouse.scoring import write_answers


@short_errors
def model(dbt, session):
    settings = dbt.config.get("meta")
    requests = dbt.ref("mmarp", "int_summary_requests")
    return write_answers(session, requests, settings)
