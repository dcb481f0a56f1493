"""`mmarp whatif` and `mmarp explain`."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer

from mmarp.cli.terminal import DATE_FORMATS, note, note_if_fictional, say, say_table
from mmarp.home import mmarp_home

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

    from mmarp.published import AssetDay
    from mmarp.whatif import Market

Symbol = Annotated[str, typer.Argument(help="An asset of the last build.")]
Experiment = Annotated[str | None, typer.Option(help="Default: forecast, if it was built.")]
_DATE_HELP = "The trading day that is forecast. Default: the asset's last."


def whatif(
    symbol: Symbol,
    headline: Annotated[str, typer.Argument(help="The text to add, in quotes.")],
    date: Annotated[datetime | None, typer.Option(formats=DATE_FORMATS, help=_DATE_HELP)] = None,
    experiment: Experiment = None,
) -> None:
    """Add a headline to a day, and see its curves and equilibrium move."""
    from mmarp.whatif import with_headline

    connection, day = _open_day(symbol, date, experiment)
    before, after = with_headline(connection, mmarp_home(), day, headline)
    say(f"{_title(day)}\nAdded: {headline}\n")
    curves = (before.demand, after.demand, before.supply, after.supply)
    rows = [
        [
            f"{points[0]['price_offset']:+.1%}",
            f"{points[0]['price']:.6g}",
            *(f"{point['probability']:.3f}" for point in points),
        ]
        for points in zip(*curves, strict=True)
    ]
    say_table(
        ["offset", "price", "P(buy) before", "after", "P(sell) before", "after"], rows, ">" * 6
    )
    change = after.equilibrium_return - before.equilibrium_return
    say(f"\nEquilibrium before: {_equilibrium(before, day)}")
    say(f"Equilibrium after:  {_equilibrium(after, day)}")
    say(f"Change: {100 * change:+.2f} points, before calibration.")
    note_if_fictional(connection)


def explain(
    symbol: Symbol,
    date: Annotated[datetime | None, typer.Argument(formats=DATE_FORMATS, help=_DATE_HELP)] = None,
    experiment: Experiment = None,
) -> None:
    """Rank a day's texts by how far each moves the equilibrium.

    A text's effect is the equilibrium with it, minus the equilibrium without it.
    """
    from mmarp.whatif import influences

    connection, day = _open_day(symbol, date, experiment)
    whole, ranked = influences(connection, mmarp_home(), day, note)
    say(f"{_title(day)}\nEquilibrium: {_equilibrium(whole, day)}, before calibration.\n")
    rows = [
        [
            f"{100 * each.effect:+.2f}",
            _equilibrium(each.without, day),
            f"{each.source_file}:{each.source_line}" if each.source_file else "summary",
            each.text,
        ]
        for each in ranked
    ]
    if rows:
        say_table(["effect (points)", "without it", "source", "text"], rows, "><<<")
    else:
        say("The model saw no text on this day.")
    note_if_fictional(connection)


def _open_day(
    symbol: str, date: datetime | None, experiment: str | None
) -> tuple["DuckDBPyConnection", "AssetDay"]:
    from mmarp.analyst import open_published
    from mmarp.published import chosen_day

    connection = open_published(mmarp_home())
    return connection, chosen_day(connection, symbol, date.date() if date else None, experiment)


def _title(day: "AssetDay") -> str:
    label = " (a nowcast, not tradable)" if day.timing == "nowcast" else ""
    return (
        f"{day.symbol} on {day.trading_date}, experiment {day.experiment}{label}, "
        f"last close {day.reference_price:.6g}"
    )


def _equilibrium(market: "Market", day: "AssetDay") -> str:
    price = day.reference_price * (1 + market.equilibrium_return)
    flaw = "" if market.status == "crossed" else f" ({market.status})"
    return f"{market.equilibrium_return:+.2%} at {price:.5g}{flaw}"
