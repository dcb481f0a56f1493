"""A notebook gets the warehouse's own curves, without a build."""

import pytest
from warehouse_builds import ROOT, frame, home_with_scores, query

import mmarp
from mmarp.errors import MmarpError
from mmarp.project import declared_vars

BUSIEST = """
    select trading_date, texts, reference_price, equilibrium_return, excess_demand, status
    from contexts
    natural join (select * exclude (window_start_at, cutoff_at) from asset_days)
    natural join equilibria
    where experiment = ? and symbol = 'QVLN'
    order by documents desc, trading_date
    limit 1
"""


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MMARP_HOME", raising=False)
    monkeypatch.setenv("MPLBACKEND", "agg")


@pytest.mark.parametrize("experiment", ["forecast", "paper", "nowcast_dense"])
def test_it_asks_the_builds_prompts_and_finds_its_market(
    experiment, study_home, tiny_model, tmp_path
):
    [(day, texts, close, *expected)] = query(study_home, BUSIEST, experiment)
    scores = home_with_scores(tmp_path / "warehouse", study_home) / "scores"
    stored = set(scores.rglob("*.parquet"))
    settings = {"symbol": "QVLN", "last_close": close, "experiment": experiment}
    found = mmarp.simulate("Quivelon Robotics", texts, tiny_model, **settings)

    assert len(texts) > 1 and set(scores.rglob("*.parquet")) == stored
    assert [found.equilibrium, found.excess_demand, found.status] == pytest.approx(expected)
    points = frame(
        study_home,
        f"""from token_probabilities where experiment = '{experiment}' and symbol = 'QVLN'
        and trading_date = '{day}' order by role, price_offset""",
    )
    assert list(found.curves.probability) == pytest.approx(list(points.probability))


def test_good_news_lifts_the_crossing_which_is_on_the_plot(tmp_path):
    good, bad = (
        mmarp.simulate("Acme {price} $'s $", text)
        for text in ("Acme doubles its profit", ["Acme files for bankruptcy"])
    )
    assert good.equilibrium > 0 > bad.equilibrium
    axes = bad.plot()
    axes.figure.canvas.draw()
    assert axes.get_xlim()[0] < bad.equilibrium
    assert [text.get_text() for text in axes.get_legend().texts][:2] == ["Demand", "Supply"]
    assert not list(tmp_path.iterdir())


def test_what_a_clone_says_of_its_dataset_does_not_count(tiny_model, monkeypatch):
    edited = declared_vars(ROOT) | {"symbols": ["AAPL"], "scoring_start": "2024-01-01"}
    monkeypatch.setattr("mmarp.notebook.market.declared_vars", lambda _: edited)
    assert len(mmarp.simulate("Acme", "Acme wins", tiny_model).curves) == 6


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"texts": []}, "at least one text"),
        ({"texts": ["Acme wins", float("nan")]}, "Text 2 cannot be read"),
        ({"experiment": "absent"}, "not in seeds/experiments.csv"),
        ({"experiment": "nowcast_summary"}, "writes no summary"),
        ({"last_close": 0}, "above 0"),
    ],
)
def test_mistakes_are_named(given, words):
    with pytest.raises(MmarpError, match=words):
        mmarp.simulate(**{"name": "Acme", "texts": "Acme wins"} | given)
