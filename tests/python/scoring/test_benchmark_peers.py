"""A peer's rate means something only if it computes the same scores."""

from contextlib import closing

import numpy as np
import pytest
from harness.gguf_file import write_gguf
from harness.reference import plain_scores
from harness.transformers_peer import TransformersPeer
from harness.workload import Shape, workload
from tiny_models import tiny_network, tiny_tokenizer

from mmarp.scoring.planning.tokens import PromptTokenizer


@pytest.fixture(scope="module")
def case(tiny_llama):
    tokenizer = PromptTokenizer(tiny_llama)
    continuations = tokenizer.continuations(*workload(tokenizer, Shape(2, 40, 50)))
    network = tiny_network(vocab_size=len(tokenizer.tokenizer))
    return network, tokenizer.opening, continuations


def assert_equals_the_plain_pass(peer, case, tolerance):
    network, _, continuations = case
    peer.prepare(continuations)
    expected = plain_scores(network, continuations[::23])
    np.testing.assert_allclose(peer.score_tokens(continuations)[::23], expected, atol=tolerance)


@pytest.mark.parametrize("chunk_tokens", [40, 4096])
def test_the_transformers_peer(case, chunk_tokens):
    assert_equals_the_plain_pass(TransformersPeer(*case[:2], chunk_tokens), case, 2e-4)


@pytest.mark.parametrize(("weights", "tolerance"), [("float32", 2e-4), ("int8-weights", 0.3)])
def test_the_onnx_peer(case, weights, tolerance):
    module = pytest.importorskip("harness.onnx_peer", reason="needs the bench extra")
    assert_equals_the_plain_pass(module.OnnxPeer(case[0], weights, case[1], 256), case, tolerance)


def test_the_llamacpp_peer(case, tmp_path):
    module = pytest.importorskip("harness.llamacpp_peer", reason="needs the bench extra")
    write_gguf(case[0], tiny_tokenizer(), tmp_path / "tiny.gguf")
    with closing(module.LlamaCppPeer(tmp_path / "tiny.gguf", case[1], 64, False, "f32")) as peer:
        assert_equals_the_plain_pass(peer, case, 1e-3)
