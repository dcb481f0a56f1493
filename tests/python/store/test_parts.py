import json
import subprocess
import sys
from pathlib import Path

import pyarrow as pa
import pytest

from mmarp.errors import MmarpError
from mmarp.store.parts import MOST_SMALL_PARTS, PartStore

SCHEMA = pa.schema({"number": pa.int64()})
WRITER = """
import sys, pathlib, pyarrow as pa
from mmarp.store.parts import PartStore
store = PartStore(pathlib.Path(sys.argv[1]), "numbers", pa.schema({"number": pa.int64()}))
for number in range(int(sys.argv[2]), int(sys.argv[3])):
    store.append(pa.table({"number": [number]}))
    print(number, flush=True)
"""


def open_store(root):
    return PartStore(root, "numbers", SCHEMA)


def numbers(root):
    return sorted(open_store(root).read()["number"].to_pylist())


def writer(root, first, last):
    command = [sys.executable, "-c", WRITER, root, str(first), str(last)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def test_two_writers_lose_nothing_while_parts_are_compacted(tmp_path):
    for process in [writer(tmp_path, 0, 100), writer(tmp_path, 100, 200)]:
        process.communicate()
    assert numbers(tmp_path) == list(range(200))
    assert len(list(tmp_path.glob("numbers/*.parquet"))) <= MOST_SMALL_PARTS


@pytest.mark.parametrize("written", [5, MOST_SMALL_PARTS, 2 * MOST_SMALL_PARTS])
def test_a_killed_writer_loses_nothing_that_it_finished(tmp_path, written):
    with writer(tmp_path, 0, 10_000) as process:
        finished = {int(process.stdout.readline()) for _ in range(written)}
        process.kill()
    open_store(tmp_path).append(pa.table({"number": [-1]}))
    assert finished | {-1} <= set(numbers(tmp_path))


def test_one_flipped_bit_sets_only_its_part_aside(tmp_path, capsys):
    open_store(tmp_path).append(pa.table({"number": [1]}))
    [part] = tmp_path.glob("numbers/*.parquet")
    open_store(tmp_path).append(pa.table({"number": [2]}))
    content = bytearray(part.read_bytes())
    content[30] ^= 1
    part.write_bytes(content)
    assert numbers(tmp_path) == [2]
    assert part.with_suffix(".damaged").name in capsys.readouterr().err


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_a_clear_error_and_leaves_no_part(tmp_path, monkeypatch):
    store = open_store(tmp_path)
    store.append(pa.table({"number": [1]}))
    monkeypatch.setattr("uuid.uuid4", lambda: type("Fixed", (), {"hex": "next"}))
    (store.folder / "next.unfinished").symlink_to("/dev/full")
    with pytest.raises(MmarpError, match="No space left"):
        store.append(pa.table({"number": [2]}))
    assert numbers(tmp_path) == [1]
    assert not list(store.folder.glob("*.unfinished"))


def test_a_newer_format_is_refused(tmp_path):
    (tmp_path / "format.json").write_text(json.dumps({"version": 2}))
    with pytest.raises(MmarpError, match="format version 2"):
        open_store(tmp_path)
