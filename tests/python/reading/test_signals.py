import json

import pandas as pd
import pytest

ROWS = [
    {"symbol": "ACME", "known_at": "2024-03-01T15:10:00Z", "value": 1.5, "eps revision": None},
    {"symbol": "BOLT", "known_at": "2024-03-01T16:10:00Z", "value": 0, "eps revision": -2},
]
VALUES = [
    ("eps revision", "BOLT", -2, "2024-03-01 16:10:00"),
    ("value", "ACME", 1.5, "2024-03-01 15:10:00"),
    ("value", "BOLT", 0, "2024-03-01 16:10:00"),
]


def values(folder):
    return sorted(folder.rows("signals", "method", "symbol", "value", "published_at"))


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("a.csv", lambda rows, path: rows.to_csv(path)),
        ("a.csv", lambda rows, path: rows.to_csv(path, sep=";", decimal=",", index=False)),
        ("a.parquet", lambda rows, path: rows.set_axis([7, 3]).to_parquet(path)),
        ("a.jsonl", lambda rows, path: rows.to_json(path, orient="records", lines=True)),
        ("a.json", lambda rows, path: rows.to_json(path)),
        ("a.json", lambda _, path: path.write_text(json.dumps({"status": "ok", "data": ROWS}))),
    ],
)
def test_each_column_of_numbers_is_a_signal_and_an_empty_cell_is_no_value(folder, name, save):
    rows = pd.DataFrame(ROWS).assign(company=["Acme", "3M"], quarter_end="2023-12-31", permno=5)
    save(rows, folder.file(f"signals/{name}"))
    assert values(folder) == VALUES


def test_numbers_may_be_grouped_by_any_space(folder):
    folder.write("signals/mine.csv", "symbol;date;size\nT;2024-03-01;1\u202f250,5")
    assert folder.rows("signals", "value") == [(1250.5,)]


def test_every_line_without_a_value_is_counted(folder):
    lines = ["T,2024-03-01,1", "T,2024-03-02,high", "T,,1", ",2024-03-01,1", "T,2024-03-03,NaN"]
    folder.write("signals/a.csv", "\n".join(["ticker,date,score", *lines, "T,2024-03-04,1e300"]))
    assert sorted(folder.rows("signals", "source_line", "problem")) == [
        (2, None),
        (3, "score is not a number"),
        (4, "no date"),
        (5, "no symbol"),
        (6, "no value"),
        (7, "score is not a number"),
    ]


def test_a_revision_counts_and_beside_known_at_no_other_date_does(folder):
    folder.write("signals/ACME.csv", "date,last_modified,x\n2024-03-01,2024-03-09T10:10Z,1")
    folder.write("signals/BOLT.csv", "date,known_at,x\n2024-03-09,2024-03-01T10:10Z,1")
    folder.write("signals/T.csv", "known_at,updated_at,x\n2024-03-01,2024-03-09T10:10Z,1")
    assert values(folder) == [
        ("x", "ACME", 1, "2024-03-09 10:10:00"),
        ("x", "BOLT", 1, "2024-03-01 10:10:00"),
        ("x", "T", 1, "2024-03-09 10:10:00"),
    ]


@pytest.mark.parametrize("filed", ["2024-05-02", "20240502", "5/2/2024"])
def test_a_second_column_of_dates_is_a_question(folder, filed):
    folder.write("signals/eps.csv", f"symbol,date,filing_date,eps\nT,2024-03-31,{filed},1")
    folder.write("sources.yml", "  signals: {date_order: month_first}\n")
    folder.answer("signals", "filing_date")
    assert folder.rows("signals", "method", "published_date") == [("eps", "2024-05-02")]


def test_a_wide_file_is_one_signal_and_truths_are_numbers(folder):
    folder.write("signals/beat.csv", "date,acme,BOLT\n2024-03-01,True,FALSE\n2024-03-04,,true")
    folder.write("signals/ACME.csv", "date,t\n2024-03-01,2")
    assert sorted(folder.rows("signals", "method", "symbol", "value")) == [
        ("beat", "ACME", 1),
        ("beat", "BOLT", 0),
        ("beat", "BOLT", 1),
        ("t", "ACME", 2),
    ]


def test_a_time_without_a_zone_is_a_question(folder):
    folder.write("signals/a.csv", "symbol,known_at,a\nT,2024-03-01 10:10,1")
    folder.answer("signals", "New_York")
    assert values(folder) == [("a", "T", 1, "2024-03-01 15:10:00")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("known_at,code,x\n2024-03-01,BOLT,2", "no column for symbol"),
        ("symbol,known_at,view\nT,2024-03-01,buy", "no column of numbers"),
    ],
)
def test_a_file_of_another_shape_is_refused(folder, content, cause):
    folder.write("signals/acme.csv", content)
    assert cause in folder.error("signals")


def test_sources_yml_chooses_and_renames_columns(folder):
    folder.write("signals/a.csv", "symbol,known_at,size,score\nT,2024-03-01,14593,1")
    folder.write("sources.yml", "signals: {signals: {mine: Score}}")
    assert folder.rows("signals", "method", "value") == [("mine", 1)]


def test_a_column_of_news_is_a_signal_only_if_it_is_named(folder):
    rows = {"symbol": ["T,A", "T"], "date": "2024-03-01", "text": "Up", "tone": [0.5, None]}
    pd.DataFrame(rows).assign(rank=1, mood="glad").to_parquet(folder.file("news/a.parquet"))
    assert folder.rows("texts", "signals") == [(None,)] * 3
    folder.write("sources.yml", "news: {signals: tone}")
    assert folder.rows("texts", "signals") == [([("tone", one)],) for one in (0.5, 0.5, None)]
    folder.write("sources.yml", "news: {signals: [tone, mood]}")
    assert "line 1: the signal mood is 'glad', which is not a number" in folder.error("texts")
