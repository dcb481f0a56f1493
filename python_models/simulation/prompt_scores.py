"""One row per prompt, with its options' log-probabilities. Here the language model runs."""

from mmarp.warehouse.models import short_errors
from mmarp.warehouse.scoring import score_requests


@short_errors
def model(dbt, session):
    settings = dbt.config.get("meta")
    requests = dbt.ref("mmarp", "int_score_requests")
    return score_requests(session, requests, requests, settings)
