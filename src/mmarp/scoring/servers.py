"""The protocols of vLLM and of llama.cpp's server."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from mmarp.scoring.server_scorer import MOST_LOGPROBS, ServerScorer, Tokens

# These override a model's own sampling defaults, which can reach the reported probabilities.
_NEUTRAL_SAMPLING = {"temperature": 1, "top_p": 1, "top_k": -1, "min_p": 0, "repetition_penalty": 1}
# Above any vocabulary's size, to which llama.cpp lowers it.
_WHOLE_VOCABULARY = 1_000_000


class VllmScorer(ServerScorer):
    completion_path = "/v1/completions"

    def tokenize_request(self, text: str) -> dict[str, Any]:
        return {"prompt": text, "add_special_tokens": False}

    def attempts(self) -> Iterator[dict[str, Any]]:
        yield {}
        # Older releases ignore the ids and list the likeliest tokens, which may include ours.
        yield {"logprobs": MOST_LOGPROBS, "logprob_token_ids": None}

    def completion_request(
        self, prompt: Tokens, wanted: list[int], attempt: dict[str, Any]
    ) -> dict[str, Any]:
        return {
            "prompt": prompt,
            "max_tokens": 1,
            "logprobs": len(wanted),
            "logprob_token_ids": wanted,
            "return_tokens_as_token_ids": True,
            **_NEUTRAL_SAMPLING,
            **attempt,
        }

    def read_completion(self, reply: Any) -> tuple[int, dict[int, float]]:
        listed = reply["choices"][0]["logprobs"]["top_logprobs"][0]
        scores = {int(name.removeprefix("token_id:")): score for name, score in listed.items()}
        return reply["usage"]["prompt_tokens"], scores


class LlamaCppScorer(ServerScorer):
    completion_path = "/completion"

    def tokenize_request(self, text: str) -> dict[str, Any]:
        return {"content": text, "add_special": False, "parse_special": True}

    def attempts(self) -> Iterator[dict[str, Any]]:
        """The server lists only its likeliest tokens, so the list grows until it has ours."""
        for count in (MOST_LOGPROBS, 1000, _WHOLE_VOCABULARY):
            yield {"n_probs": count}

    def completion_request(
        self, prompt: Tokens, wanted: list[int], attempt: dict[str, Any]
    ) -> dict[str, Any]:
        return {
            "prompt": prompt,
            "n_predict": 1,
            "temperature": 0,
            "post_sampling_probs": False,
            "cache_prompt": True,
            # The server reports nothing if it samples part of a character. A bias steers the
            # sample and leaves the raw probabilities alone.
            "logit_bias": [[self._whole_word, 1000]],
            **attempt,
        }

    def read_completion(self, reply: Any) -> tuple[int, dict[int, float]]:
        if reply["truncated"]:
            return 0, {}
        listed = reply["completion_probabilities"][0]["top_logprobs"]
        return reply["tokens_evaluated"], {entry["id"]: entry["logprob"] for entry in listed}

    @cached_property
    def _whole_word(self) -> int:
        return self.tokenizer.encode(["a"])[0][-1]


SERVER_SCORERS: dict[str, type[ServerScorer]] = {"vllm": VllmScorer, "llamacpp": LlamaCppScorer}
