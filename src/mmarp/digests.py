"""Short names for contents."""

import hashlib
import json
from pathlib import Path


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def file_stamp(file: Path) -> str:
    """The same for as long as the file is untouched. Weights are too large to read for that."""
    status = file.stat()
    return digest(str(file.resolve()), status.st_size, status.st_mtime_ns, status.st_ctime_ns)
