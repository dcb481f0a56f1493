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

MOST_SMALL_PARTS = 32
# Merging stops at this size, so that one damaged file never costs much.
SMALL_PART_BYTES = 1 << 20


class PartStore:
    """Rows gain `stored_at`. A crash during compaction may repeat rows, but never loses one."""

    format_version = 1

    def __init__(self, root: Path, name: str, schema: pa.Schema) -> None:
        self.folder = root / name
        self.schema = schema.append(pa.field("stored_at", pa.timestamp("us")))
        self._parts: dict[Path, pa.Table] = {}
        self._lock = FileLock(self.folder / ".lock")
        _check_format(root / "format.json", self.format_version)

    def read(self) -> pa.Table:
        if not self.folder.exists():
            return self.schema.empty_table()
        with self._lock:
            return self._load(self._paths())

    def append(self, rows: pa.Table) -> None:
        if not rows.num_rows:
            return
        now = pa.scalar(datetime.now(UTC).replace(tzinfo=None), pa.timestamp("us"))
        rows = rows.append_column("stored_at", pa.repeat(now, rows.num_rows))
        self.folder.mkdir(parents=True, exist_ok=True)
        with self._lock:
            self._write(rows.select(self.schema.names).cast(self.schema))
            self._compact()

    def _paths(self) -> list[Path]:
        return sorted(self.folder.glob("*.parquet"))

    def _load(self, paths: list[Path]) -> pa.Table:
        self._parts = {path: self._parts.get(path) or self._read_part(path) for path in paths}
        return pa.concat_tables([self.schema.empty_table(), *self._parts.values()])

    def _read_part(self, path: Path) -> pa.Table:
        if content := _sound_content(path):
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


class MirroredStore(PartStore):
    """For rows that cannot be made again. Each part has a copy, and neither is ever merged."""

    format_version = 2

    def _paths(self) -> list[Path]:
        # Version 0.1.0 renamed a damaged part, and went on without it.
        kinds = ("*.parquet", "*.copy", "*.damaged")
        return sorted(
            {path.with_suffix(".parquet") for kind in kinds for path in self.folder.glob(kind)}
        )

    def _read_part(self, path: Path) -> pa.Table:
        twins = {twin: _sound_content(twin) for twin in (path, path.with_suffix(".copy"))}
        content = next(filter(None, twins.values()), None)
        if content is None:
            raise MmarpError(
                f"{path} is damaged, and has no sound copy. Restore it from a backup. Without one, "
                "save the record as last published (mmarp export issued_forecasts record.parquet), "
                f"then move the files named {path.stem}.* elsewhere to go on without their rows."
            )
        for twin in (twin for twin, found in twins.items() if found is None):
            if twin.exists() or twin == path:
                print(
                    f"Warning: {twin} was damaged, and is restored from its twin.", file=sys.stderr
                )
            write_atomically(twin, content)
        return pq.read_table(pa.BufferReader(content), schema=self.schema)

    def _write(self, rows: pa.Table) -> Path:
        path = super()._write(rows)
        write_atomically(path.with_suffix(".copy"), path.read_bytes())
        return path

    def _compact(self) -> None:
        pass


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


def _sound_content(path: Path) -> bytes | None:
    content = path.read_bytes() if path.exists() else b""
    return content if _checksum(content) == path.stem else None


def _check_format(path: Path, current: int) -> None:
    """Each format so far only adds to the one before, so an upgrade rewrites just this file."""
    try:
        version = int(json.loads(path.read_bytes())["version"]) if path.exists() else 0
    except ValueError, KeyError, TypeError:
        raise MmarpError(f"{path} is damaged. Delete that one file and build again.") from None
    if version > current:
        raise MmarpError(
            f"{path.parent} has format version {version}, and this mmarp reads up to version "
            f"{current}. Upgrade mmarp; nothing was changed."
        )
    if version < current:
        write_atomically(path, json.dumps({"version": current}).encode())
