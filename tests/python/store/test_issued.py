"""format_1/ was written by commit 17736b6: a build of the demo, and 35 days that it merged."""

import shutil
from datetime import date
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from mmarp.errors import MmarpError
from mmarp.store.issued import SCHEMA, issue
from mmarp.store.record_places import find_record

FORMAT_1 = Path(__file__).with_name("format_1")
NOTHING = SCHEMA.empty_table()
DEMO = "demo-819e6236"


@pytest.fixture
def home(tmp_path):
    return shutil.copytree(FORMAT_1, tmp_path / "project/warehouse")


def in_order(table):
    return sorted(table.to_pylist(), key=str)


def largest_part(home):
    return max(home.glob("issued/long/*.parquet"), key=lambda part: part.stat().st_size)


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[100] ^= 1
    path.write_bytes(content)


def closes(price):
    return pa.table({"symbol": ["QVLN"], "price_date": [date(2025, 6, 30)], "close": [price]})


@pytest.mark.parametrize(("dataset", "rows"), [(DEMO, 18), ("long", 35)])
def test_format_1_opens_whole_and_its_parts_stay_as_they_are(home, dataset, rows):
    written = pq.read_table(FORMAT_1 / "issued" / dataset)
    record = issue(written.drop_columns("stored_at"), home, dataset)
    assert len(record) == rows
    assert in_order(record.select(written.column_names)) == in_order(written)
    for part in FORMAT_1.rglob("*.parquet"):
        assert (home / part.relative_to(FORMAT_1)).read_bytes() == part.read_bytes()


@pytest.mark.parametrize("harm", [flip_a_bit, Path.unlink])
@pytest.mark.parametrize("twin", [".parquet", ".copy"])
def test_a_damaged_part_is_restored(home, harm, twin):
    record, part = issue(NOTHING, home, "long"), largest_part(home).with_suffix(twin)
    sound = part.read_bytes()
    harm(part)
    assert in_order(issue(NOTHING, home, "long")) == in_order(record)
    assert part.read_bytes() == sound


@pytest.mark.parametrize("ending", [".parquet", ".damaged"])
def test_a_part_without_a_sound_copy_stops_every_build_until_it_is_restored(home, ending):
    part = largest_part(home)
    flip_a_bit(part)
    part.rename(part.with_suffix(ending))
    for _ in range(2):
        with pytest.raises(MmarpError, match=f"{part.name} is damaged"):
            issue(NOTHING, home, "long")
    shutil.copy(FORMAT_1 / "issued/long" / part.name, part)
    assert len(issue(NOTHING, home, "long")) == 35


def test_revisions_are_kept_apart_by_their_settings(tmp_path):
    row = pq.read_table(FORMAT_1 / "issued/long").drop_columns("stored_at").to_pylist()[0]
    live, trial = row | {"settings": "live"}, row | {"settings": "trial", "forecast_return": 1}
    builds = [live, trial, live, live | {"status": "window_open"}]
    sizes = [len(issue(pa.Table.from_pylist([one], SCHEMA), tmp_path, "new")) for one in builds]
    assert sizes == [1, 2, 2, 3]


def test_a_record_of_format_1_is_found_by_its_folders_name_and_its_prices(home, tmp_path):
    assert find_record(home, tmp_path / "other/demo", None, closes(5)) != DEMO
    assert find_record(home, tmp_path / "trial", None, closes(95.461)) != DEMO
    assert find_record(home, tmp_path / "moved/demo", None, closes(95.461)) == DEMO


def test_the_record_follows_a_copied_project_and_a_moved_dataset(home, tmp_path):
    data = tmp_path / "project/demo"
    data.mkdir()
    assert find_record(home, data, None, closes(95.461)) == DEMO
    assert find_record(home, tmp_path / "trial/demo", None, closes(95.461)) != DEMO
    copy = shutil.copytree(tmp_path / "project", tmp_path / "copy")
    assert find_record(copy / "warehouse", copy / "demo", None, closes(1)) == DEMO
    assert find_record(home, data.rename(tmp_path / "renamed"), None, closes(95.461)) == DEMO
