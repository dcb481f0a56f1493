import re

import pytest
from warehouse_builds import DEMO, query

from mmarp.analyst import open_published
from mmarp.published import chosen_day
from mmarp.whatif import influences

FIRE = "Fire destroys Quivelon's only factory"


def test_whatif_repeats_a_built_scenario_without_loading_the_model(imports_of, demo_home):
    [(day, before, after, effect, shift, neutral)] = query(
        demo_home,
        "select trading_date, return_before, return_after, effect_bps, demand_shift, "
        "neutral_demand_shift from scenario_results "
        "where scenario = 'fire'",
    )
    out, imported = imports_of("whatif", "qvln", FIRE, MMARP_HOME=demo_home)
    assert f"QVLN on {day}" in out
    assert re.findall(r"Equilibrium \w+: +(\S+)", out) == [f"{before:+.2%}", f"{after:+.2%}"]
    assert re.search(rf"{effect:.1f} +{shift:.2f} +this headline", out)
    assert f"{neutral:+.2f}  a neutral one" in out
    assert not imported & {"torch", "transformers"}


def test_a_nowcast_and_fiction_are_labelled(cli, altered_home):
    result = cli(
        "whatif", "QVLN", FIRE, home=altered_home("update asset_days set timing = 'nowcast'")
    )
    assert "a nowcast, not tradable" in result.out
    assert "fictional" in result.err


def test_a_headline_stays_text(cli, altered_home, tiny_model):
    home = altered_home(f"update experiment_settings set model = '{tiny_model}'")
    result = cli("whatif", "QVLN", "It's {price}'); --\x1b[2J", "--date", "2025-03-04", home=home)
    assert result.code == 0
    assert "QVLN on 2025-03-04" in result.out
    assert "Added: It's {price}'); --\\x1b[2J\n" in result.out


def test_explain_gives_each_storys_effect_and_names_its_line(cli, demo_home):
    [(symbol, day, effects)] = query(
        demo_home,
        "select symbol, trading_date, list(effect_return order by abs(effect_return) desc) "
        "from story_effects where trading_date > '2025-06-01' "
        "group by all order by count(*) desc, 1, 2 limit 1",
    )
    out = cli("explain", symbol, day, home=demo_home).out
    rows = re.findall(r"^ *([-+][\d.]+) .* (\S+\.csv):(\d+) +(.*)$", out, re.MULTILINE)
    assert f"Forecast: {10_000 * sum(effects):+.1f} bp" in out
    assert len(rows) > 3
    assert [float(row[0]) / 10_000 for row in rows] == pytest.approx(effects, abs=1e-5)
    for _, file, line, text in rows:
        assert text in (DEMO / file).read_text(encoding="utf-8").splitlines()[int(line) - 1]


@pytest.mark.parametrize("is_first_day", [True, False])
def test_whatif_works_without_texts_and_without_a_calibration(cli, demo_home, is_first_day):
    [(day,)] = query(
        demo_home,
        f"select {'min' if is_first_day else 'max'}(trading_date) from contexts "
        "where symbol = 'QVLN' and documents = 0",
    )
    out = cli("whatif", "QVLN", FIRE, "--date", day, home=demo_home).out
    effect, shift = map(float, re.search(r"(\S+) +(\S+) +this headline", out).groups())
    assert "Equilibrium before: none (no_texts)" in out
    assert shift < 0
    assert effect == 0 if is_first_day else effect < 0
    assert ("Read the demand shift" in out) == is_first_day


def test_a_summarys_lines_are_ranked_and_have_no_file(altered_home, tiny_model):
    home = altered_home(
        f"""
        update experiment_settings set model = '{tiny_model}', context_rule = 'summary';
        update contexts set documents = 1, texts = ['Up', 'Down'];
        """
    )
    with open_published(home) as connection:
        day = chosen_day(connection, "QVLN", None, None)
        ranked, _ = influences(connection, home, day)
    assert {(each.text, each.source_file) for each in ranked} == {("Up", None), ("Down", None)}
    assert all(each.without.demand != each.with_it.demand for each in ranked)


def test_explain_says_when_there_was_no_text(cli, demo_home):
    [(symbol, day)] = query(
        demo_home, "select symbol, trading_date from contexts where documents = 0 limit 1"
    )
    assert "saw no text" in cli("explain", symbol, day, home=demo_home).out


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["explain", "AAPL'"], "It has BRMW, ELDV, MRTK, ORV, QVLN, SOLQ, TESSITE."),
        (["explain", "QVLN", "2025-03-08"], "The nearest is for 2025-03-07."),
        (["explain", "QVLN", "--experiment", "paper"], "It has forecast."),
        (["whatif", "QVLN", " "], "The headline is empty."),
    ],
)
def test_a_wrong_request_says_what_there_is(cli, demo_home, arguments, advice):
    result = cli(*arguments, home=demo_home)
    assert result.code == 1
    assert advice in result.err


def test_a_database_of_the_old_models_is_told_how_to_upgrade(cli, altered_home):
    result = cli("explain", "QVLN", home=altered_home("drop table details.story_signals"))
    assert result.code == 1
    assert "mmarp init" in result.err
