"""Generation on the ray back end's workers."""

from mmarp.generation import open_generator
from mmarp.generation.base import Generator, Message
from mmarp.scoring.backends.worker_pool import WorkerPool
from mmarp.scoring.planning.tree import even_slices
from mmarp.scoring.spec import ScorerSpec


class PoolGenerator(Generator):
    def __init__(self, spec: ScorerSpec) -> None:
        super().__init__()
        self._pool, self._workers = WorkerPool(spec, open_generator), spec.concurrency

    def _answer(self, messages: list[Message], max_new_tokens: int) -> list[str]:
        parts = even_slices(len(messages), len(messages) // self._workers + 1)
        jobs = [(messages[part], max_new_tokens) for part in parts]
        done = list(self._pool.spread(_answer_part, jobs, self.stop))
        answers = {message: answer for part, _ in done for message, answer in part}
        # Where workers differ, the answers count as the lowest precision's, which sorts first.
        self.precision = min((precision for _, precision in done), default=self.precision)
        return [answers[message] for message in messages]


def _answer_part(
    generator: Generator, job: tuple[list[Message], int]
) -> tuple[list[tuple[Message, str]], str]:
    return list(zip(job[0], generator.generate(*job), strict=True)), generator.precision
