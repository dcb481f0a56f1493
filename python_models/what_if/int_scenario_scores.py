"""One row per prompt of a scenario, scored like prompt_scores and through the same store."""

from mmarp.warehouse.models import short_errors
from mmarp.warehouse.scoring import score_requests


@short_errors
def model(dbt, session):
    settings = dbt.config.get("meta")
    prompts = dbt.ref("mmarp", "int_scenario_prompts")
    return score_requests(session, prompts, prompts, settings)
