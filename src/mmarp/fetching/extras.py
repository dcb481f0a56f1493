"""The libraries that only fetching needs."""

import importlib
from types import ModuleType

from mmarp.errors import MmarpError


def require(name: str) -> ModuleType:
    try:
        return importlib.import_module(name)
    except ImportError:
        raise MmarpError(f"Fetching needs the fetch extra. Run: pip install {name}") from None
