"""The interface that local and remote generators share."""

import threading
from collections.abc import Sequence

from mmarp.errors import MmarpError
from mmarp.scoring.planning.tokens import PromptTokenizer
from mmarp.scoring.spec import SERVED

# The user's text, and the start of the assistant's reply, which may be empty.
Message = tuple[str, str]


class Generator:
    """Greedy replies. Setting `stop` ends a call within seconds, with an MmarpError."""

    # What the last call's answers are filed under.
    precision = SERVED

    def __init__(self) -> None:
        self.stop = threading.Event()

    def generate(self, messages: Sequence[Message], max_new_tokens: int) -> list[str]:
        """What follows the start of each reply, in order. A repeated message is answered once."""
        if max_new_tokens < 1:
            raise MmarpError(f"max_new_tokens is {max_new_tokens}; use 1 or more.")
        distinct = sorted({(text, reply) for text, reply in messages})
        answers = dict(zip(distinct, self._answer(distinct, max_new_tokens), strict=True))
        return [answers[text, reply] for text, reply in messages]

    def _answer(self, messages: list[Message], max_new_tokens: int) -> list[str]:
        raise NotImplementedError


def encoded(
    tokenizer: PromptTokenizer, messages: list[Message], max_new_tokens: int
) -> list[list[int]]:
    prompts = tokenizer.encode([tokenizer.render(*message) for message in messages])
    if (longest := max(map(len, prompts), default=0) + max_new_tokens) > tokenizer.max_tokens:
        raise MmarpError(
            f"A prompt is too long: {longest:,} tokens with its reply, and the model takes "
            f"{tokenizer.max_tokens:,}. Lower the experiment's context_tokens."
        )
    return prompts
