"""An ambiguous file gets a line for sources.yml, and loads once that line is added."""

import openpyxl
import pytest


@pytest.mark.parametrize(
    ("content", "choice", "day", "close"),
    [
        ("date,close\n01/02/2024,5\n", "day_first", "2024-02-01", 5),
        ("date,close\n01/02/2024,5\n", "month_first", "2024-01-02", 5),
        ("date,close\n24/01/02,5\n", "year_first", "2024-01-02", 5),
        ("date,close\n13/01/2024,5\n01/14/2024,5\n", "day_first", "2024-01-13", 5),
        ("date;close\n2024-01-02;1.234\n", "comma", "2024-01-02", 1234),
        ('date,close\n2024-01-02,"1,234"\n', "point", "2024-01-02", 1234),
        ("date;close\n2024-01-02;1,5\n2024-01-03;1.5\n", "comma", "2024-01-02", 1.5),
        ('date,close\n2024-01-02,1.234\n2024-01-03,"1,5"\n', "comma", "2024-01-02", 1234),
        ("date,close\n2024-01-03T01:00:00Z,5\n", "New_York", "2024-01-02", 5),
        ("date,SERIES1\n2024-01-02,5\n", "rename", "2024-01-02", 5),
        ("date,adj close,volume\n2024-01-02,5,9\n", "close", "2024-01-02", 5),
        ("2024-01-02,5\n", "header", "2024-01-02", 5),
        ("date,close\n2024-01-02,£5\n".encode("cp1252"), "cp1252", "2024-01-02", 5),
        ("date\tclose\r\n2024-01-02\t5\r\n".encode("utf-16"), "utf-16", "2024-01-02", 5),
    ],
)
def test_prices(folder, content, choice, day, close):
    folder.write("prices/ACME [1].csv", content)
    assert folder.error("prices").startswith("prices/ACME [1].csv")
    folder.answer("prices", choice)
    assert folder.rows("prices", "symbol", "price_date", "close")[0] == ("ACME", day, close)


def test_answers_for_one_file_add_up(folder):
    folder.write("news/n.csv", "02/01/2024 09:30,Café\n".encode("cp1252"))
    for choice in ["cp1252", "header", "day_first", "New_York"]:
        folder.answer("texts", choice)
    assert folder.rows("texts", "published_at", "text") == [("2024-01-02 14:30:00", "Café")]


def test_one_answer_covers_a_folder_of_daily_files(folder):
    for day, clock in [("01", "09:30Z"), ("02", "09:30"), ("03", "09:30")]:
        folder.write(f"tweets/T/{day}", f'{{"date": "2024-01-{day} {clock}", "text": "a"}}')
    assert folder.error("texts").startswith("tweets/T/02, line 1")
    folder.answer("texts", "UTC")
    assert folder.rows("texts", "problem") == [(None,)] * 3


def test_a_nameless_price_file(folder):
    folder.write("prices/Historical Data.csv", "date,close\n2024-01-02,5\n")
    folder.answer("prices", "symbol")
    assert folder.rows("prices", "symbol") == [("ACME",)]


def test_unknown_columns(folder):
    folder.write("news/n.csv", "when,what\n2024-01-02,a\n")
    assert "{columns: {published_at: COLUMN, text: COLUMN}}" in folder.error("texts")
    folder.write("sources.yml", "news/n.csv:\n  columns: {published_at: When, text: what}")
    assert folder.rows("texts", "published_date", "text") == [("2024-01-02", "a")]


def test_an_unknown_zone_name_is_not_guessed(folder):
    folder.write("news/n.csv", "date,text\n2024-01-02,a\n2024-01-02 10:00 IST,b\n")
    assert "line 3: 2024-01-02 10:00 IST has no certain time zone" in folder.error("texts")


def test_two_sheets_of_prices(folder):
    book = openpyxl.Workbook()
    for close, sheet in enumerate([book.active, book.create_sheet("New")]):
        sheet.append(["date", "close"])
        sheet.append(["2024-01-02", close])
    book.save(folder.file("prices/T.xlsx"))
    folder.answer("prices", "New")
    assert folder.rows("prices", "close") == [(1,)]


@pytest.mark.parametrize("name", ["a.pdf", "a.parquet", "a.xlsx", "a.csv.gz"])
def test_an_unreadable_file_can_be_left_out(folder, name):
    folder.write(f"news/{name}", "something else")
    folder.answer("texts", "skip")
    assert len(folder.table("texts")) == 0


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('date,text\n2024-01-02,"Open\n2024-01-03,b\n', "line 2: a quote"),
        ('text,date\na,2024-01-01\n"Open,2024-01-02\n"b",2024-01-03\n', "line 3: a quote"),
        ("date,text,Text\n2024-01-02,a,b\n", "2 columns are named 'text'"),
        ('{"Note": "Too many calls"}', "no column for published_at or text among: Note"),
        ('[{"date": "2024-01-02",\n"text": ', "line 2: it is not valid JSON"),
    ],
)
def test_broken_files(folder, content, message):
    folder.write("news/n.txt", content)
    assert message in folder.error("texts")


@pytest.mark.parametrize(
    ("sources", "message"),
    [
        ("news: {time_zone: UTC}", "Did you mean timezone?"),
        ("news: {timezone: EST}", "not a time zone"),
        ("news: {date_order: dayfirst}", "date_order: Input should be 'day_first'"),
        ("news: {encoding: klingon}", "not an encoding"),
        ("news: {header: text}", "header: Input should be a valid list"),
        ("news: {symbol: SYMBOL}", "your own symbol"),
        ("news: {columns: {txt: text}}", "Did you mean text?"),
        ("news: {columns: {text: body}}", "lacks the column 'body'"),
        ("\nnews/*.json: {timezone: UTC}", "line 2: no file matches"),
        ("*.csv: {timezone: UTC}", "not valid YAML"),
        ("timezone: UTC", '"file": {setting: value}'),
    ],
)
def test_mistakes_in_sources(folder, sources, message):
    folder.write("news/n.csv", "date,text\n2024-01-02,a\n")
    folder.write("sources.yml", sources)
    assert message in folder.error("texts")


def test_missing_parts(folder):
    assert "no files in prices/" in folder.error("prices")
    folder.write("prices/T.csv", "")
    assert len(folder.table("prices")) == 0
    folder.file("assets.csv").unlink()
    assert "no assets.csv" in folder.error("prices")
    folder.place /= "nowhere"
    assert "does not exist" in folder.error("texts")
