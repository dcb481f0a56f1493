from mmarp.warehouse.models import short_errors
from mmarp.warehouse.scoring import write_answers


@short_errors
def model(dbt, session):
    settings = dbt.config.get("meta")
    requests = dbt.ref("int_direct_requests")
    return write_answers(session, requests, settings).drop_columns(["message", "is_other_model"])
