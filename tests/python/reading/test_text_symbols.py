"""A text is general news only when nothing ties it to an asset."""

import json

import pytest

ONE_TEXT = "date,text\n2024-01-16,a\n"


def symbols(folder):
    return dict(folder.rows("texts", "source_file", "symbol"))


@pytest.mark.parametrize(
    ("column", "cell"), [("firm", "BOLT"), ("about", "$bolt $acme"), ("ric", "BOLT")]
)
def test_a_column_of_tickers_under_an_unknown_name_is_asked_about(folder, column, cell):
    folder.write("news/n.csv", f"date,text,lang,{column}\n2024-01-16,a,en,{cell}\n")
    folder.answer("texts", f"symbol: {column}")
    assert folder.rows("texts", "symbol")[0] == ("BOLT",)


def test_ordinary_columns_raise_no_question(folder):
    folder.write(
        "news/n.csv", "date,text,source,url,note\n2024-01-16,a,Wire,http://x/T,Not a bolt\n"
    )
    assert folder.rows("texts", "symbol") == [(None,)]


def test_a_record_without_tags_belongs_to_its_folder(folder):
    records = [{"tickers": ["T"]}, {"tickers": []}, {}, {"tickers": "*"}]
    lines = [json.dumps({"date": "2024-01-16", "title": "a"} | record) for record in records]
    folder.write("news/BOLT/1.jsonl", "\n".join(lines))
    assert folder.rows("texts", "symbol") == [("T",), ("BOLT",), ("BOLT",), (None,)]


def test_a_path_that_names_an_unlisted_ticker_keeps_it(folder):
    names = {
        "news/ticker=ZINC/part-0.csv": "ZINC",
        "news/site_BOLT.csv": "BOLT",
        "news/site_ZINC.csv": "ZINC",
        "news/ACME/2024.csv": "ACME",
        "news/IRON/2024.csv": "IRON",
        "news/2024/markets.csv": None,
        "news/CNBC.csv": None,
        "news/005930.KS.csv": "005930.KS",
        "news/more/bolt_news.csv": "BOLT",
        "tweets/LEAD.csv": "LEAD",
    }
    for name in names:
        folder.write(name, ONE_TEXT)
    assert symbols(folder) == names


@pytest.mark.parametrize(("answer", "expected"), [("symbol: ZINC", "ZINC"), ('"*"', None)])
@pytest.mark.parametrize("name", ["ZINC_2024.csv", "site ZINC/1.csv", "zinc.csv", "zinc_news.csv"])
def test_a_name_that_may_be_a_ticker_is_asked_about(folder, name, answer, expected):
    folder.write("news/bolt.csv", ONE_TEXT)
    folder.write(f"news/{name}", ONE_TEXT)
    folder.answer("texts", answer)
    assert symbols(folder) == {"news/bolt.csv": "BOLT", f"news/{name}": expected}


def test_all_is_not_taken_for_a_ticker(folder):
    folder.write("assets.csv", "symbol,asset_class,calendar\nALL,stock,XNYS\n")
    folder.write("news/all.csv", ONE_TEXT)
    folder.answer("texts", '"*"')
    assert folder.rows("texts", "symbol") == [(None,)]


def test_a_company_may_be_tagged_by_its_name(folder):
    folder.write("assets.csv", 'symbol,name,asset_class,calendar\nT,"Tin, Inc.",stock,XNYS\n')
    folder.write("news/n.csv", 'date,text,stock\n2024-01-16,a,"Tin, Inc."\n')
    assert folder.rows("texts", "symbol") == [("T",)]


@pytest.mark.parametrize(
    "cell", ["{T,BRK-A}", "T.US, BRK.A", [{"code": "T"}, {"code": "BRK-A"}], "{'T': 1, 'BRK-A': 0}"]
)
def test_tags_as_vendors_write_them(folder, cell):
    folder.write("news/n.json", json.dumps([{"date": "2024-01-16", "text": "a", "stocks": cell}]))
    assert folder.rows("texts", "symbol") == [("T",), ("BRK-A",)]


def test_a_title_may_state_the_ticker(folder):
    folder.write("news/n.csv", "Security,T US Equity\n" + ONE_TEXT)
    assert folder.rows("texts", "symbol") == [("T",)]
