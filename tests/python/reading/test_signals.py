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
    rows = pd.DataFrame(ROWS).assign(company=["Acme", "3M"], quarter_end="2023-12-31")
    save(rows, folder.file(f"signals/{name}"))
    assert values(folder) == VALUES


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


def test_the_latest_time_counts_unless_a_column_is_named_known_at(folder):
    folder.write("signals/ACME.csv", "date,updated_at,a\n2024-03-01,2024-03-09T10:10Z,1")
    folder.write("signals/BOLT.csv", "date,known_at,a\n2024-03-09,2024-03-01T10:10Z,1")
    assert values(folder) == [
        ("a", "ACME", 1, "2024-03-09 10:10:00"),
        ("a", "BOLT", 1, "2024-03-01 10:10:00"),
    ]


def test_a_time_without_a_zone_is_a_question(folder):
    folder.write("signals/a.csv", "symbol,known_at,a\nT,2024-03-01 10:10,1")
    folder.answer("signals", "New_York")
    assert values(folder) == [("a", "T", 1, "2024-03-01 15:10:00")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("known_at,ACME,BOLT\n2024-03-01,1,2", "no column for symbol"),
        ("symbol,known_at,view\nT,2024-03-01,buy", "no column of numbers"),
    ],
)
def test_a_file_of_another_shape_is_refused(folder, content, cause):
    folder.write("signals/mine.csv", content)
    assert cause in folder.error("signals")


def test_sources_yml_chooses_and_renames_columns(folder):
    folder.write("signals/a.csv", "symbol,known_at,permno,score\nT,2024-03-01,14593,1")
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
