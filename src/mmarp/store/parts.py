"""An append-only table, kept as immutable Parquet parts that are named by their checksum."""

import hashlib
import json
import sys
from datetime import UTC, datetime
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock

from mmarp.errors import MmarpError
from mmarp.files import UNFINISHED, write_atomically

FORMAT_VERSION = 1
MOST_SMALL_PARTS = 32
# Merging stops at this size, so that one damaged file never costs much.
SMALL_PART_BYTES = 1 << 20


class PartStore:
    """Rows gain `stored_at`. A crash during compaction may repeat rows, but never loses one."""

    def __init__(self, root: Path, name: str, schema: pa.Schema) -> None:
        self.folder = root / name
        self.schema = schema.append(pa.field("stored_at", pa.timestamp("us")))
        self._parts: dict[Path, pa.Table] = {}
        self._lock = FileLock(self.folder / ".lock")
        _check_format(root / "format.json")

    def read(self) -> pa.Table:
        if not self.folder.exists():
            return self.schema.empty_table()
        with self._lock:
            return self._load(self._paths())

    def append(self, rows: pa.Table) -> None:
        now = pa.scalar(datetime.now(UTC).replace(tzinfo=None), pa.timestamp("us"))
        rows = rows.append_column("stored_at", pa.repeat(now, rows.num_rows))
        self.folder.mkdir(exist_ok=True)
        with self._lock:
            self._write(rows.select(self.schema.names).cast(self.schema))
            self._compact()

    def _paths(self) -> list[Path]:
        return sorted(self.folder.glob("*.parquet"))

    def _load(self, paths: list[Path]) -> pa.Table:
        self._parts = {path: self._parts.get(path) or self._read_part(path) for path in paths}
        return pa.concat_tables([self.schema.empty_table(), *self._parts.values()])

    def _read_part(self, path: Path) -> pa.Table:
        content = path.read_bytes()
        if _checksum(content) == path.stem:
            return pq.read_table(pa.BufferReader(content), schema=self.schema)
        kept = path.rename(path.with_suffix(".damaged"))
        print(f"Warning: a stored part is damaged, and was set aside as {kept}", file=sys.stderr)
        return self.schema.empty_table()

    def _write(self, rows: pa.Table) -> Path:
        sink = pa.BufferOutputStream()
        pq.write_table(rows, sink, compression="zstd")
        content = sink.getvalue().to_pybytes()
        path = self.folder / f"{_checksum(content)}.parquet"
        write_atomically(path, content)
        return path

    def _compact(self) -> None:
        small = [path for path in self._paths() if path.stat().st_size < SMALL_PART_BYTES]
        if len(small) > MOST_SMALL_PARTS:
            merged = self._write(self._load(small).combine_chunks())
            for path in {*small, *self.folder.glob(f"*{UNFINISHED}")} - {merged}:
                path.unlink(missing_ok=True)


class StoresByPrecision:
    """One model's results, in a folder for each precision, read as one table."""

    def __init__(self, root: Path, names: dict[str, str], schema: pa.Schema) -> None:
        self._stores = {each: PartStore(root, name, schema) for each, name in names.items()}

    def read(self) -> pa.Table:
        return pa.concat_tables([store.read() for store in self._stores.values()])

    def append(self, precision: str, rows: pa.Table) -> None:
        self._stores[precision].append(rows)


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def _check_format(path: Path) -> None:
    if not path.exists():
        write_atomically(path, json.dumps({"version": FORMAT_VERSION}).encode())
    try:
        version = json.loads(path.read_bytes())["version"]
    except (ValueError, KeyError, TypeError):
        raise MmarpError(f"{path} is damaged. Delete that one file and build again.") from None
    if version != FORMAT_VERSION:
        raise MmarpError(
            f"{path.parent} has format version {version}, and this mmarp reads version "
            f"{FORMAT_VERSION}. Upgrade mmarp; nothing was changed."
        )
