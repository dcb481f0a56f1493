"""Which model scores, and how."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from mmarp.errors import MmarpError

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
DTYPES = ("auto", "float32", "bfloat16", "int8")
LOCAL_BACKENDS = ("torch", "ray")
SERVER_BACKENDS = ("vllm", "sglang", "llamacpp")
# Two precisions that are no dtype: int8 on a model that failed its check, and a server's.
COARSE_INT8, SERVED = "coarse int8", "the server's precision"


@dataclass(frozen=True)
class ScorerSpec:
    """Checked settings. With a server, `model` supplies only the tokenizer and chat template."""

    model: str = DEFAULT_MODEL
    dtype: str = "auto"
    backend: str = "torch"
    server_url: str | None = None
    server_identity: str | None = None
    concurrency: int = 2

    def __post_init__(self) -> None:
        for name, allowed in (("dtype", DTYPES), ("backend", LOCAL_BACKENDS + SERVER_BACKENDS)):
            if getattr(self, name) not in allowed:
                raise MmarpError(
                    f"{name} is {getattr(self, name)!r}; use one of {', '.join(allowed)}."
                )
        if self.concurrency < 1:
            raise MmarpError(f"concurrency is {self.concurrency}; use 1 or more.")
        if self.is_server and not (self.server_url and self.server_identity):
            raise MmarpError(
                f"The {self.backend} back end needs server_url and server_identity. The identity "
                "is your name for the served weights and their precision: stored scores are "
                "filed under it, so change it whenever they change."
            )

    @property
    def is_server(self) -> bool:
        return self.backend in SERVER_BACKENDS

    @property
    def serving_precisions(self) -> tuple[str, ...]:
        """Those whose stored results count. For `auto`, all that it could pick on some machine."""
        if self.is_server:
            return (SERVED,)
        several = {"auto": ("float32", "bfloat16", "int8"), "int8": ("int8", COARSE_INT8)}
        return several.get(self.dtype, (self.dtype,))

    @property
    def for_generation(self) -> ScorerSpec:
        """Text is written in a float type only."""
        return replace(self, dtype="auto") if self.dtype == "int8" else self


def check_one_model_a_server(specs: Iterable[ScorerSpec]) -> None:
    """llama.cpp's server cannot say which of two models of one shape it runs."""
    if len(models := sorted({spec.model for spec in specs if spec.backend == "llamacpp"})) > 1:
        raise MmarpError(
            f"The experiments use {' and '.join(models)}, and a llama.cpp server runs one model. "
            "Build them one at a time, each with its own server and server_identity."
        )
