"""Which model scores, and how."""

from dataclasses import dataclass

from mmarp.errors import MmarpError

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
DTYPES = ("auto", "float32", "bfloat16")
LOCAL_BACKENDS = ("torch", "ray")
SERVER_BACKENDS = ("vllm", "llamacpp")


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
