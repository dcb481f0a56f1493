"""What stops a build before any scoring, and what it says."""

from datetime import date, timedelta

import pytest
from warehouse_builds import WITHOUT_DBT_TESTS, try_build, write_files

WEEKDAYS = [day for n in range(14) if (day := date(2024, 3, 4) + timedelta(n)).weekday() < 5]
SYMBOLS = ["SPLIT", "REVERSE", "STALE", "TWICE", "MONTHLY", "LATE", "ABSENT", "OPENS", "FINE"]


def prices(closes, days=WEEKDAYS):
    return [("date", "close"), *zip(days, closes, strict=False)]


@pytest.fixture(scope="module")
def refusal(tmp_path_factory):
    folder = tmp_path_factory.mktemp("refusals")
    files = {
        "assets.csv": [("symbol", "asset_class", "timezone", "close_time")]
        + [
            (symbol, "Forex" if symbol == "LATE" else "stock", "UTC", "16:00") for symbol in SYMBOLS
        ],
        "prices/SPLIT.csv": prices([300, 303, 100, 101]),
        "prices/REVERSE.csv": prices([1, 1, 1, 25.2]),
        "prices/STALE.csv": prices([50, 51, 52]),
        "prices/TWICE.csv": prices([50, 51, 52], [*WEEKDAYS[:2], WEEKDAYS[1]]),
        "prices/MONTHLY.csv": prices(
            [50, 51, 52, 53, 54], [date(2024, m, 5) for m in (1, 2, 3, 4, 6)]
        ),
        "prices/LATE.csv": [("date", "open", "close")]
        + [(day, 1.1 + n / 100, 1.1001 + n / 100) for n, day in enumerate(WEEKDAYS)],
        "prices/OPENS.csv": "date,open,close\n2024-03-04,0.5,50\n",
        "prices/FINE.csv": prices([100, 72, 100]),
        "price_fixes.csv": "symbol,date,factor\nSTALE,2024-03-06,4\n",
    }
    result = try_build(
        folder / "home",
        *WITHOUT_DBT_TESTS,
        data_dir=write_files(folder / "data", files),
        experiments=["pre_open", "it's"],
        baselines=["magic"],
    )
    assert result.code != 0
    assert "prompts to score" not in result.output
    assert not (folder / "home/mmarp.duckdb").exists()
    return result.output


@pytest.mark.parametrize(
    "words",
    [
        "prices/SPLIT.csv line 4: SPLIT goes from 303 to 100 on 2024-03-06",
        "SPLIT,2024-03-06,3,",
        "REVERSE,2024-03-07,0.04,",
        "the factor 4 in price_fixes.csv leaves +308%",
        "TWICE has different closes on 2024-03-05: 51.0 in prices/TWICE.csv line 3, 52.0",
        "prices/MONTHLY.csv: from 2024-01-05, MONTHLY has a price about every 31 days",
        "prices/LATE.csv: from 2024-03-04, LATE has closes that equal their opens",
        "OPENS opens at 0.5 and closes at 50 on 2024-03-04",
        "ABSENT is in assets.csv, but prices/ has no usable price",
        "The var experiments names it's, which is not in seeds/experiments.csv",
        "The var baselines names magic",
    ],
)
def test_every_problem_is_reported_at_once(refusal, words):
    assert words in refusal


def test_a_move_within_the_limit_passes(refusal):
    assert "FINE" not in refusal


def test_a_missing_folder_gets_one_short_error(tmp_path):
    result = try_build(tmp_path, *WITHOUT_DBT_TESTS, data_dir=tmp_path / "nowhere")
    assert result.code != 0
    assert "nowhere" in result.output
    assert "with 1 error" in result.output
    assert "Traceback" not in result.output
