"""Scoring through a model server. A score is exact, or it is an error."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np

from mmarp.errors import MmarpError
from mmarp.http import JsonClient
from mmarp.scoring.backends.servers import MOST_LOGPROBS, Server
from mmarp.scoring.base import Scorer
from mmarp.scoring.planning.tokens import Continuation, Tokens
from mmarp.scoring.planning.tree import even_slices
from mmarp.scoring.spec import SERVED

# Where a probability underflows, vLLM sends this number and llama.cpp a lower one.
_FLOOR = -9999.0
# Above 8, bfloat16 logits are multiples of this.
_BFLOAT16_STEP = 1 / 16

# A prompt, and a token after it.
Read = tuple[Tokens, int]


class ServerScorer(Scorer):
    precision = SERVED

    def __init__(self, server: Server) -> None:
        super().__init__(server.tokenizer)
        self._server = server

    @property
    def setup(self) -> str:
        return f"{self._server.spec.backend} server, {self._server.spec.server_identity}"

    def score_tokens(self, continuations: Sequence[Continuation]) -> np.ndarray:
        reads = [
            (tuple(tokens[:place]), tokens[place])
            for tokens, length in continuations
            for place in range(-length, 0)
        ]
        with self._server.connected(self.stop) as client:
            found = self._look_up(client, set(reads))
        if self._server.head_flag and _is_stepped(found):
            raise MmarpError(
                f"The server at {client.name} rounds its logits to bfloat16, which puts steps in "
                f"a curve. Start it with {self._server.head_flag}."
            )
        starts = [0, *accumulate(each.option_length for each in continuations[:-1])]
        return np.add.reduceat([found[read] for read in reads], starts)

    def _look_up(self, client: JsonClient, reads: set[Read]) -> dict[Read, float]:
        server = self._server
        found: dict[Read, float] = {}
        for attempt in server.attempts():
            questions = list(self._questions(reads - found.keys()))
            bodies = [server.score_request(*question, attempt) for question in questions]
            replies = client.post_all(server.score_path, bodies)
            for (prompts, wanted), reply in zip(questions, replies, strict=True):
                used, listed = server.read_scores(reply, wanted)
                if used not in (None, sum(map(len, prompts))):
                    raise MmarpError(
                        f"The server at {client.name} cut or changed a prompt of up to "
                        f"{max(map(len, prompts)):,} tokens. Raise its context size, or lower the "
                        "experiment's context_tokens."
                    )
                found |= {
                    (prompt, token): scores[token]
                    for prompt, scores in zip(prompts, listed, strict=True)
                    for token in wanted
                    if _FLOOR < scores.get(token, _FLOOR) <= 0
                }
            if not (missing := reads - found.keys()):
                return found
        text = self.tokenizer.tokenizer.decode([min(missing)[1]])
        raise MmarpError(
            f"The server at {client.name} gave no exact log-probability for the token {text!r}. "
            "It must report raw log-probabilities; vLLM must also support logprob_token_ids."
        )

    def _questions(self, reads: set[Read]) -> Iterator[tuple[list[Tokens], Tokens]]:
        """Prompts that want the same tokens, sorted so that a server's prompt cache hits."""
        tokens_after: dict[Tokens, list[int]] = defaultdict(list)
        for prompt, token in sorted(reads):
            tokens_after[prompt].append(token)
        prompts_for: dict[Tokens, list[Tokens]] = defaultdict(list)
        for prompt, tokens in tokens_after.items():
            for part in even_slices(len(tokens), MOST_LOGPROBS):
                prompts_for[tuple(tokens[part])].append(prompt)
        yield from sorted(
            (prompts[part], wanted)
            for wanted, prompts in prompts_for.items()
            for part in even_slices(len(prompts), self._server.prompts_per_request)
        )


def _is_stepped(found: dict[Read, float]) -> bool:
    """Whether the log-odds between tokens after one prompt lie on bfloat16's grid."""
    firsts: dict[Tokens, float] = {}
    odds = np.array([score - firsts.setdefault(read[0], score) for read, score in found.items()])
    steps = odds[odds != 0] / _BFLOAT16_STEP
    return bool(
        np.isclose(steps, steps.round(), rtol=0, atol=1e-3).sum() >= max(6, 0.9 * len(steps))
    )
