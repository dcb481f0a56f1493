"""Against a real llama-server on loopback."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
import torch
from harness.gguf_file import write_gguf
from scoring_cases import assert_scores_as
from tiny_models import save_tiny_model, tiny_network, tiny_tokenizer

from mmarp.errors import MmarpError
from mmarp.generation import open_generator
from mmarp.generation.base import encoded
from mmarp.scoring import ScorerSpec, open_scorer
from mmarp.scoring.planning.tokens import PromptTokenizer

PROGRAM = shutil.which("llama-server") or shutil.which(Path(sys.prefix, "llama/bin/llama-server"))
KEY = "example-key"

pytestmark = pytest.mark.skipif(
    not PROGRAM and not os.environ.get("CI"), reason="needs llama-server"
)


@pytest.fixture(scope="module")
def network():
    """Its vocabulary is larger than the longest list short of the whole."""
    return tiny_network(vocab_size=len(wide_tokenizer()))


def wide_tokenizer():
    tokenizer = tiny_tokenizer()
    tokenizer.add_tokens([f"<unused{number}>" for number in range(1000)])
    return tokenizer


@pytest.fixture(scope="module")
def url(network, tmp_path_factory):
    assert PROGRAM, "CI must install llama-server"
    file = tmp_path_factory.mktemp("gguf") / "tiny.gguf"
    write_gguf(network, wide_tokenizer(), file)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = f"--host 127.0.0.1 --port {port} --api-key {KEY} --offline -t 1 -c 1024 -np 2"
    exact = "-fa off -ctk f32 -ctv f32"
    with subprocess.Popen([PROGRAM, "-m", file, *flags.split(), *exact.split()]) as server:
        try:
            wait_until_ready(server, address := f"http://127.0.0.1:{port}")
            yield address
        finally:
            server.kill()


def wait_until_ready(server, address):
    for _ in range(600):
        assert server.poll() is None, "llama-server exited"
        with suppress(httpx.TransportError):
            if httpx.get(f"{address}/health").is_success:
                return
        time.sleep(0.1)
    pytest.fail("llama-server did not start")


@pytest.fixture
def connect(url, monkeypatch):
    monkeypatch.setenv("MMARP_API_KEY", KEY)
    return lambda model: open_scorer(ScorerSpec(model, "auto", "llamacpp", url, "tiny"))


def test_scores_equal_the_plain_pass(connect, network, tiny_llama):
    assert_scores_as(connect(tiny_llama), network, 1e-3)


@pytest.mark.parametrize("length", [512, 600])
def test_a_prompt_beyond_the_servers_context_is_an_error(connect, tiny_llama, length):
    with pytest.raises(MmarpError, match="context size"):
        connect(tiny_llama).score(["1" * length], [[" more"]])


def test_another_tokenizer_is_an_error(connect, tmp_path):
    scorer = connect(save_tiny_model(tmp_path, tokenizer=tiny_tokenizer("pieces")))
    with pytest.raises(MmarpError, match="tokenises text differently"):
        scorer.score(["1"], [["2"]])


def test_a_model_of_another_size_is_an_error(connect, tmp_path):
    with pytest.raises(MmarpError, match=r"runs .*tiny\.gguf, not "):
        connect(save_tiny_model(tmp_path, hidden_size=64)).score(["1"], [["2"]])


def test_the_server_writes_greedy_text(url, network, tiny_llama, monkeypatch):
    monkeypatch.setenv("MMARP_API_KEY", KEY)
    generator = open_generator(ScorerSpec(tiny_llama, "auto", "llamacpp", url, "tiny"))
    tokenizer, written = wide_tokenizer(), {}
    for number in range(200):
        [prompt] = encoded(PromptTokenizer(tiny_llama), [("News", f"It is {number}")], 1)
        word = tokenizer.decode(network(torch.tensor([prompt])).logits[0, -1].argmax())
        if word.isascii() and word.strip().isalpha():
            written["News", f"It is {number}"] = word
    assert written
    assert generator.generate(list(written), 1) == list(written.values())


def test_a_missing_key_is_explained(connect, tiny_llama, monkeypatch):
    monkeypatch.delenv("MMARP_API_KEY")
    with pytest.raises(MmarpError, match="Check the API key"):
        connect(tiny_llama).score(["It is"], [[" more"]])
