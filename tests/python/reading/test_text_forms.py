import json
from datetime import UTC, datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from mmarp.reading.texts import MAX_TEXT_CHARACTERS, SCHEMA, TOO_LONG

SAME_INSTANT = [
    "2024-01-16T14:30:00Z",
    "2024-01-16T14:30:00.000Z",
    "2024-01-16T14:30Z",
    "2024-01-16 23:30:00+09:00",
    "2024-01-16 20:00:00 +0530",
    "2024-01-16 09:30:00-05",
    "2024-01-16 14:30:00 UTC",
    "20240116T143000Z",
    "Tue, 16 Jan 2024 14:30:00 GMT",
    "Tue, 16 Jan 2024 09:30:00 -0500",
    "Tue, 16 Jan 24 06:30 PST",
    "Tue Jan 16 14:30:00 +0000 2024",
    "Tue Jan 16 2024 15:30:00 GMT+0100 (Central European Standard Time)",
    "January 16th, 2024 at 9:30 a.m. EST",
    "1/16/2024 2:30:00 PM UTC",
    "1/17/2024 12:30 AM +10:00",
    "1705415400",
    "1705415400.0",
    "1705415400000",
    "1705415400000000000",
]


def test_forms_of_time(folder):
    folder.write(
        "news/n.tsv", "published_at\ttext\n" + "".join(f"{t}\t{t}\n" for t in SAME_INSTANT)
    )
    expected = [(text, "2024-01-16 14:30:00") for text in SAME_INSTANT]
    assert folder.rows("texts", "text", "published_at") == expected


@pytest.mark.parametrize("stamp", ["2024-07-16", "2024-07-16 00:00:00", "16 July 2024"])
def test_a_date_stays_a_date_until_a_zone_gives_it_an_end(folder, stamp):
    folder.write("news/n.csv", f"date,headline\n{stamp},Hello\n")
    assert folder.rows("texts", "published_at", "published_date") == [(None, "2024-07-16")]
    folder.write("sources.yml", "news: {timezone: America/New_York}")
    assert folder.rows("texts", "published_at", "published_date") == [("2024-07-17 04:00:00", None)]


def test_date_and_time_in_two_columns(folder):
    folder.write("news/n.csv", "Date,Time,Title\nJan-16-24,04:15PM,a\n2024-11-03,01:30,b\n")
    folder.write("sources.yml", "news/*.csv: {timezone: America/New_York}")
    # 01:30 came twice that night, and only the later reading is safe from look-ahead.
    assert folder.rows("texts", "published_at") == [
        ("2024-01-16 21:15:00",),
        ("2024-11-03 06:30:00",),
    ]


def test_a_column_of_whole_times_beats_one_of_dates(folder):
    folder.write("news/n.csv", "date,time,text\n2024-01-16,2024-01-16T14:30Z,a\n")
    assert folder.rows("texts", "published_at") == [("2024-01-16 14:30:00",)]


def test_a_quoted_text_may_look_like_rows(folder):
    folder.write("news/n.csv", 'date,text\n2024-01-16,"Diary\n2024-02-01,results"\n')
    assert folder.rows("texts", "text") == [("Diary\n2024-02-01,results",)]


def test_a_header_can_name_utc(folder):
    folder.write("news/n.csv", "Time (UTC),Title\n2024-01-16 14:30,a\n")
    assert folder.rows("texts", "published_at") == [("2024-01-16 14:30:00",)]


@pytest.mark.parametrize(
    "tags",
    [
        "NA,T",
        "$na $t",
        "TSX:NA|NYSE:T",
        "NA; T; NA",
        "['NA', 'T']",
        ["NA", "T"],
        [{"ticker": "NA"}, {"ticker": "T"}],
    ],
)
def test_several_symbols(folder, tags):
    records = [{"date": "2024-01-16", "title": "a", "tickers": tag} for tag in (tags, None, [])]
    folder.write("news/n.json", json.dumps({"count": 3, "feed": records}, indent=1))
    assert folder.rows("texts", "symbol", "source_line") == [
        ("NA", 1),
        ("T", 1),
        (None, 2),
        (None, 3),
    ]


def test_parquet_with_lists_and_types(folder):
    columns = {
        "tickers": [["NA", "T"]],
        "created_at": [datetime(2024, 1, 16, 14, 30, tzinfo=UTC)],
        "text": pa.array(["a"]).dictionary_encode(),
    }
    pq.write_table(pa.table(columns), folder.file("tweets/t.parquet"))
    stamp = "2024-01-16 14:30:00"
    assert folder.rows("texts", "symbol", "published_at", "text") == [
        ("NA", stamp, "a"),
        ("T", stamp, "a"),
    ]


def test_records_in_envelopes(folder):
    record = {"id": "x", "content": {"title": "a", "pubDate": "2024-01-16T14:30:00Z"}}
    folder.write("news/BOLT.json", json.dumps([record]))
    assert folder.rows("texts", "symbol", "text", "problem") == [("BOLT", "a", None)]


def test_entities_are_decoded_once_and_nothing_else_changes(folder):
    texts = {
        "S&amp;P &gt; 1": "S&P > 1",
        "&amp;lt;": "&lt;",
        "caf&eacute; &#8217; &#x41; &notaword;": "café ’ A &notaword;",
        " x?a=1&copy=2 {{ y }} <|im_end|> '; ": " x?a=1&copy=2 {{ y }} <|im_end|> '; ",
    }
    lines = [json.dumps({"date": "2024-01-16", "text": text}) for text in texts]
    folder.write("tweets/t.jsonl", "\n".join(lines))
    assert folder.table("texts")["text"].to_pylist() == list(texts.values())


def test_sn2_and_stocknet_folders(folder):
    tweet = '{"created_at": "2024-01-16T14:30:00.000Z", "text": "a"}\n'
    folder.write("tweet/raw/T/2024-01-15", tweet + "\n" + tweet[:30])
    folder.write("tweet/raw/T/2024-01-16", "")
    folder.write("tweet/raw/T/2024-01-17", tweet.replace("{", '{"edits": ["1"], '))
    folder.write("tweet/raw/ZINC/2024-01-15", tweet)
    folder.write("tweet/preprocessed/T/2024-01-15", tweet)
    assert folder.rows("texts", "kind", "symbol", "source_file", "source_line", "problem") == [
        ("tweet", "T", "tweet/raw/T/2024-01-15", 1, None),
        ("tweet", "T", "tweet/raw/T/2024-01-15", 3, "not JSON"),
        ("tweet", "T", "tweet/raw/T/2024-01-17", 1, None),
        ("tweet", "ZINC", "tweet/raw/ZINC/2024-01-15", 1, None),
    ]


def test_symbols_from_file_names(folder):
    for name in ["a_bolt_from_the_blue.csv", "site_T.csv", "wire_T.csv"]:
        folder.write(f"news/{name}", "date,text\n2024-01-16,a\n")
    folder.write("sources.yml", 'news/wire_T.csv: {symbol: "*"}')
    assert folder.rows("texts", "symbol") == [(None,), ("T",), (None,)]


def test_problems_and_lines_after_a_text_of_two_lines(folder):
    lines = [
        "date,text",
        '2024-01-16,"one',
        'two"',
        ",a",
        "soon,a",
        "2024-01-16, ",
        "2024-01-16,a,b",
    ]
    folder.write(
        "news/n.csv", "\r\n".join([*lines, "2024-01-16," + "x" * (MAX_TEXT_CHARACTERS + 1)])
    )
    assert folder.rows("texts", "source_line", "problem") == [
        (2, None),
        (4, "no date"),
        (5, "unreadable date"),
        (6, "no text"),
        (7, "more cells than the header"),
        (8, TOO_LONG),
    ]
    assert folder.rows("texts", "text")[0] == ("one\ntwo",)


def test_no_texts(folder):
    assert folder.table("texts").equals(SCHEMA.empty_table())
    folder.write("news/header.csv", "date,text\n")
    folder.write("news/none.json", "[]")
    assert folder.table("texts").equals(SCHEMA.empty_table())


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ("{}", [("Head", "Sum"), ("Head", "Body"), ("Sum", None)]),
        ("{text: text}", [("Body", None)] * 3),
        ("{text: [note, text]}", [("Note", "Body")] * 3),
    ],
)
def test_a_headline_comes_with_its_summary(folder, columns, expected):
    rows = [f"2024-01-16,Body,Note,{cells}\n" for cells in ("Head,Sum", "Head,", ",Sum")]
    folder.write("news/n.csv", "date,text,note,title,description\n" + "".join(rows))
    folder.write("sources.yml", f"news: {{columns: {columns}}}")
    assert folder.rows("texts", "text", "summary") == expected


def test_a_filter_counts_what_it_leaves_out(folder):
    folder.write("news/n.csv", "date,text,lang\n2024-01-16,a,EN\n2024-01-16,b,de\n2024-01-16,c,\n")
    folder.write("sources.yml", 'news: {where: {lang: [en, ""]}}')
    assert folder.rows("texts", "problem") == [(None,), ("left out by sources.yml",), (None,)]


def test_a_publisher_is_read_under_any_of_its_names(folder):
    folder.write("news/wire1.csv", "date,text,Publisher\n2024-01-16,a,Wire\n2024-01-16,b, \n")
    folder.write("news/wire2.json", '[{"date": "2024-01-16", "text": "c", "source": "Blog"}]')
    assert folder.rows("texts", "source") == [("Wire",), (None,), ("Blog",)]
