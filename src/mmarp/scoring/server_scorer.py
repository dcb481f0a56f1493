"""Scoring through a model server, one request for each place where an option's token is read."""

import os
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from mmarp.errors import MmarpError
from mmarp.http import JsonClient
from mmarp.scoring.base import Scorer
from mmarp.scoring.spec import ScorerSpec
from mmarp.scoring.tokens import Continuation, PromptTokenizer
from mmarp.scoring.tree import even_slices

# vLLM's default limit on the log-probabilities in one reply.
MOST_LOGPROBS = 20
# Where a probability underflows, vLLM sends this number and llama.cpp a lower one.
_FLOOR = -9999.0
_PROBE = "Shares of XYZ closed at $1,234.50, up 5%.\nIs the stock now worth more or less?"

Tokens = tuple[int, ...]


class ServerScorer(Scorer, ABC):
    """A subclass supplies one server's protocol."""

    completion_path: str

    def __init__(self, spec: ScorerSpec, tokenizer: PromptTokenizer) -> None:
        super().__init__(tokenizer)
        self._spec = spec
        self._is_checked = False

    @abstractmethod
    def tokenize_request(self, text: str) -> dict[str, Any]:
        """The body for /tokenize, which must add no special token."""

    @abstractmethod
    def attempts(self) -> Iterator[dict[str, Any]]:
        """Settings to try in turn, for as long as a wanted token is missing from the reply."""

    @abstractmethod
    def completion_request(
        self, prompt: Tokens, wanted: list[int], attempt: dict[str, Any]
    ) -> dict[str, Any]:
        """The body that asks for the log-probabilities after `prompt`."""

    @abstractmethod
    def read_completion(self, reply: Any) -> tuple[int, dict[int, float]]:
        """How many prompt tokens the server used, and the log-probabilities by token id."""

    def score_tokens(self, continuations: Sequence[Continuation]) -> np.ndarray:
        # Made for each call, as a caller may have replaced `stop`.
        client = JsonClient(
            str(self._spec.server_url).rstrip("/").removesuffix("/v1"),
            self.stop,
            os.environ.get("MMARP_API_KEY", ""),
            self._spec.concurrency,
        )
        reads = [
            (tuple(tokens[:place]), tokens[place])
            for tokens, length in continuations
            for place in range(-length, 0)
        ]
        try:
            if not self._is_checked:
                self._check_tokenizer(client)
            found = self._look_up(client, reads)
        except (AttributeError, LookupError, TypeError, ValueError):
            raise MmarpError(
                f"The server at {client.name} did not answer as {self._spec.backend} does. "
                "Check backend and server_url."
            ) from None
        starts = [0, *accumulate(each.option_length for each in continuations[:-1])]
        return np.add.reduceat([found[read] for read in reads], starts)

    def _look_up(
        self, client: JsonClient, reads: list[tuple[Tokens, int]]
    ) -> dict[tuple[Tokens, int], float]:
        found: dict[tuple[Tokens, int], float] = {}
        for attempt in self.attempts():
            questions = _questions(set(reads) - found.keys())
            bodies = [self.completion_request(*question, attempt) for question in questions]
            replies = client.post_all(self.completion_path, bodies)
            for (prompt, wanted), reply in zip(questions, replies, strict=True):
                used, scores = self.read_completion(reply)
                if used != len(prompt):
                    raise MmarpError(
                        f"The server at {client.name} cut or changed a prompt of {len(prompt):,} "
                        "tokens. Raise its context size, or lower the experiment's context_tokens."
                    )
                for token in wanted:
                    if _FLOOR < scores.get(token, _FLOOR) <= 0:
                        found[prompt, token] = scores[token]
            if not (missing := set(reads) - found.keys()):
                return found
        text = self.tokenizer.tokenizer.decode([min(missing)[1]])
        raise MmarpError(
            f"The server at {client.name} gave no exact log-probability for the token {text!r}. "
            "It must report raw log-probabilities; vLLM must also support logprob_token_ids."
        )

    def _check_tokenizer(self, client: JsonClient) -> None:
        """Under another vocabulary our ids would be scored as other words, with no error."""
        texts = [_PROBE, self.tokenizer.render(_PROBE, "It is")]
        replies = client.post_all("/tokenize", [self.tokenize_request(text) for text in texts])
        ours, theirs = self.tokenizer.encode(texts), [reply["tokens"] for reply in replies]
        # Tokenizers differ harmlessly on the space after a control token, so a chat is compared
        # on its control tokens alone.
        controls = set(ours[1]) & self.tokenizer.tokenizer.added_tokens_decoder.keys()
        if ours[0] != theirs[0] or not controls <= set(theirs[1]):
            raise MmarpError(
                f"The server at {client.name} tokenises text differently from "
                f"{self._spec.model}. Set model to the one that the server runs."
            )
        self._is_checked = True


def _questions(reads: set[tuple[Tokens, int]]) -> list[tuple[Tokens, list[int]]]:
    """Prompts with the tokens wanted after them, sorted so that a server's prompt cache hits."""
    wanted: dict[Tokens, list[int]] = defaultdict(list)
    for prompt, token in sorted(reads):
        wanted[prompt].append(token)
    return [
        (prompt, tokens[part])
        for prompt, tokens in wanted.items()
        for part in even_slices(len(tokens), MOST_LOGPROBS)
    ]
