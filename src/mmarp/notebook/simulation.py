"""What `mmarp.simulate` gives."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from mmarp.published import LARGEST_RETURN

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SIDES = {"buyer": ("Demand", "#1f62c4"), "seller": ("Supply", "#cf5a13")}


@dataclass(frozen=True, eq=False)
class Simulation:
    """`equilibrium` is the return at which the curves cross. It is not calibrated, so it is no
    forecast. `curves` has a row for each role and price, with the line through that role's rows."""

    name: str
    curves: pd.DataFrame = field(repr=False)
    equilibrium: float
    excess_demand: float
    status: str

    def plot(self, axes: Axes | None = None) -> Axes:
        """Demand and supply, with the crossing on the chart also where it is beyond the grid."""
        from matplotlib import pyplot
        from matplotlib.ticker import PercentFormatter

        axes = axes or pyplot.subplots(figsize=(6.4, 4), layout="constrained")[1]
        reach = 1.15 * max(self.curves["price_offset"].abs().max(), abs(self.equilibrium))
        offsets = np.linspace(-reach, reach, 101)
        for role, points in self.curves.groupby("role"):
            (label, colour), line = _SIDES[str(role)], points.iloc[0]
            fitted = line["intercept"] + line["slope"] * offsets
            if line["curve_form"] == "log_odds":
                fitted = 1 / (1 + np.exp(-fitted))
            axes.plot(offsets, fitted, color=colour, label=label)
            axes.plot(points["price_offset"], points["probability"], "o", color=colour)
        if self.status != "flat":
            axes.axvline(self.equilibrium, color="grey", linestyle=":", label=self._verdict())
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.set(
            xlabel="Price against the last close", ylabel="Probability of trading", ylim=(0, 1)
        )
        axes.set_title(self.name, parse_math=False)
        axes.legend(frameon=False)
        return axes

    def _verdict(self) -> str:
        place = "beyond" if abs(self.equilibrium) >= LARGEST_RETURN else "at"
        caveat = ", but a curve slopes the wrong way" if self.status == "wrong_slope" else ""
        return f"They cross {place} {self.equilibrium:+.1%}{caveat}"
