"""Names a model by all that decides its output, and by nothing else."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from mmarp.digests import digest, file_stamp
from mmarp.files import write_atomically
from mmarp.scoring.loading.model_files import deciding_files
from mmarp.scoring.planning.chat import THINKING_SWITCH
from mmarp.scoring.planning.tokens import PromptTokenizer
from mmarp.scoring.spec import ScorerSpec

# Version 0.1.0 rounded these families' attention scores in bfloat16. What it stored keeps the
# plain name, and so is not found.
_ONCE_ROUNDED = ("llama", "mistral", "qwen2", "qwen3", "gemma2")


def score_identities(spec: ScorerSpec, home: Path) -> dict[str, str]:
    """The folder of each precision whose scores serve `spec`.

    The same for a copied model or a moved server; different once a weight changes.
    """
    files, description = _described(spec, home)
    identities = {each: _identity(spec, each, description) for each in spec.serving_precisions}
    if "bfloat16" in identities and _model_type(files) in _ONCE_ROUNDED:
        identities["bfloat16"] = digest(identities["bfloat16"], "float32 attention scores")
    return identities


def answer_identities(spec: ScorerSpec, home: Path) -> dict[str, str]:
    _, description = _described(spec, home)
    precisions = spec.for_generation.serving_precisions
    return {each: f"answers-{_identity(spec, each, description)}" for each in precisions}


def _identity(spec: ScorerSpec, precision: str, description: list[object]) -> str:
    # Ray's workers run the torch back end, so the two share their scores.
    engine = (spec.backend, spec.server_identity) if spec.is_server else ("torch", precision)
    return digest(*engine, *description)


def _described(spec: ScorerSpec, home: Path) -> tuple[list[Path], list[object]]:
    """The model's files, and their checksums with any change that we make to its chat format."""
    files, memos = deciding_files(spec.model, with_weights=not spec.is_server), home / "cache"
    content = [
        (file.name, _remembered(memos / "checksums" / file_stamp(file), _checksum, file))
        for file in files
    ]
    templates = (file for file in files if file.stem in ("chat_template", "tokenizer_config"))
    if not any(THINKING_SWITCH.encode() in file.read_bytes() for file in templates):
        return files, [content]
    # Rendering imports torch, which a build with nothing new should not wait for.
    frame = _remembered(memos / "frames" / digest(content), _changed_frame, spec.model)
    return files, [content, frame] if frame else [content]


def _remembered(memo: Path, compute: Callable[..., str], *arguments: object) -> str:
    """A memo ends in its own digest, so that a damaged one is computed again."""
    value, _, seal = (memo.read_text("latin-1") if memo.exists() else "").partition(" ")
    if seal != digest(value):
        value = compute(*arguments)
        write_atomically(memo, f"{value} {digest(value)}".encode())
    return value


def _checksum(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def _changed_frame(model: str) -> str:
    chat = PromptTokenizer(model).chat
    return "" if chat.frame == chat.default_frame else digest(*chat.frame)


def _model_type(files: list[Path]) -> str | None:
    """Of an adapter, its base model's."""
    config = [file for file in files if file.name == "config.json"][-1]
    with suppress(ValueError):
        return json.loads(config.read_bytes()).get("model_type")
    return None
