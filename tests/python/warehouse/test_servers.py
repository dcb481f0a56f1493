"""Builds whose model runs on a server."""

import shutil

from loopback_server import serve
from server_stand_ins import Vllm
from warehouse_builds import WITHOUT_DBT_TESTS, build, query, try_build

FEW_DAYS = {"symbols": ["QVLN"], "start_date": "2025-06-10", "end_date": "2025-06-13"}


def test_scores_summaries_and_direct_answers_all_come_from_the_server(tiny_model, tmp_path):
    # Without weights, nothing can run on this machine.
    model = shutil.copytree(tiny_model, tmp_path / "m", ignore=lambda *_: ["model.safetensors"])
    with serve(Vllm(tiny_model, str(model))) as server:
        output = build(
            tmp_path,
            *WITHOUT_DBT_TESTS,
            model=model,
            experiments=["nowcast_summary"],
            baselines=["direct"],
            backend="vllm",
            server_url=server.url,
            server_identity="tiny",
            **FEW_DAYS,
        )
    assert "runs on: vllm server, tiny" in output
    assert {request.body.get("max_tokens") for request in server.requests} == {None, 1, 12, 64}
    assert query(tmp_path, "select count(answer) from direct_answers") == query(
        tmp_path, "select count(*) from contexts where documents > 0"
    )


def test_one_llamacpp_server_is_not_taken_for_two_models(tmp_path):
    with serve(lambda _: (500, {})) as server:
        result = try_build(
            tmp_path,
            *WITHOUT_DBT_TESTS,
            experiments=["nowcast", "nowcast_135m"],
            backend="llamacpp",
            server_url=server.url,
            server_identity="one",
            **FEW_DAYS,
        )
    assert result.code
    assert "a llama.cpp server runs one model" in result.output
    assert server.requests == []
