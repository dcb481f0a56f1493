"""Greedy text generation, for direct prompting and summaries. Only a local model imports torch."""

from mmarp.generation.base import Generator
from mmarp.scoring import ScorerSpec

__all__ = ["Generator", "load_generator", "open_generator"]


def load_generator(model: str, dtype: str = "auto", chat_url: str | None = None) -> Generator:
    """A generator for a hub name, a model folder or a PEFT adapter.

    With `chat_url`, the base URL of an OpenAI-compatible API, `model` is the name it serves.
    """
    if chat_url:
        from mmarp.generation.remote import ChatGenerator

        return ChatGenerator(model, chat_url)
    return open_generator(ScorerSpec(str(model), dtype))


def open_generator(spec: ScorerSpec) -> Generator:
    """The generator of any back end."""
    if spec.is_server:
        from mmarp.generation.served import ServerGenerator

        return ServerGenerator(spec)
    if spec.backend == "ray":
        from mmarp.generation.pooled import PoolGenerator

        return PoolGenerator(spec)
    from mmarp.generation.local import LocalGenerator

    return LocalGenerator(spec.model, spec.dtype)
