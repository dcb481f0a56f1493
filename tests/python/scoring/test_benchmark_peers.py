"""A peer's rate means something only if it computes the same scores."""

from contextlib import closing

import numpy as np
import pytest
from harness.gguf_file import write_gguf
from harness.reference import plain_scores
from harness.transformers_peer import CachePeer, MaskPeer
from harness.workload import asset_day
from tiny_models import tiny_network, tiny_tokenizer

from mmarp.scoring.tokens import PromptTokenizer


@pytest.fixture(scope="module")
def case(tiny_llama):
    tokenizer = PromptTokenizer(tiny_llama)
    continuations = tokenizer.continuations(*asset_day(tokenizer, 40, 101))
    network = tiny_network(vocab_size=len(tokenizer.tokenizer))
    return network, continuations, plain_scores(network, continuations[::23])


def test_the_transformers_peers_equal_the_plain_pass(case):
    network, continuations, expected = case
    for peer in (CachePeer(network, 32), CachePeer(network, 2), MaskPeer(network)):
        np.testing.assert_allclose(peer.score_tokens(continuations)[::23], expected, atol=2e-4)


def test_the_llamacpp_peer_equals_the_plain_pass(case, tmp_path):
    module = pytest.importorskip("harness.llamacpp_peer", reason="needs the bench extra")
    network, continuations, expected = case
    write_gguf(network, tiny_tokenizer(), tmp_path / "tiny.gguf")
    with closing(module.LlamaCppPeer(tmp_path / "tiny.gguf", 64, False, "f32")) as peer:
        peer.prepare(continuations)
        np.testing.assert_allclose(peer.score_tokens(continuations)[::23], expected, atol=1e-3)
