"""Each form of one small price history gives the same rows."""

import gzip
from datetime import date, datetime
from decimal import Decimal

import openpyxl
import pandas as pd
import pytest

COLUMNS = ("symbol", "price_date", "close", "problem")
EXPECTED = [("ACME", "2024-01-02", 1210.5, None), ("ACME", "2024-01-16", 985.25, None)]
CLEAN = "date,close\n2024-01-02,1210.5\n2024-01-16,985.25\n"
BODY = CLEAN.removeprefix("date,close\n")
CSV_FORMS = {
    "clean": CLEAN,
    "bom and crlf": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "capitals": CLEAN.upper(),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", ", "),
    "titles": "Prices of the year,\n\nExported,2024-02-01\n,\n" + CLEAN + "\n \n",
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "trailing delimiters": "date,close\n" + BODY.replace("\n", ",\n"),
    "joined files": "date,close\n2024-01-02,1210.5\ndate,close\n2024-01-16,985.25",
    "german": "Datum;Schluss\n02.01.2024;1.210,50 €\n16.01.2024;985,25 €\n",
    "newest first": 'Date,Close/Last\n01/16/2024,$985.25\n01/02/2024,"$1,210.50"\n',
    "month names": 'Date,Price\n"Jan 02, 2024",1210.5\n16-Jan-24,985.25\n',
    "compact": "<DATE>,<CLOSE>\n20240102,1210.5\n20240116,985.25\n",
    "serials": "date,close\n45293,1210.5\n45307,985.25\n",
    "tokyo": "Date,Close\n2024-01-02 00:00:00+09:00,1210.5\n2024-01-16 00:00:00+09:00,985.25\n",
    "closing times": "Date,Close\n1/2/2024 16:00:00,1210.5\n1/16/2024 4:00 PM,985.25\n",
    "full width": CLEAN.replace("985.25", "９８５.２５"),
    "unnamed index": ",Close\n" + BODY,
    "stated symbol": "Ticker: ACME\n" + CLEAN,
}
JSON_FORMS = {
    "records": '[{"date": "2024-01-02", "close": 1210.5},\n'
    '{"date": "2024-01-16", "close": 985.25}]',
    "lines": '{"date": "2024-01-02", "close": 1210.5}\n{"date": "2024-01-16", "close": 985.25}',
    "keyed by date": '{"Meta": {"2. Symbol": "ACME"}, "Series": {'
    '"2024-01-02": {"4. close": "1210.5"}, "2024-01-16": {"4. close": "985.25"}}}',
    "dated envelope": '{"ticker": "ACME", "date": "2024-02-01", "results": ['
    '{"date": "2024-01-02", "close": 1210.5}, {"date": "2024-01-16", "close": 985.25}]}',
    "pandas columns": '{"Close": {"1704153600000": 1210.5, "1705363200000": 985.25}}',
    "lists": '{"date": ["2024-01-02", "2024-01-16"], "close": [1210.5, 985.25]}',
    "split": '{"columns": ["close"], "index": ["2024-01-02", "2024-01-16"], '
    '"data": [[1210.5], [985.25]]}',
}


@pytest.mark.parametrize("form", CSV_FORMS)
def test_delimited(folder, form):
    folder.write("prices/ACME.csv", CSV_FORMS[form])
    assert sorted(folder.rows("prices", *COLUMNS)) == EXPECTED


@pytest.mark.parametrize("form", JSON_FORMS)
def test_json(folder, form):
    folder.write("prices/ACME.json", JSON_FORMS[form])
    assert folder.rows("prices", *COLUMNS) == EXPECTED


@pytest.mark.parametrize(
    "name",
    [
        "Prices/acme.CSV",
        "prices/a/b/vendor_ACME_2024.csv.gz",
        "prices/ACME/2024",
        "price/raw/ACME.csv",
    ],
)
def test_file_names(folder, name):
    folder.write(name, gzip.compress(CLEAN.encode()) if name.endswith(".gz") else CLEAN)
    assert folder.rows("prices", *COLUMNS) == EXPECTED
    assert folder.rows("prices", "source_file", "source_line") == [(name, 2), (name, 3)]


@pytest.mark.parametrize("closes", [[1210.5, 985.25], [Decimal("1210.5"), Decimal("985.25")]])
@pytest.mark.parametrize("zone", [None, "Asia/Tokyo"])
def test_parquet(folder, zone, closes):
    days = pd.DatetimeIndex(["2024-01-02", "2024-01-16"], tz=zone)
    pd.DataFrame({"Close": closes}, days).to_parquet(folder.file("prices/ACME.parquet"))
    assert folder.rows("prices", *COLUMNS) == EXPECTED


def test_workbook_with_notes_and_titles(folder):
    book = openpyxl.Workbook()
    book.active.append(["Notes", "about this export"])
    sheet = book.create_sheet("Prices")
    for row in [["Report"], [], [None, "Ticker", "Date", "Close"]]:
        sheet.append(row)
    sheet.append([None, 7203, date(2024, 1, 2), 1.125])
    sheet.append([None, "na", datetime(2024, 1, 3), 2])
    book.save(folder.file("prices/book.xlsx"))
    assert folder.rows("prices", "symbol", "price_date", "close", "source_line") == [
        ("7203", "2024-01-02", 1.125, 4),
        ("NA", "2024-01-03", 2.0, 5),
    ]


@pytest.mark.parametrize("save", ["to_csv", "to_parquet"])
@pytest.mark.parametrize("shape", ["as it is", "by ticker", "reset index"])
def test_yfinance_downloads(folder, shape, save):
    columns = pd.MultiIndex.from_product(
        [["Close", "Open"], ["NA", "T"]], names=["Price", "Ticker"]
    )
    frame = pd.DataFrame(
        [[1.5, 2.5, 3.5, 4.5]], pd.DatetimeIndex(["2024-01-02"], name="Date"), columns
    )
    frame = {"by ticker": frame.swaplevel(axis=1), "reset index": frame.reset_index()}.get(
        shape, frame
    )
    getattr(frame, save)(folder.file(f"prices/download.{save[3:]}"), index=shape != "reset index")
    assert folder.rows("prices", "symbol", "price_date", "open", "close") == [
        ("NA", "2024-01-02", 3.5, 1.5),
        ("T", "2024-01-02", 4.5, 2.5),
    ]


def test_wide_file(folder):
    folder.write("prices/all.csv", "Date,na,T,Other,\n2024-01-02,1.5,.,N/A,\n")
    assert folder.rows("prices", "symbol", "close", "problem") == [
        ("NA", 1.5, None),
        ("T", None, "no close"),
        ("OTHER", None, "no close"),
    ]


def test_a_symbol_inside_another_is_not_taken(folder):
    for name in ["BRK-A_2024.csv", "BF-A.csv", "a_history_of_BOLT.csv"]:
        folder.write(f"prices/{name}", "date,close\n2024-01-02,1\n")
    assert folder.rows("prices", "symbol") == [("BF-A",), ("BRK-A",), ("BOLT",)]


def test_adjusted_close_stays_apart(folder):
    folder.write("prices/T.csv", "Date,Adj Close**,Open,Close*\n2024-01-02,1,2,3\n")
    assert folder.rows("prices", "open", "close", "adjusted_close") == [(2, 3, 1)]


def test_every_bad_line_comes_back(folder):
    lines = ["date,close,volume", "2024-01-02,1.5,9", "", "2024-02-30,1.5,9", ",1.5,9"]
    lines += [
        "2024-01-03,null,9",
        "2024-01-04,n.q.,9",
        "2024-01-05,1,200.5,9",
        "2024-01-08,1",
        "End",
    ]
    folder.write("prices/T.csv", "\n".join(lines))
    assert folder.rows("prices", "source_line", "problem") == [
        (2, None),
        (4, "unreadable date"),
        (5, "no date"),
        (6, "no close"),
        (7, "unreadable close"),
        (8, "more cells than the header"),
        (9, "fewer cells than the header"),
        (10, "fewer cells than the header"),
    ]


def test_copies_and_litter_are_skipped(folder):
    folder.write("price/raw/ACME.csv", CLEAN)
    for name in ["preprocessed/ACME.txt", ".DS_Store", "raw/~$ACME.xlsx", "Thumbs.db"]:
        folder.write(f"price/{name}", b"\0\xff")
    assert folder.rows("prices", *COLUMNS) == EXPECTED


def test_what_a_file_states_beside_its_closes(folder):
    folder.write(
        "prices/T.csv",
        "Date,Last,Settle,Vol.,Split ratio,Contract\n2024-01-02,103,100,48.7K,3:2,K24\n",
    )
    assert folder.rows("prices", "close", "volume", "split", "contract") == [
        (100, 48_700, 1.5, "K24")
    ]


def test_a_minus_sign_is_a_midpoint_only_in_crsps_column(folder):
    folder.write("prices/crsp.csv", "PERMNO,date,TICKER,PRC\n9,20240102,T,-10.15\n")
    folder.write("prices/NA.csv", "date,close\n20240102,-37\n")
    assert folder.rows("prices", "symbol", "close") == [("NA", -37), ("T", 10.15)]


def test_one_answer_keeps_one_series_of_an_exchanges_daily_files(folder):
    for day in ("27JUN", "01JUL"):
        rows = f"T, EQ, {day[:2]}-{day[2:]}-2022, 109\nT, N6, {day[:2]}-{day[2:]}-2022, 1408\n"
        folder.write(f"prices/cm{day}2022bhav.csv", "SYMBOL, SERIES, DATE, CLOSE_PRICE\n" + rows)
    folder.answer("prices", "SERIES: EQ")
    rows = [(109, None), (1408, "left out by sources.yml")]
    assert folder.rows("prices", "close", "problem") == rows * 2


@pytest.mark.parametrize(
    "header",
    [
        "T US Equity,,,BOLT US Equity,\nDate,PX_LAST,,Date,PX_LAST",
        "Date,T,,Date.1,BOLT",
        "T date,T,,BOLT date,BOLT",
    ],
)
def test_tables_side_by_side_keep_their_own_dates(folder, header):
    folder.write("prices/all.csv", f"{header}\n2024-04-01,10,,2024-04-02,20\n2024-04-02,11,,,\n")
    assert folder.rows("prices", "symbol", "price_date", "close") == [
        ("T", "2024-04-01", 10),
        ("T", "2024-04-02", 11),
        ("BOLT", "2024-04-02", 20),
    ]


def test_nameless_tables_side_by_side_are_refused(folder):
    folder.write("prices/T.csv", "Date,Close,Date,Close\n2024-04-01,10,2024-04-02,20\n")
    assert "Save each in a file" in folder.error("prices")


def test_a_row_of_tickers_among_the_titles_is_no_header(folder):
    titles = (
        "Ticker,T,BOLT\nTerminal Ticker,T US Equity,BOLT US Equity\n,,\n,Last Price,Last Price\n"
    )
    folder.write("prices/all.csv", titles + "Dates,T US Equity,BOLT US Equity\n2024-04-01,10,20\n")
    assert folder.rows("prices", "symbol", "close") == [("T", 10), ("BOLT", 20)]


def test_a_common_word_in_a_path_yields_to_a_folders_symbol(folder):
    folder.write("assets.csv", "symbol,asset_class,calendar\nDATA,stock,XNYS\nT,stock,XNYS\n")
    for name in ["T/data.csv", "T/data_0.csv", "data.csv", "symbol=ZINC/data.csv"]:
        folder.write(f"prices/{name}", "date,close\n2024-01-02,1\n")
    assert folder.rows("prices", "symbol") == [("T",), ("T",), ("DATA",), ("ZINC",)]
