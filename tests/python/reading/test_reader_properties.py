"""Whatever is written, in whichever dialect, is what is read."""

import csv
import html
import io
import json
import os
import subprocess
import sys
from datetime import UTC, date, datetime, timedelta, timezone
from email.utils import format_datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mmarp.errors import MmarpError
from mmarp.reading import delimited, json_lines

seeded = settings(max_examples=30, derandomize=True, deadline=None, database=None)
delimiters = st.sampled_from(",;\t|")
endings = st.sampled_from(["\n", "\r\n"])
STAMPS = [
    datetime.isoformat,
    format_datetime,
    lambda moment: moment.strftime("%a %b %d %H:%M:%S %z %Y"),
    lambda moment: str(int(moment.timestamp())),
    lambda moment: str(int(moment.timestamp()) * 1000),
]


def delimited_text(rows, delimiter, ending):
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter, lineterminator=ending).writerows(rows)
    return stream.getvalue()


@seeded
@given(
    bars=st.lists(
        st.tuples(st.dates(date(1990, 1, 1), date(2030, 1, 1)), st.integers(1, 10**8)),
        min_size=1,
        max_size=5,
    ),
    date_form=st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%b %d, %Y"]),
    decimals=st.integers(0, 4),
    marks=st.sampled_from([",.", ".,", " ,", "'."]),
    delimiter=st.sampled_from(";\t"),
)
def test_prices_are_right_or_asked_about(new_folder, bars, date_form, decimals, marks, delimiter):
    folder = new_folder()
    expected = [(day, units / 10**decimals) for day, units in bars]
    spelling = str.maketrans(",.", marks)
    rows = [
        (f"{day:{date_form}}", f"{close:,.{decimals}f}".translate(spelling))
        for day, close in expected
    ]
    folder.write("prices/T.csv", delimited_text([("Date", "Close"), *rows], delimiter, "\n"))
    try:
        folder.table("prices")
    except MmarpError as error:
        assert "sources.yml" in str(error)
        order = "day_first" if date_form.startswith("%d") else "month_first"
        decimal = "point" if marks[1] == "." else "comma"
        folder.write("sources.yml", f"prices: {{date_order: {order}, decimal: {decimal}}}")
    assert folder.rows("prices", "price_date", "close") == [(str(d), c) for d, c in expected]


@seeded
@given(
    posts=st.lists(
        st.tuples(
            st.datetimes(datetime(1990, 1, 1), datetime(2030, 1, 1)),
            st.integers(-48, 56),
            st.sampled_from(STAMPS),
            st.text("a é😀,;|\t\n\"'&<{\\", min_size=1).filter(str.strip),
        ),
        min_size=1,
        max_size=6,
    ),
    delimiter=delimiters,
    ending=endings,
)
def test_texts_keep_their_instant_words_and_line(new_folder, posts, delimiter, ending):
    folder = new_folder()
    rows, expected, line = [("Created At", "Text")], [], 2
    for moment, quarters, form, text in posts:
        utc = moment.replace(second=30, microsecond=0)
        local = utc.replace(tzinfo=UTC).astimezone(timezone(timedelta(minutes=15 * quarters)))
        rows.append((form(local), html.escape(text, quote=False)))
        expected.append((str(utc), text, line))
        line += 1 + text.count("\n")
    folder.write("news/n.csv", delimited_text(rows, delimiter, ending))
    assert folder.rows("texts", "published_at", "text", "source_line") == expected


@seeded
@given(
    st.lists(
        st.sampled_from(["2024-01-02,1.5", "", ",", "End", "a,b,c", "2024-01-02,1.5,"]), max_size=40
    )
)
def test_no_line_vanishes_between_the_parts_of_a_file(new_folder, lines):
    folder = new_folder()
    folder.write("prices/T.csv", "\n".join(["date,close", *lines, ""]))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(delimited, "LONGEST_ROW", 40)
        patch.setattr(delimited, "PART_ROWS", 9)
        rows = folder.rows("prices", "source_line", "problem")
    expected = [(n, line[0] == "2") for n, line in enumerate(lines, 2) if line.strip(",")]
    assert [(number, problem is None) for number, problem in rows] == expected


def test_json_lines_keep_their_numbers_between_parts(folder, monkeypatch):
    monkeypatch.setattr(json_lines, "PART_CHARACTERS", 90)
    lines = [json.dumps({"date": "2024-01-02", "text": str(n)}) for n in range(1, 9)]
    folder.write("news/n.jsonl", "\n".join(lines))
    assert folder.rows("texts", "text", "source_line") == [(str(n), n) for n in range(1, 9)]


def test_the_machine_zone_changes_nothing(folder):
    stamps = ["2024-01-02T23:30:00Z", "1704238200", "2024-01-02 18:30"]
    folder.write("news/n.csv", "date,text\n" + "".join(f"{stamp},a\n" for stamp in stamps))
    folder.write("prices/T.csv", "date,close\n2024-01-02 00:00:00+13:00,1\n1704238200,1\n")
    folder.write("sources.yml", '"*": {timezone: America/New_York}')
    script = (
        "import sys, pathlib, conftest; f = conftest.Folder(pathlib.Path(sys.argv[1]));"
        "print(set(f.rows('texts', 'published_at')), set(f.rows('prices', 'price_date')))"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", script, folder.path],
        cwd=Path(__file__).parent,
        env=os.environ | {"TZ": "Asia/Tokyo"},
        text=True,
    )
    assert printed.strip() == "{('2024-01-02 23:30:00',)} {('2024-01-02',)}"
