"""`mmarp whatif` and `mmarp explain`."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer

from mmarp.cli.terminal import DATE_FORMATS, note, note_if_fictional, say, say_table
from mmarp.home import mmarp_home

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

    from mmarp.published import AssetDay
    from mmarp.whatif import Influence, Market

Symbol = Annotated[str, typer.Argument(help="An asset of the last build.")]
Experiment = Annotated[str | None, typer.Option(help="Default: forecast, if it was built.")]
_EFFECTS = ["effect (bp)", "demand shift"]
_UNTRADABLE = {"nowcast": " (a nowcast, not tradable)", "reaction": " (not tradable)"}
_DATE_HELP = "The trading day that is forecast. Default: the asset's last."


def whatif(
    symbol: Symbol,
    headline: Annotated[str, typer.Argument(help="The text to add, in quotes.")],
    date: Annotated[datetime | None, typer.Option(formats=DATE_FORMATS, help=_DATE_HELP)] = None,
    experiment: Experiment = None,
) -> None:
    """Add a headline to a day, and see its curves and its forecast move."""
    from mmarp.whatif import with_headline

    connection, day = _open_day(symbol, date, experiment)
    added, neutral = with_headline(connection, mmarp_home(), day, headline)
    before, after = added.without, added.with_it
    say(f"{_title(day)}\nAdded: {headline}\n")
    curves = (before.demand, after.demand, before.supply, after.supply)
    rows = [
        [
            f"{point['price_offset']:+.1%}",
            f"{point['price']:.6g}",
            *(f"{curve[place]['probability']:.3f}" if curve else "-" for curve in curves),
        ]
        for place, point in enumerate(after.demand)
    ]
    say_table(
        ["offset", "price", "P(buy) before", "after", "P(sell) before", "after"], rows, ">" * 6
    )
    say(f"\nEquilibrium before: {_equilibrium(before)}")
    say(f"Equilibrium after:  {_equilibrium(after)}")
    say(f"Forecast: {_bps(before)} before, {_bps(after)} after\n")
    rows = [[*_effects(added), "this headline"], [*_effects(neutral), "a neutral one"]]
    say_table([*_EFFECTS, ""], rows, ">><")
    _close(connection, day)


def explain(
    symbol: Symbol,
    date: Annotated[datetime | None, typer.Argument(formats=DATE_FORMATS, help=_DATE_HELP)] = None,
    experiment: Experiment = None,
) -> None:
    """Rank a day's texts by how far each moves the forecast.

    A text's effect is the forecast with it, minus the forecast without it.
    """
    from mmarp.whatif import influences

    connection, day = _open_day(symbol, date, experiment)
    ranked, neutral = influences(connection, mmarp_home(), day, note)
    whole = neutral.without
    say(f"{_title(day)}\nForecast: {_bps(whole)}. Equilibrium: {_equilibrium(whole)}.\n")
    rows = [
        [
            *_effects(each),
            f"{each.source_file}:{each.source_line}" if each.source_file else "summary",
            each.text,
        ]
        for each in ranked
    ]
    if rows:
        rows.append([*_effects(neutral), "if added", f"(a neutral headline: {neutral.text})"])
        say_table([*_EFFECTS, "source", "text"], rows, ">><<")
    else:
        say("The model saw no text on this day.")
    _close(connection, day)


def _open_day(
    symbol: str, date: datetime | None, experiment: str | None
) -> tuple[DuckDBPyConnection, AssetDay]:
    from mmarp.analyst import open_published
    from mmarp.published import chosen_day

    connection = open_published(mmarp_home())
    return connection, chosen_day(connection, symbol, date.date() if date else None, experiment)


def _title(day: AssetDay) -> str:
    close = "not yet known" if day.reference_price is None else f"{day.reference_price:.6g}"
    return (
        f"{day.symbol} on {day.trading_date}, "
        f"experiment {day.experiment}{_UNTRADABLE.get(day.timing, '')}, last close {close}"
    )


def _bps(market: Market) -> str:
    return f"{10_000 * market.forecast_return:+z.1f} bp"


def _effects(influence: Influence) -> list[str]:
    return [f"{influence.effect_bps:+z.1f}", f"{influence.demand_shift:+z.2f}"]


def _equilibrium(market: Market) -> str:
    from mmarp.published import LARGEST_RETURN

    if market.status == "no_texts":
        return "none (no_texts)"
    cap = "beyond " if abs(market.equilibrium_return) >= LARGEST_RETURN else ""
    flaw = "" if market.status == "crossed" else f" ({market.status})"
    return f"{cap}{market.equilibrium_return:+.2%}{flaw}"


def _close(connection: DuckDBPyConnection, day: AssetDay) -> None:
    if not day.is_calibrated:
        say("\nWith too few outcomes to calibrate on, the forecast is 0. Read the demand shift.")
    note_if_fictional(connection)
