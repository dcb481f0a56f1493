"""Finds a model's files, asking the hub only when they are not on this machine."""

import json
from contextlib import suppress
from pathlib import Path

from mmarp.errors import MmarpError

ADAPTER_CONFIG = "adapter_config.json"
_SETTINGS = (
    "config.json",
    ADAPTER_CONFIG,
    "tokenizer_config.json",
    "special_tokens_map.json",
    "added_tokens.json",
    "chat_template.*",
)
# Alternatives, best first: transformers reads the first that is present.
_VOCABULARIES = (("tokenizer.json",), ("*.model", "vocab.*", "merges.txt", "tekken.json"))
_WEIGHTS = (
    ("model*.safetensors", "adapter_model.safetensors"),
    ("pytorch_model*.bin", "adapter_model.bin"),
)
_SMALL_FILES = [*_SETTINGS, *_VOCABULARIES[0], *_VOCABULARIES[1], "*.index.json", "generation_*"]

# The commit to use for a hub name. A Ray worker is given those of the machine that runs the build.
pinned_revisions: dict[str, str] = {}


def model_folder(model: str, *, with_weights: bool = True) -> Path:
    """The folder of a local or hub model, downloaded if need be."""
    if (folder := Path(model).expanduser()).is_dir():
        if not _is_complete(folder, with_weights):
            raise MmarpError(f"The model folder {model} lacks its config.json or its weights.")
        return folder

    from huggingface_hub import snapshot_download

    downloads = [[*_SMALL_FILES, *files] for files in _WEIGHTS] if with_weights else [_SMALL_FILES]
    try:
        for is_offline in (True, False):
            if with_weights and not is_offline:
                _check_quantisation(model)
            for patterns in downloads:
                with suppress(*([OSError] if is_offline else [])):
                    folder = Path(
                        snapshot_download(
                            model,
                            revision=pinned_revisions.get(model),
                            allow_patterns=patterns,
                            local_files_only=is_offline,
                        )
                    )
                    if _is_complete(folder, with_weights):
                        return folder
    except (OSError, ValueError) as error:
        raise MmarpError(
            f"The model {model!r} is not a folder, and Hugging Face did not supply it: "
            + " ".join(str(error).split())[:300]
        ) from None
    raise MmarpError(f"The model {model!r} has no weights that transformers can load.")


def hub_revisions(model: str) -> dict[str, str]:
    """The commits that this machine uses for the model and for its base, if from the hub."""
    folder = model_folder(model, with_weights=False)
    own = {} if Path(model).expanduser().is_dir() else {model: folder.name}
    return own | (hub_revisions(base) if (base := base_model(folder)) else {})


def _check_quantisation(model: str) -> None:
    """A quantised checkpoint may need a library that is not here: say so before its download."""
    config = model_folder(model, with_weights=False) / "config.json"
    if config.exists() and (method := json.loads(config.read_bytes()).get("quantization_config")):
        from transformers.quantizers import AutoHfQuantizer

        try:
            AutoHfQuantizer.from_config(method).validate_environment(device_map=None)
        except (ImportError, RuntimeError, ValueError) as error:
            raise MmarpError(f"{model} is quantised, and cannot run here: {error}") from None


def base_model(folder: Path) -> str | None:
    """The model that a PEFT adapter modifies; None for a whole model."""
    if not (folder / ADAPTER_CONFIG).exists():
        return None
    return str(json.loads((folder / ADAPTER_CONFIG).read_bytes())["base_model_name_or_path"])


def tokenizer_folder(model: str) -> Path:
    """An adapter without a tokenizer of its own uses its base model's."""
    folder = model_folder(model, with_weights=False)
    base = base_model(folder)
    return tokenizer_folder(base) if base and not _first_present(folder, _VOCABULARIES) else folder


def deciding_files(model: str, *, with_weights: bool = True) -> list[Path]:
    """Every file whose content can change a score, the base model's included."""
    folder = model_folder(model, with_weights=with_weights)
    files = _first_present(folder, (_SETTINGS,)) + _first_present(folder, _VOCABULARIES)
    if with_weights:
        files += _first_present(folder, _WEIGHTS)
    if base := base_model(folder):
        files += deciding_files(base, with_weights=with_weights)
    return files


def _first_present(folder: Path, alternatives: tuple[tuple[str, ...], ...]) -> list[Path]:
    for patterns in alternatives:
        if files := sorted(file for pattern in patterns for file in folder.glob(pattern)):
            return files
    return []


def _is_complete(folder: Path, with_weights: bool) -> bool:
    if not ((folder / "config.json").exists() or base_model(folder)):
        return False
    if not with_weights:
        return True
    weights = _first_present(folder, _WEIGHTS)
    # A shard's name ends in the number of shards, as in model-00001-of-00003.
    return bool(weights) and all(
        len(weights) >= int(file.stem.rpartition("-of-")[2])
        for file in weights
        if "-of-" in file.stem
    )
