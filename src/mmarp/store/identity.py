"""Names a model by all that decides its output, and by nothing else."""

import hashlib
import json
from pathlib import Path

from mmarp.files import write_atomically
from mmarp.scoring.model_files import deciding_files
from mmarp.scoring.precision import resolve_dtype
from mmarp.scoring.spec import ScorerSpec


def scorer_identity(spec: ScorerSpec, home: Path) -> str:
    """The same for a copied folder or a moved server; different once a weight changes."""
    files = deciding_files(spec.model, with_weights=not spec.is_server)
    content = [(file.name, _file_digest(file, home / "cache" / "digests")) for file in files]
    if spec.is_server:
        return digest(spec.backend, spec.server_identity, content)
    # Ray's workers run the torch back end, so the two share their scores.
    return digest("torch", resolve_dtype(spec.dtype), content)


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def _file_digest(file: Path, memos: Path) -> str:
    """Remembered for as long as the file is untouched, as weights run to many gigabytes."""
    status = file.stat()
    memo = memos / digest(
        str(file.resolve()), status.st_size, status.st_mtime_ns, status.st_ctime_ns
    )
    if memo.exists() and len(remembered := memo.read_bytes()) == hashlib.sha256().digest_size:
        return remembered.hex()
    with file.open("rb") as content:
        checksum = hashlib.file_digest(content, "sha256").digest()
    write_atomically(memo, checksum)
    return checksum.hex()
