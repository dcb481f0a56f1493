"""A text counts from the latest instant at which its wording could have appeared."""

import json

import pytest

TIMES = ("published_at", "published_date")


def test_a_later_row_does_not_change_how_an_earlier_one_is_read(folder):
    padded = "date,text\n2024-07-16 00:00:00 UTC,a\n"
    folder.write("news/n.csv", padded)
    assert folder.rows("texts", *TIMES) == [(None, "2024-07-16")]
    folder.write("news/n.csv", padded + "2024-07-17 14:31:00 UTC,b\n")
    assert folder.rows("texts", *TIMES) == [(None, "2024-07-16"), ("2024-07-17 14:31:00", None)]


@pytest.mark.parametrize(
    ("stamp", "zone", "expected"),
    [
        ("2024-07-16T00:00:00+09:00", None, "2024-07-16 15:00:00"),
        ("2024-07-15T15:00:00Z", "Asia/Tokyo", "2024-07-16 15:00:00"),
        ("2024-07-16T00:00:00Z", "Asia/Tokyo", "2024-07-17 00:00:00"),
        ("2024-07-16T00:00:00Z", "America/Chicago", "2024-07-17 05:00:00"),
    ],
)
def test_a_midnight_in_a_known_zone_counts_from_the_next(folder, stamp, zone, expected):
    folder.write("news/n.csv", f"date,text\n{stamp},a\n")
    folder.write("sources.yml", f"news: {{timezone: {zone}}}" if zone else "")
    assert folder.rows("texts", "published_at", "is_end_of_day") == [(expected, True)]


@pytest.mark.parametrize(
    ("stamp", "zone", "expected"),
    [
        ("2024-04-10 10:00:00 CST", "Asia/Shanghai", "2024-04-10 02:00:00"),
        ("2024-07-10 3:30 PM EST", "America/New_York", "2024-07-10 19:30:00"),
        ("2024-01-10 4:30 PM EDT", "America/New_York", "2024-01-10 21:30:00"),
        ("2024-01-10 4:30 PM PST", "America/New_York", "2024-01-11 00:30:00"),
        ("2024-01-10 4:30 PM GMT", "America/New_York", "2024-01-10 16:30:00"),
        ("2024-01-10 4:30 PM EDT", None, "2024-01-10 21:30:00"),
        ("2024-07-10 3:30 PM EST", None, "2024-07-10 20:30:00"),
        ("2024-07-10 3:30 PM ET", None, "2024-07-10 19:30:00"),
    ],
)
def test_a_zones_name_yields_to_the_setting_or_takes_its_later_meaning(
    folder, stamp, zone, expected
):
    folder.write("news/n.csv", f"date,text\n{stamp},a\n")
    folder.write("sources.yml", f"news: {{timezone: {zone}}}" if zone else "")
    assert folder.rows("texts", "published_at") == [(expected,)]


def test_cst_alone_is_asked_about(folder):
    folder.write(
        "tweets/T.csv", "created_at,date,time,tweet\n2024-04-10 10:00 CST,2024-04-10,10:00,a"
    )
    folder.answer("texts", "Shanghai")
    assert folder.rows("texts", *TIMES) == [("2024-04-10 02:00:00", None)]


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        ({"updated_at": "2024-04-02T20:30:00Z"}, ("2024-04-02 20:30:00", None)),
        ({"last_updated_on": "2024-04-02T20:30:00Z"}, ("2024-04-02 20:30:00", None)),
        ({"fields": {"lastmod": "2024-04-02T20:30:00Z"}}, ("2024-04-02 20:30:00", None)),
        ({"updated_by": "desk", "revision": 3, "meta": 1}, ("2024-04-01 18:10:00", None)),
        ({"lastModified": "2024-04-01"}, ("2024-04-01 18:10:00", "2024-04-01")),
        ({"updated_at": "2024-03-01T20:30:00Z"}, ("2024-04-01 18:10:00", None)),
        ({"updated_at": None, "edited": False}, ("2024-04-01 18:10:00", None)),
        ({"timestamp": "2024-04-02T02:10:00Z"}, ("2024-04-02 02:10:00", None)),
        ({"date": "2024-04-01", "day": "Monday"}, ("2024-04-01 18:10:00", None)),
        ({"date": "2024-04-03"}, ("2024-04-01 18:10:00", "2024-04-03")),
    ],
)
def test_the_latest_of_several_columns_counts(folder, others, expected):
    record = {"published_at": "2024-04-01T18:10:00Z", "text": "a"} | others
    folder.write("news/n.jsonl", json.dumps(record))
    assert folder.rows("texts", *TIMES, "problem") == [(*expected, None)]


def test_an_unreadable_revision_time_sets_the_row_aside_until_its_column_is_ignored(folder):
    folder.write("news/n.csv", "created_at,updated_at,text\n2024-04-01T18:10Z,2024-04-31,a\n")
    assert folder.rows("texts", "problem") == [("unreadable date",)]
    folder.write("sources.yml", 'news: {columns: {updated_at: ""}}')
    assert folder.rows("texts", "problem") == [(None,)]


def test_a_column_of_zones(folder):
    rows = "2024-04-03,13:10,America/Los_Angeles,a\n2024-04-03,13:10,Asia/Tokyo,b\n"
    folder.write("news/n.csv", "date,time,timezone,text\n" + rows)
    assert folder.rows("texts", "published_at") == [
        ("2024-04-03 20:10:00",),
        ("2024-04-03 04:10:00",),
    ]
