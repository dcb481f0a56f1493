"""DuckDB files, as the whole dataset or inside a folder."""

import gzip
import subprocess
import sys

import duckdb
import pytest

from mmarp.errors import MmarpError
from mmarp.preflight.file_groups import file_groups

ASSETS = "select 'T' as symbol, 'stock' as asset_class, 'XNYS' as calendar"
PRICES = "select 'T' as symbol, date '2024-01-02' as date, {} as close"
TEXTS = "select 'T' as symbol, date '2024-01-02' as date, 'Up' as text"
UNZONED = "select 'T' as symbol, timestamp '2024-01-02 09:30' as date, 'Up' as text"


def save(path, tables, form="table"):
    with duckdb.connect(path) as connection:
        connection.execute("create schema if not exists raw; create schema if not exists old")
        for name, sql in tables.items():
            connection.execute(f"create {form} {name} as {sql}")


@pytest.fixture
def folder(folder):
    """DuckDB cannot write under a path with a question mark."""
    folder.path = folder.place = folder.path.rename(str(folder.path).removesuffix("?"))
    return folder


@pytest.fixture
def database(folder):
    """Makes the dataset a DuckDB file, in a folder that holds another dataset."""
    folder.write("tweets/T.csv", "date,text\n2024-01-02,Of the folder\n")
    folder.place = folder.file("market.duckdb")
    save(folder.place, {"assets": ASSETS})
    return folder.place


def test_a_file_is_a_whole_dataset(folder, database):
    save(database, {"raw.Prices": PRICES.format(5), "raw.news": "select 1", "other": "select 1"})
    fixes = "select symbol, date, 2 as factor from raw.prices"
    views = {"news": TEXTS, "scenarios": TEXTS, "signals": "from raw.prices", "price_fixes": fixes}
    save(database, views, "view")
    before = database.read_bytes()
    for kind in ("assets", "prices", "texts", "signals", "price_fixes", "scenarios"):
        name = f"market.duckdb/{kind.replace('texts', 'news')}"
        assert folder.rows(kind, "symbol", "source_file", "source_line") == [("T", name, 1)]
    assert database.read_bytes() == before


def test_its_sources_yml_lies_beside_it(folder, database):
    save(database, {"news": UNZONED})
    folder.write("sources.yml", "  tweets/*.csv: {timezone: UTC}\n")
    assert "in the DuckDB file's folder" in folder.error("texts")
    folder.answer("texts", "New_York")
    assert folder.rows("texts", "published_at") == [("2024-01-02 14:30:00",)]
    for key in ("news", "market.duckdb/tweets"):
        folder.write("sources.yml", f"{key}: {{timezone: UTC}}")
        assert "name (market.duckdb/assets, market.duckdb/news)" in folder.error("texts")


def test_a_part_may_have_another_name_or_several_schemas(folder, database):
    save(database, {"bars": PRICES.format(5), "raw.news": TEXTS, "old.news": "select 1"})
    folder.write("sources.yml", folder.error("prices").splitlines()[1].replace("TABLE", "bars"))
    assert folder.rows("prices", "close") == [(5,)]
    folder.write("sources.yml", "")
    folder.answer("texts", "raw.news")
    assert folder.rows("texts", "text") == [("Up",)]


def test_the_plan_shows_each_table(folder, database):
    save(database, {"prices": PRICES.format(5), "news": TEXTS, "tweets": TEXTS})
    with duckdb.connect() as connection:
        connection.execute("create schema internal")
        for kind in ("prices", "texts", "signals"):
            connection.from_arrow(folder.table(kind)).create(f"internal.raw_{kind}")
        groups = [(group.first_file, group.files) for group in file_groups(connection)]
    assert groups == [(f"market.duckdb/{name}", 1) for name in ("news", "prices", "tweets")]


def test_another_file_is_no_dataset(folder):
    folder.place = folder.file("assets.csv")
    assert "cannot be opened as a DuckDB file" in folder.error("assets")


@pytest.mark.parametrize(
    "tables",
    [
        {'raw."a.""b"': PRICES.format(5)},
        {"prices": PRICES.format(5), "raw.prices": PRICES.format(6)},
        {"raw.PRICES": PRICES.format(5), "other": PRICES.format(6)},
    ],
)
def test_in_a_folder_the_only_table_is_read_or_the_one_named_like_it(folder, tables):
    save(folder.file("prices/2024/feed.duckdb"), tables)
    assert folder.rows("prices", "close", "source_file") == [(5, "prices/2024/feed.duckdb")]


def test_a_schema_may_be_named_like_its_file(folder):
    save(folder.file("prices/a.duckdb"), {"raw.bars": PRICES.format(5)})
    folder.file("prices/a.duckdb").rename(folder.file("prices/raw.duckdb"))
    assert folder.rows("prices", "close") == [(5,)]


def test_several_tables_are_a_question(folder):
    save(folder.file("prices/a.ddb"), {"bars": PRICES.format(5), "raw.bars": PRICES.format(6)})
    folder.answer("prices", "raw.bars")
    assert folder.rows("prices", "close") == [(6,)]
    folder.write("sources.yml", "prices: {table: bar}")
    assert "lacks the table 'bar' of sources.yml. Did you mean bars?" in folder.error("prices")


def test_its_path_gives_a_symbol_and_its_log_is_read_with_it(folder):
    path = folder.file("prices/acme.duckdb")
    with duckdb.connect(path) as connection:
        connection.execute("pragma disable_checkpoint_on_shutdown")
        connection.execute(f"create table bars as select date, close from ({PRICES.format(5)})")
    assert len(list(path.parent.iterdir())) == 2
    assert folder.rows("prices", "symbol", "close") == [("ACME", 5)]


def test_unusable_files_can_be_left_out(folder):
    save(folder.file("news/a.duckdb"), {})
    folder.write("news/b.duckdb", "something else")
    folder.write("news/c.duckdb.gz", gzip.compress(b""))
    save(folder.file("news/d.duckdb"), {"raw.gone": TEXTS})
    save(folder.file("news/d.duckdb"), {"news": "from raw.gone"}, "view")
    with duckdb.connect(folder.file("news/d.duckdb")) as connection:
        connection.execute("drop table raw.gone")
    for cause in ("holds no table", "not a valid DuckDB", "must be unpacked", "gone"):
        assert cause in folder.error("texts")
        folder.answer("texts", "skip")
    assert len(folder.table("texts")) == 0


@pytest.mark.parametrize("is_dataset", [True, False])
def test_a_file_that_is_being_written_is_named(folder, is_dataset):
    path = folder.file("prices/a.duckdb")
    save(path, {"assets": ASSETS, "prices": PRICES.format(5)})
    folder.place = path if is_dataset else folder.place
    script = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, path], **pipes) as writer:
        writer.stdout.readline()
        assert "a.duckdb is open for writing" in folder.error("prices")
        writer.communicate(b"\n")
    with duckdb.connect(path):
        assert "a.duckdb is open in this program" in folder.error("prices")
    assert folder.rows("prices", "close") == [(5,)]


def test_a_question_leaves_the_file_closed(folder, database):
    save(database, {"news": UNZONED})
    with pytest.raises(MmarpError) as held:
        folder.table("texts")
    save(database, {"prices": PRICES.format(5)})
    assert "time zone" in str(held.value)
    assert folder.rows("prices", "close") == [(5,)]
