import bz2
import gzip
import lzma
import subprocess
import sys
import zipfile
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

CSV = b"date,text\n2024-01-16,a\n"
MB = 1 << 20


def test_packed_files_and_archives(folder):
    folder.write("news/1.json.xz", lzma.compress(b'[{"date": "2024-01-16", "title": "a"}]'))
    folder.write("news/b.csv.bz2", bz2.compress(CSV))
    with zipfile.ZipFile(folder.file("news/c.zip"), "w") as archive:
        for name in ("BOLT.csv", "__MACOSX/._BOLT.csv", "README.md"):
            archive.writestr(name, CSV)
    for name in ("c.zip.sha256", "SHA256SUMS", "b.csv.md5"):
        folder.write(f"news/{name}", "0123  c.zip\n")
    assert folder.rows("texts", "source_file", "symbol", "text") == [
        ("news/1.json.xz", None, "a"),
        ("news/b.csv.bz2", None, "a"),
        ("news/c.zip/BOLT.csv", "BOLT", "a"),
    ]


@pytest.mark.parametrize("name", ["a.7z", "a.tar.gz", "a.rar"])
def test_another_archive_must_be_unpacked(folder, name):
    folder.write(f"news/{name}", b"\0")
    assert "Unpack it" in folder.error("texts")


def test_small_files_read_together_keep_their_own_lines_orders_and_marks(folder):
    folder.write("prices/A.csv", "date;close\n13/01/2024;1,5\n01/02/2024;1.234")
    folder.write("prices/NA.csv", 'date;close\n01/13/2024;"1.5\n"\n\n01/02/2024;1.234\n')
    assert folder.rows("prices", "symbol", "source_line", "price_date", "close") == [
        ("A", 2, "2024-01-13", 1.5),
        ("A", 3, "2024-02-01", 1234),
        ("NA", 2, "2024-01-13", 1.5),
        ("NA", 5, "2024-01-02", 1.234),
    ]
    folder.write("prices/T.csv", "date;close\n01/02/2024;1\n")
    assert folder.error("prices").startswith("prices/T.csv, line 2: the date")


@pytest.mark.parametrize("target", ["..", "loop"])
def test_a_loop_of_links_is_named(folder, target):
    folder.file("news/deep/loop").symlink_to(target)
    assert folder.error("texts").startswith("news/deep/loop")


def gigabyte(start, repeated):
    """Gzip members may follow each other, which makes this quick to write."""
    return gzip.compress(start) + gzip.compress(repeated * (MB // len(repeated))) * 1024


def repetitive_parquet():
    sink = pa.BufferOutputStream()
    table = pa.table(
        {
            "date": ["2024-01-16"] * 2000,
            "text": pa.DictionaryArray.from_arrays([0] * 2000, ["a" * 2 * MB]),
        }
    )
    pq.write_table(table, sink, compression="zstd", store_schema=False)
    return sink.getvalue().to_pybytes()


OVERSIZED = {
    "cell.csv": lambda: CSV + b"2024-01-16," + b"a" * 20 * MB,
    "quoted.csv": lambda: CSV + b'2024-01-16,"' + b"a b\n" * 12 * MB + b'"',
    "wide.csv": lambda: b"date,text" + b",a" * MB,
    "tags.csv": lambda: (
        b"date,text,symbol\n2024-01-16,a," + b" ".join(b"X%d" % n for n in range(3000))
    ),
    "keys.jsonl": lambda: b"".join(
        b'{"date": "2024-01-16", "text": "a", "%d": 1}\n' % n for n in range(9000)
    ),
    "line.csv.gz": lambda: gigabyte(CSV, b"a"),
    "rows.csv.gz": lambda: gigabyte(CSV, b"2024-01-16,aaaa\n"),
    "line.jsonl.gz": lambda: gigabyte(b'{"date": "2024-01-16", "text": "a"}\n', b"a"),
    "text.json.gz": lambda: gigabyte(b'[{"text": "', b"a"),
    "objects.json": lambda: b"[" + b"{}," * 4_000_000 + b"{}]",
    "deep.json": lambda: b"[" * 5000 + b"]" * 5000,
    "deepish.json": lambda: b'{"a":' * 150 + b"1" + b"}" * 150,
    "cells.parquet": repetitive_parquet,
}


@pytest.mark.parametrize("name", OVERSIZED)
def test_input_past_a_limit_is_refused_by_name_within_two_gigabytes(folder, name):
    folder.write(f"news/{name}", OVERSIZED[name]())
    script = (
        "import sys, pathlib, resource, conftest;"
        "resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30));"
        "print(conftest.Folder(pathlib.Path(sys.argv[1])).error('texts'))"
    )
    command = [sys.executable, "-c", script, folder.path]
    printed = subprocess.check_output(command, cwd=Path(__file__).parent, text=True)
    assert printed.startswith(f"news/{name}")
    assert "the limit" in printed
