import hashlib
import shutil
from dataclasses import replace

import duckdb
import numpy as np
import pyarrow as pa
import pytest
from tiny_models import (
    CHAT_TEMPLATE,
    EMPTY_THOUGHT,
    THINKS_UNLESS_TOLD,
    save_tiny_model,
    tiny_tokenizer,
)

from mmarp.asking import pacing, pending
from mmarp.asking.scores import StoredScorer
from mmarp.digests import digest
from mmarp.scoring import ScorerSpec, load_scorer
from mmarp.scoring.engine.int8 import has_int8_products
from mmarp.scoring.loading.model_files import deciding_files
from mmarp.store.identity import answer_identities, score_identities
from mmarp.store.parts import PartStore
from mmarp.store.scores import SCHEMA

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


def format_1_key():
    context = hashlib.sha256(PROMPT["context_text"].encode()).hexdigest()
    tail = '["What is it worth?","It is worth"," more"," less"]'
    return hashlib.sha256((context + tail).encode()).digest()[:16]


@pytest.fixture
def scorer(tiny_model, tmp_path):
    return StoredScorer(ScorerSpec(tiny_model, "float32"), tmp_path)


def test_stored_scores_are_the_scorers_own(scorer, tiny_model):
    plain = load_scorer(tiny_model, "float32")
    prompt = plain.tokenizer.render("News:\n- Shares rose.\n\nWhat is it worth?", "It is worth")
    [stored], _ = score(scorer, {})
    assert stored == pytest.approx(plain.score([prompt], [PROMPT["options"]])[0], abs=1e-4)


@pytest.mark.skipif(not has_int8_products(), reason="needs torch's int8 operators")
def test_int8_scores_do_not_follow_the_clock(tiny_model, tmp_path, monkeypatch):
    changes = [{"context_text": f"News {number}: " + "oil " * 60} for number in range(60)]
    stored = []
    for seconds in (1e-6, 1e6):
        monkeypatch.setattr(pacing, "BATCH_SECONDS", seconds)
        scorer = StoredScorer(ScorerSpec(tiny_model, "int8"), tmp_path / str(seconds))
        stored.append(score(scorer, *changes)[0])
    assert stored[0] == stored[1]


def test_each_part_of_a_prompt_is_in_its_key(scorer):
    score(scorer, {})
    changes = [{name: PROMPT[name] + " now"} for name in ("context_text", "question", "reply")]
    _, line = score(scorer, {}, {}, *changes, {"options": [" less", " more", " the"]})
    assert "4 new prompts to score, 1 already stored" in line


def test_format_1_keys_stay_readable_and_the_first_score_wins(scorer):
    key = format_1_key()
    for values in ([-1.0, -2.0], [-3.0, -4.0]):
        scorer.store.append("float32", pa.table([[key], [values]], schema=SCHEMA))
    assert score(scorer, {})[0] == [[-1.0, -2.0]]
    assert (
        digest("torch", "float32", [["a", "b"]])
        == (hashlib.sha256(b'["torch", "float32", [["a", "b"]]]').hexdigest()[:32])
    )


def test_a_models_identity_is_its_content_precision_and_back_end(tiny_model, tmp_path):
    copy = shutil.copytree(tiny_model, tmp_path / "copy")
    spec = ScorerSpec(str(copy), "float32")

    def identity(**changes):
        [name] = score_identities(replace(spec, **changes), tmp_path).values()
        return name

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


def first_releases_identity(model, dtype):
    files = deciding_files(model)
    content = [(file.name, hashlib.sha256(file.read_bytes()).hexdigest()) for file in files]
    return digest("torch", dtype, content)


ALWAYS_DIRECT = "{{ '' if enable_thinking }}" + CHAT_TEMPLATE


@pytest.mark.parametrize(
    ("family", "dtype", "template", "is_score_sound", "is_answer_sound"),
    [
        ("qwen2", "float32", CHAT_TEMPLATE, True, True),
        ("qwen2", "bfloat16", CHAT_TEMPLATE, False, True),
        ("gpt2", "bfloat16", CHAT_TEMPLATE, True, True),
        ("gemma3", "bfloat16", CHAT_TEMPLATE, True, True),
        ("smollm3", "float32", THINKS_UNLESS_TOLD, False, False),
        ("gemma3", "float32", EMPTY_THOUGHT, False, False),
        ("qwen3", "float32", ALWAYS_DIRECT, True, True),
    ],
    ids=lambda value: str(value)[:12],
)
def test_the_first_releases_results_serve_unless_they_were_spoiled(
    tmp_path, family, dtype, template, is_score_sound, is_answer_sound
):
    tokenizer = tiny_tokenizer(chat_template=template)
    spec = ScorerSpec(save_tiny_model(tmp_path / "model", family, tokenizer=tokenizer))
    name = first_releases_identity(spec.model, dtype)
    old = PartStore(tmp_path / "scores", name, SCHEMA)
    old.append(pa.table([[format_1_key()], [[-1.0, -2.0]]], schema=SCHEMA))

    [stored], _ = score(StoredScorer(spec, tmp_path), {})

    assert (stored == [-1.0, -2.0]) == is_score_sound
    assert (f"answers-{name}" in answer_identities(spec, tmp_path).values()) == is_answer_sound
    assert old.read()["log_probabilities"].to_pylist() == [[-1.0, -2.0]]


@pytest.mark.parametrize(
    ("stored", "served"),
    [
        ("float32", {"auto", "float32"}),
        ("bfloat16", {"auto", "bfloat16"}),
        ("int8", {"auto", "int8"}),
        ("coarse int8", {"int8"}),
    ],
)
def test_which_dtypes_a_stored_precision_serves(tiny_model, tmp_path, stored, served):
    scorers = {
        dtype: StoredScorer(ScorerSpec(tiny_model, dtype), tmp_path)
        for dtype in ("auto", "float32", "bfloat16", "int8")
    }
    rows = pa.table([[format_1_key()], [[-1.0, -2.0]]], schema=SCHEMA)
    scorers[stored.removeprefix("coarse ")].store.append(stored, rows)
    assert {dtype for dtype, each in scorers.items() if each.store.read().num_rows} == served


def test_prompts_are_fetched_a_page_at_a_time_and_each_is_scored(scorer, monkeypatch):
    changes = [
        {"context_text": f"News {context}", "question": f"Is it {number}?"}
        for context in (3, 1, 4, 0, 2)
        for number in range(2)
    ]
    fetch, pages = pending.Pending.fetch, []
    monkeypatch.setattr(pending, "_PAGE_GROUPS", 2)
    monkeypatch.setattr(
        pending.Pending, "fetch", lambda *given: pages.append(fetch(*given)) or pages[-1]
    )
    stored, _ = score(scorer, *changes)
    assert [[group["context_text"][-1] for group in page] for page in pages] == [
        ["0", "1"],
        ["2", "3"],
        ["4"],
    ]
    render = scorer.scorer.tokenizer.render
    prompts = [render("\n\n".join(change.values()), PROMPT["reply"]) for change in changes]
    expected = scorer.scorer.score(prompts, [PROMPT["options"]] * 10)
    np.testing.assert_allclose(stored, expected, atol=1e-4)
