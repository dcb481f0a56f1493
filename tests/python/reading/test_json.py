"""Every record of a JSON file is used or counted."""

import json

import pytest


def story(title, **more):
    return {"publishedAt": "2024-04-02T14:10:00Z", "title": title} | more


def tweet(text, **more):
    return {"created_at": "2024-04-02T14:10:00Z", "text": text} | more


A, B, C = map(story, "abc")
GENERAL = [(None, "a"), (None, "b"), (None, "c")]
PROFILES = [{"created_at": "2010-01-01T10:10:00Z", "description": "I trade"}] * 3


@pytest.mark.parametrize(
    ("document", "expected"),
    [
        ({"topics": {"markets": [A, B], "energy": [C]}}, GENERAL),
        ({"2024-04-02": [A], "2024-04-03": [B, C]}, GENERAL),
        ({"2024-04-02": [{"title": "a"}], "2024-04-03": [{"title": "b"}, C]}, GENERAL),
        ([{"status": "ok", "articles": [A]}, {"articles": [B, C]}, {"articles": []}], GENERAL),
        ({"title": dict(enumerate("abc")), "date": dict.fromkeys("012", "2024-04-02")}, GENERAL),
        ([story({"rendered": title}, authors=[{"name": "x"}]) for title in "abc"], GENERAL),
        ({"bolt": [A], "zinc": [B], "general": [C]}, [("BOLT", "a"), ("ZINC", "b"), (None, "c")]),
        ({"7203": [A], "6758": [B, C]}, [("7203", "a"), ("6758", "b"), ("6758", "c")]),
        ({"ZINC": [A]}, [("ZINC", "a")]),
        ({"ticker": "T", "news": [A, story("b", ticker="NA")]}, [("T", "a"), ("NA", "b")]),
        ({"query": "T", "articles": [A]}, [("T", "a")]),
        ([story("a", content=["one", "two"], similar=[B])], [(None, "a")]),
        ([tweet("cut…", extended_tweet={"full_text": "whole"})], [(None, "whole")]),
        (
            {"columns": [{"name": "date"}, {"name": "title"}], "data": [["2024-04-02", "a"]]},
            [(None, "a")],
        ),
        (A, [(None, "a")]),
    ],
)
@pytest.mark.parametrize("indent", [None, 1])
def test_groups_and_pages(folder, document, expected, indent):
    folder.write("news/n.json", json.dumps(document, indent=indent))
    assert folder.rows("texts", "symbol", "text", "problem") == [(*row, None) for row in expected]


@pytest.mark.parametrize("indent", [None, 1])
def test_pages_that_follow_each_other(folder, indent):
    pages = [{"data": [tweet(text)], "meta": {"result_count": 1}} for text in "ab"]
    folder.write("tweets/T.jsonl", "\n".join(json.dumps(page, indent=indent) for page in pages))
    assert folder.rows("texts", "symbol", "text", "source_line") == [("T", "a", 1), ("T", "b", 2)]


def test_profiles_are_never_taken_for_tweets(folder):
    for number, record in enumerate(map(tweet, "ab")):
        page = {"data": [record], "includes": {"users": PROFILES}}
        folder.write(f"tweets/T/page{number}.json", json.dumps(page))
    folder.answer("texts", "path: data")
    rows = folder.rows("texts", "text", "problem")
    profiles = [(None, "left out by sources.yml")] * 3
    assert rows == [("a", None), *profiles, ("b", None), *profiles]


def test_nor_when_the_tweets_came_without_their_times(folder):
    page = {"data": [{"text": "a"}], "includes": {"users": PROFILES}}
    folder.write("tweets/T.json", json.dumps(page))
    assert "path: data" in folder.error("texts")


def test_a_tweets_own_parts_are_not_records(folder):
    record = tweet(
        "a", user=PROFILES[0], mentionedUsers=PROFILES, entities={"hashtags": [{"text": "b"}]}
    )
    folder.write("tweets/T.json", json.dumps([record, tweet("", description="I trade")]))
    assert folder.rows("texts", "text", "problem") == [("a", None), (None, "no text")]


@pytest.mark.parametrize(("choice", "text"), [("path: items", "a"), ('path: "."', "feed")])
def test_a_record_that_lists_records_is_asked_about(folder, choice, text):
    folder.write("news/n.json", json.dumps(story("feed", items=[A])))
    folder.answer("texts", choice)
    assert folder.rows("texts", "text") == [(text,)]


def test_an_unusable_record_is_counted(folder):
    document = {"one": [A, {"url": "x"}], "other": [{"title": "b", "authors": [{"name": "x"}]}]}
    folder.write("news/n.json", json.dumps(document))
    assert folder.rows("texts", "problem") == [(None,), ("no date",), ("no date",)]


def test_prices_keyed_by_numeric_symbols(folder):
    bar = {"date": "2024-01-02", "close": 5}
    folder.write("prices/all.json", json.dumps({"7203": [bar], "6758": [bar, bar]}))
    assert folder.rows("prices", "symbol") == [("7203",), ("6758",), ("6758",)]
