"""The protocols of vLLM, SGLang and llama.cpp's server."""

import math
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import PurePath
from typing import Any

from mmarp.errors import MmarpError
from mmarp.http import JsonClient, NotFoundError
from mmarp.scoring.planning.prefixes import common_length
from mmarp.scoring.planning.tokens import PromptTokenizer, Tokens
from mmarp.scoring.spec import ScorerSpec

# vLLM's default limit on the log-probabilities in one reply.
MOST_LOGPROBS = 20
# These override a model's own sampling defaults, which can reach the reported probabilities.
NEUTRAL_SAMPLING = {"temperature": 1, "top_p": 1, "top_k": -1, "min_p": 0, "repetition_penalty": 1}
# Above any vocabulary's size, to which llama.cpp lowers it.
_WHOLE_VOCABULARY = 1_000_000
_PROBE = "Shares of XYZ closed at $1,234.50, up 5%.\nIs the stock now worth more or less?"

Json = dict[str, Any]
# How many prompt tokens the server used, if it says, and each prompt's log-probabilities by token.
Reading = tuple[int | None, list[dict[int, float]]]


class Server(ABC):
    """A server that is known to run the model, before anything else is asked of it."""

    score_path: str
    prompts_per_request = 256
    # How to start it with a float32 head.
    head_flag: str | None = None

    def __init__(self, spec: ScorerSpec, tokenizer: PromptTokenizer) -> None:
        self.spec, self.tokenizer = spec, tokenizer
        self.model: str | None = None

    @contextmanager
    def connected(self, stop: threading.Event) -> Iterator[JsonClient]:
        url = str(self.spec.server_url).rstrip("/").removesuffix("/v1")
        client = JsonClient(url, stop, "MMARP_API_KEY", self.spec.concurrency)
        try:
            self.model = self.model or self._checked_name(client)
            yield client
        except AttributeError, LookupError, TypeError, ValueError:
            raise MmarpError(
                f"The server at {client.name} did not answer as {self.spec.backend} does. "
                "Check backend and server_url."
            ) from None

    @abstractmethod
    def score_request(self, prompts: list[Tokens], wanted: Tokens, attempt: Json) -> Json:
        """The body that asks for the log-probabilities of `wanted` after each prompt."""

    @abstractmethod
    def read_scores(self, reply: Any, wanted: Tokens) -> Reading: ...

    def attempts(self) -> list[Json]:
        """Settings to try in turn, for as long as a wanted token is missing from the reply."""
        return [{}]

    def _checked_name(self, client: JsonClient) -> str:
        """The server's name for the model. Some servers answer whatever name they are sent."""
        listed = client.get("/v1/models")["data"]
        matches = [entry["id"] for entry in listed if self._is_ours(entry)]
        if not matches:
            raise MmarpError(
                f"The server at {client.name} runs {', '.join(entry['id'] for entry in listed)}, "
                f"not {self.spec.model}. Set model to the one that it runs, or if that is the "
                "same one, serve it under this name."
            )
        name = self.spec.model if self.spec.model in matches else matches[0]
        self._check_tokenizer(client, name)
        return name

    def _is_ours(self, entry: Json) -> bool:
        names = (entry["id"], entry.get("root") or "")
        return PurePath(self.spec.model).name in (PurePath(name).name for name in names)

    def _check_tokenizer(self, client: JsonClient, name: str) -> None:
        """Under another vocabulary our ids would be scored as other words, with no error."""
        if not self._tokenises_alike(client, name):
            raise MmarpError(
                f"The server at {client.name} tokenises text differently from "
                f"{self.spec.model}. Set model to the one that the server runs."
            )

    def _tokenises_alike(self, client: JsonClient, name: str) -> bool:
        """On plain text alone: Mistral's own tokenizer takes no text for a control token."""
        body = {"model": name, "prompt": _PROBE, "add_special_tokens": False}
        return [client.post("/tokenize", body)["tokens"]] == self.tokenizer.encode([_PROBE])


class Vllm(Server):
    score_path = "/v1/completions"
    head_flag = """--hf-overrides '{"head_dtype": "float32"}'"""

    def attempts(self) -> list[Json]:
        # Older releases ignore the ids and list the likeliest tokens, which may include ours.
        return [{}, {"logprobs": MOST_LOGPROBS, "logprob_token_ids": None}]

    def score_request(self, prompts: list[Tokens], wanted: Tokens, attempt: Json) -> Json:
        return {
            "model": self.model,
            "prompt": prompts,
            "max_tokens": 1,
            "logprobs": len(wanted),
            "logprob_token_ids": wanted,
            "return_tokens_as_token_ids": True,
            **NEUTRAL_SAMPLING,
            **attempt,
        }

    def read_scores(self, reply: Any, wanted: Tokens) -> Reading:
        choices = sorted(reply["choices"], key=lambda choice: choice["index"])
        listed = (choice["logprobs"]["top_logprobs"][0].items() for choice in choices)
        return reply["usage"]["prompt_tokens"], [
            {int(name.removeprefix("token_id:")): score for name, score in each} for each in listed
        ]

    def _checked_name(self, client: JsonClient) -> str:
        """vLLM itself refuses a name that it does not serve."""
        with suppress(NotFoundError):
            self._check_tokenizer(client, self.spec.model)
            return self.spec.model
        return super()._checked_name(client)


class Sglang(Server):
    score_path = "/v1/score"
    head_flag = "--enable-fp32-lm-head"

    def score_request(self, prompts: list[Tokens], wanted: Tokens, attempt: Json) -> Json:
        shared = min(common_length(prompts[0], prompts[-1]), min(map(len, prompts)) - 1)
        return {
            "model": self.model,
            "query": prompts[0][:shared],
            "items": [prompt[shared:] for prompt in prompts],
            "label_token_ids": wanted,
            "apply_softmax": False,
        }

    def read_scores(self, reply: Any, wanted: Tokens) -> Reading:
        """These are probabilities, and a token that went missing has 0."""
        return (reply.get("usage") or {}).get("prompt_tokens"), [
            {token: math.log(chance) for token, chance in zip(wanted, row, strict=True) if chance}
            for row in reply["scores"]
        ]


class LlamaCpp(Server):
    score_path = "/completion"
    prompts_per_request = 1

    def attempts(self) -> list[Json]:
        """The server lists only its likeliest tokens, so the list grows until it has ours."""
        return [{"n_probs": count} for count in (MOST_LOGPROBS, 1000, _WHOLE_VOCABULARY)]

    def score_request(self, prompts: list[Tokens], wanted: Tokens, attempt: Json) -> Json:
        return {
            "model": self.model,
            "prompt": prompts[0],
            "n_predict": 1,
            "temperature": 0,
            "post_sampling_probs": False,
            "cache_prompt": True,
            # The server reports nothing if it samples part of a character. A bias steers the
            # sample and leaves the raw probabilities alone.
            "logit_bias": [[self._whole_word, 1000]],
            **attempt,
        }

    def read_scores(self, reply: Any, wanted: Tokens) -> Reading:
        if reply["truncated"]:
            return 0, []
        listed = reply["completion_probabilities"][0]["top_logprobs"]
        return reply["tokens_evaluated"], [{entry["id"]: entry["logprob"] for entry in listed}]

    def _is_ours(self, entry: Json) -> bool:
        """A GGUF file may have any name, so its width is the evidence."""
        if width := (entry.get("meta") or {}).get("n_embd"):
            return width == self.tokenizer.config.get_text_config().hidden_size
        return super()._is_ours(entry)

    def _tokenises_alike(self, client: JsonClient, name: str) -> bool:
        texts = [_PROBE, self.tokenizer.render(_PROBE, "It is")]
        settings = {"model": name, "add_special": False, "parse_special": True}
        replies = client.post_all("/tokenize", [{"content": text} | settings for text in texts])
        ours, theirs = self.tokenizer.encode(texts), [reply["tokens"] for reply in replies]
        # Tokenizers differ harmlessly on the space after a control token, so a chat is compared
        # on its control tokens alone.
        controls = set(ours[1]) & self.tokenizer.tokenizer.added_tokens_decoder.keys()
        return ours[0] == theirs[0] and controls <= set(theirs[1])

    @cached_property
    def _whole_word(self) -> int:
        return self.tokenizer.encode(["a"])[0][-1]


def open_server(spec: ScorerSpec) -> Server:
    protocols: dict[str, type[Server]] = {"vllm": Vllm, "sglang": Sglang, "llamacpp": LlamaCpp}
    return protocols[spec.backend](spec, PromptTokenizer(spec.model))
