import hashlib
import shutil
from dataclasses import replace

import duckdb
import pyarrow as pa
import pytest
from tiny_models import save_tiny_model

from mmarp.scoring import ScorerSpec, load_scorer
from mmarp.store.identity import digest, scorer_identity
from mmarp.store.scores import SCHEMA, StoredScorer

PROMPT = {
    "context_text": "News:\n- Shares rose.",
    "question": "What is it worth?",
    "reply": "It is worth",
    "options": [" more", " less"],
}


def score(scorer, *changes):
    lines = []
    with duckdb.connect() as connection:
        rows = [PROMPT | change | {"number": n} for n, change in enumerate(changes)]
        prompts = connection.from_arrow(pa.Table.from_pylist(rows))
        prompts = prompts.project("*, sha256(context_text) as context_hash, '' as asset_day")
        scored = scorer.score(connection, prompts, prompts, lines.append).order("number")
        return scored.to_arrow_table()["log_probabilities"].to_pylist(), lines[0]


@pytest.fixture
def scorer(tiny_model, tmp_path):
    return StoredScorer(ScorerSpec(tiny_model, "float32"), tmp_path)


def test_stored_scores_are_the_scorers_own(scorer, tiny_model):
    plain = load_scorer(tiny_model, "float32")
    prompt = plain.tokenizer.render("News:\n- Shares rose.\n\nWhat is it worth?", "It is worth")
    [stored], _ = score(scorer, {})
    assert stored == pytest.approx(plain.score([prompt], [PROMPT["options"]])[0], abs=1e-4)


def test_each_part_of_a_prompt_is_in_its_key(scorer):
    score(scorer, {})
    changes = [{name: PROMPT[name] + " now"} for name in ("context_text", "question", "reply")]
    _, line = score(scorer, {}, {}, *changes, {"options": [" less", " more", " the"]})
    assert "4 new prompts to score, 1 already stored" in line


def test_format_1_keys_stay_readable_and_the_first_score_wins(scorer):
    context = hashlib.sha256(PROMPT["context_text"].encode()).hexdigest()
    tail = '["What is it worth?","It is worth"," more"," less"]'
    key = hashlib.sha256((context + tail).encode()).digest()[:16]
    for scores in ([-1.0, -2.0], [-3.0, -4.0]):
        scorer.store.append(pa.table([[key], [scores]], schema=SCHEMA))
    assert score(scorer, {})[0] == [[-1.0, -2.0]]
    assert (
        digest("torch", "float32", [["a", "b"]])
        == (hashlib.sha256(b'["torch", "float32", [["a", "b"]]]').hexdigest()[:32])
    )


def test_a_models_identity_is_its_content_precision_and_back_end(tiny_model, tmp_path):
    copy = shutil.copytree(tiny_model, tmp_path / "copy")
    spec = ScorerSpec(str(copy), "float32")

    def identity(**changes):
        return scorer_identity(replace(spec, **changes), tmp_path)

    original = identity(model=tiny_model)
    (copy / "README.md").write_text("Notes")
    assert identity() == identity(backend="ray", concurrency=8) == original

    server = {"backend": "vllm", "server_url": "http://127.0.0.1:1", "server_identity": "a"}
    assert identity(**server) == identity(**server | {"server_url": "http://127.0.0.1:2"})
    others = [
        identity(dtype="bfloat16"),
        identity(**server),
        identity(**server | {"server_identity": "b"}),
    ]
    save_tiny_model(copy, seed=1)
    others.append(identity())
    (copy / "chat_template.jinja").write_text("{{ messages }}")
    others.append(identity())
    assert len({original, *others}) == 6
