"""Scores and answers a build's requests, a model at a time."""

import threading
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyRelation

from mmarp.asking.answers import answer_requests
from mmarp.asking.scores import StoredScorer
from mmarp.home import mmarp_home
from mmarp.scoring import ScorerSpec
from mmarp.scoring.spec import check_one_model_a_server
from mmarp.warehouse.models import announce, interruption
from mmarp.warehouse.slices import slices

_PROMPT_COLUMNS = ["question", "reply", "options", "model", "context_hash", "context_text"]
# A profile with several threads would otherwise load several into memory.
_ONE_MODEL_AT_A_TIME = threading.Lock()


def score_requests(
    session: Any, requests: DuckDBPyRelation, contexts: DuckDBPyRelation, settings: dict[str, Any]
) -> pa.Table:
    """`requests` with `log_probabilities` in place of the prompts. `settings` are the vars."""
    requests = requests.project("*, symbol || trading_date as asset_day")
    results = f"columns(lambda name: name not in {[*_PROMPT_COLUMNS, 'asset_day']})"
    empty = requests.limit(0).project(f"{results}, []::double[] as log_probabilities")
    parts = [empty.to_arrow_table()]
    jobs = [(ScorerSpec(model, **settings), own) for (model,), own in slices(requests, ["model"])]
    check_one_model_a_server(spec for spec, _ in jobs)
    with interruption(session) as stop, _ONE_MODEL_AT_A_TIME:
        for spec, own_requests in jobs:
            scorer = StoredScorer(spec, mmarp_home(), stop)
            scored = scorer.score(session, own_requests, contexts, announce)
            parts.append(scored.project(results).to_arrow_table())
    return pa.concat_tables(parts)


def write_answers(session: Any, requests: DuckDBPyRelation, settings: dict[str, Any]) -> pa.Table:
    spec = ScorerSpec(**settings)
    with interruption(session) as stop, _ONE_MODEL_AT_A_TIME:
        answered = answer_requests(requests.to_arrow_table(), spec, mmarp_home(), stop, announce)
    return answered.drop_columns(["chat_url", "max_new_tokens"])
