"""A table is read as a file of the same rows is."""

import duckdb
import pytest

from mmarp.errors import MmarpError
from mmarp.reading import Table, tables

SAMPLES = {
    "prices": """
        from (values ('acme', date '2024-01-02', 1.250, 7), ('NA', '2024-01-03', null, 8),
            (null, '2024-01-04', 2, 9), ('T', null, 3, null), ('ZZZ', '2024-01-05', 4, 1))
            as _(Ticker, Date, "Close/Last", volume)
    """,
    "news": """
        from (values (['T', 'A'], timestamptz '2024-01-02 10:10:00+01', 'S&amp;P', 'wire'),
            ([], '2024-01-03 00:00:00Z', 'General', null), (['T'], null, 'Undated', null),
            (['T'], '2024-01-04 10:10:00Z', ' ', null)) as _(tickers, created_at, title, source)
    """,
    "tweets": "select 7203 as symbol, date '2024-01-02' as date, 'Up' as text",
    "signals": """
        from (values ('T', timestamptz '2024-01-02 10:10:00Z', 0.1::float, true, 'buy'),
            ('A', '2024-01-03 10:10:00Z', 'inf', null, 'sell'), ('A', null, 1, false, 'buy'),
            ('T', '2024-01-04 10:10:00Z', null, null, null)) as _(symbol, known_at, x, beat, view)
    """,
    "assets": """
        from (values ('t', 'Stock', 'xnys', null, null, date '2020-03-02', 2.5),
            ('EURUSD', 'fx', null, 'Europe/Berlin', time '14:15', null, null))
            as _(ticker, class, calendar, timezone, close_time, ipo_date, cost_bps)
    """,
}
KINDS = {"news": "texts", "tweets": "texts"}
UNZONED = "select 'T' as symbol, timestamp '2024-01-02 09:30' as published_at, 'a' as text"


@pytest.fixture
def connection():
    with duckdb.connect() as connection:
        yield connection.execute("set TimeZone = 'Asia/Tokyo'")


@pytest.fixture
def give(folder, connection):
    def give(part, sql, name="main.mine"):
        folder.tables[part] = Table(name, connection.sql(sql))

    return give


@pytest.mark.parametrize("part", SAMPLES)
@pytest.mark.parametrize("form", ["csv", "parquet"])
def test_a_table_gives_the_rows_and_problems_of_a_file(folder, give, part, form):
    if part == "assets":
        folder.file("assets.csv").unlink()
    path = folder.file(f"assets.{form}" if part == "assets" else f"{part}/mine.{form}")
    with duckdb.connect() as writer:
        writer.execute("set TimeZone = 'UTC'")
        getattr(writer.sql(SAMPLES[part]), f"write_{form}")(str(path))
    expected = folder.table(KINDS.get(part, part)).to_pylist()
    for row in expected:
        row.update(source_file="main.mine", source_line=row["source_line"] - (form == "csv"))
    give(part, SAMPLES[part])
    found = folder.table(KINDS.get(part, part)).to_pylist()
    assert found == expected != []


def test_a_table_replaces_only_its_own_part(folder, give):
    folder.write("news/broken.pdf", "?")
    folder.write("tweets/T.csv", "date,text\n2024-01-02,From a file\n")
    give("news", "select date '2024-01-02' as date, 'From a table' as text")
    assert folder.rows("texts", "kind", "source_file", "text") == [
        ("news", "main.mine", "From a table"),
        ("tweet", "tweets/T.csv", "From a file"),
    ]


@pytest.mark.parametrize("part", ["prices", "news", "signals"])
def test_files_are_read_against_a_table_of_assets(folder, give, part):
    give("assets", "select 'NEW' as symbol, 'Newco' as name, 'stock' as class, 'XNYS' as calendar")
    folder.write(f"{part}/a.csv", "symbol,date,close,text\nNewco,2024-01-02,5,Up\n")
    assert folder.rows(KINDS.get(part, part), "symbol") == [("NEW",)]


@pytest.mark.parametrize("name", ["ACME", "raw.acme", "x/ACME/UNH", "CNBC.csv.gz", "raw.zip"])
def test_a_name_tells_no_symbol_and_no_format(folder, give, name):
    for part in ("prices", "news", "signals"):
        give(part, "select date '2024-01-02' as date, 5 as close, 'a' as text", name)
    assert folder.rows("texts", "symbol", "source", "source_file") == [(None, None, name)]
    assert "no column for symbol" in folder.error("signals")
    folder.answer("prices", "symbol")
    assert folder.rows("prices", "symbol", "close") == [("ACME", 5)]


@pytest.mark.parametrize("name", ["main.news_2024", '"my db"."main"."news [1]"'])
@pytest.mark.parametrize(
    ("cells", "choice", "published_at"),
    [
        ("timestamp '2024-01-02 09:30' as date", "New_York", "2024-01-02 14:30:00"),
        ("'01/02/2024 09:30Z' as date", "day_first", "2024-02-01 09:30:00"),
        ("'2024-01-02 09:30Z' as date, 'T' as firm", "firm", "2024-01-02 09:30:00"),
    ],
)
def test_a_question_is_answered_under_the_name(folder, give, name, cells, choice, published_at):
    give("assets", SAMPLES["assets"], "main.assets")
    folder.file("assets.csv").unlink()
    give("news", f"select {cells}, 'a' as text", name)
    assert folder.error("texts").startswith(name)
    folder.answer("texts", choice)
    assert folder.rows("texts", "published_at") == [(published_at,)]
    assert len(folder.table("assets")) == 2


def test_the_zone_of_the_connection_does_not_date_a_price(folder, give):
    give("prices", "select 'T' as symbol, timestamptz '2024-01-02 21:00:00Z' as date, 5 as close")
    folder.answer("prices", "New_York")
    assert folder.rows("prices", "price_date") == [("2024-01-02",)]


def test_without_a_folder(folder, give, monkeypatch):
    folder.write("sources.yml", "main.mine: {timezone: UTC}")
    monkeypatch.chdir(folder.path)
    folder.place = None
    assert "There are no assets" in folder.error("prices")
    give("assets", SAMPLES["assets"])
    assert "There are no prices" in folder.error("prices")
    give("prices", SAMPLES["prices"])
    assert len(folder.table("prices")) == 5
    for kind in ("texts", "signals", "price_fixes", "scenarios"):
        assert len(folder.table(kind)) == 0
    give("news", UNZONED)
    assert "in SQL, or set data_dir to a folder whose sources.yml has" in folder.error("texts")


def test_rows_are_numbered_across_batches(folder, give, monkeypatch):
    monkeypatch.setattr(tables, "PART_ROWS", 2)
    days = "strftime(date '2024-01-01' + range::int, '%b %d, %Y')"
    give("prices", f"select 'T' as symbol, {days} as date, range + 1 as close from range(5)")
    assert folder.rows("prices", "source_line", "close") == [(n, n) for n in range(1, 6)]


def test_a_question_leaves_the_connection_free(folder, give, connection, monkeypatch):
    monkeypatch.setattr(tables, "PART_ROWS", 2)
    give("news", f"{UNZONED} from range(1000000)")
    with pytest.raises(MmarpError) as held:
        folder.table("texts")
    assert connection.sql("select 1").fetchall() == [(1,)]
    assert "time zone" in str(held.value)


def test_columns_of_any_type_and_name_do_no_harm(folder, give):
    give(
        "prices",
        """select 'T'::enum('T') as symbol, timestamp_s '2024-01-02' as date, 1.250 as close,
            5::hugeint as volume, interval 1 day as "a.b", '101'::bit as "q""r", '\\xFF'::blob as b,
            1::variant as v, 5::bignum as n, uuid() as u, {'a': [1]} as s, null as x, null as x""",
    )
    folder.write("sources.yml", '"*": {decimal: comma}')
    assert folder.rows("prices", "symbol", "price_date", "close", "volume", "problem") == [
        ("T", "2024-01-02", 1.25, 5, None)
    ]


def test_assets_may_have_lists_of_keywords_and_infinite_dates(folder, give):
    cells = "['phone', 'cable, TV'] as keywords, date 'infinity' as delisting_date"
    give("assets", f"select 'T' as symbol, 'stock' as class, 'XNYS' as calendar, {cells}")
    assert folder.rows("assets", "keywords", "delisting_date") == [("phone;cable, TV", None)]


def test_a_wide_signal_takes_the_name_of_its_table(folder, give):
    give("signals", "select date '2024-01-02' as date, 1 as ACME", 'main."momentum"')
    assert folder.rows("signals", "method", "symbol", "value") == [("momentum", "ACME", 1)]


@pytest.mark.parametrize(
    ("part", "sql", "message"),
    [
        ("prices", "select 'T' symbol, date '2024-01-02' date, 1 close, 2 close", "2 columns are"),
        ("prices", "select 'T' as symbol, 5 as close", "no column for date"),
        ("prices", "select error('No such feed') as close", "No such feed"),
        ("prices", "select ('x' || range)::int as close from range(9)", "Mend its SQL"),
        ("assets", f"{SAMPLES['assets']}, range(2) order by 1", "line 2: EURUSD is already"),
        ("assets", f"{SAMPLES['assets']} limit 0", "main.mine: it lists no assets"),
        ("price", "select 1", "Did you mean prices?"),
    ],
)
def test_bad_tables(folder, give, part, sql, message):
    give(part, sql)
    assert message in folder.error("prices")


@pytest.mark.parametrize(
    ("sources", "message"),
    [("mine: {timezone: UTC}", "a table's name (main.mine)"), ("main.mine: {skip: true}", "skips")],
)
def test_mistakes_in_sources(folder, give, sources, message):
    give("prices", SAMPLES["prices"])
    folder.write("sources.yml", sources)
    assert message in folder.error("prices")
