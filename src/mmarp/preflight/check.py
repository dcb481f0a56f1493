"""Whether a model reacts to news and slopes the right way, by the project's own dbt models.

`headlines.csv` holds a good and a bad headline for each of 28 assets. They are invented and
model-labelled. They are also held out: tune no prompt or setting on them. In the kind `supply`
the tone need not match the move, as when a shortage lifts a price. Those are shown apart.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from mmarp.errors import MmarpError
from mmarp.preflight.scratch import scratch_warehouse
from mmarp.project import NO_DATASET_VARS, declared_vars, seed_file

LEAST_AUC = 0.95
LEAST_RIGHT_SLOPES = 0.95

_HEADLINES = Path(__file__).with_name("headlines.csv")
_FIRST_DAY, _GOOD_DAY, _BAD_DAY = "2025-03-03", "2025-03-04", "2025-03-05"
_DATASET = {
    "assets.csv": (
        "select symbol, name, asset_class, 'UTC' as timezone, '20:00' as close_time, "
        "'USD' as currency"
    ),
    "prices/all.csv": f"select symbol, unnest({[_FIRST_DAY, _GOOD_DAY]}) as date, price as close",
    "news/all.csv": (
        f"select symbol, unnest({[_GOOD_DAY, _BAD_DAY]}) || 'T12:00:00Z' as published_at, "
        "unnest([good, bad]) as text"
    ),
}
_VARS = NO_DATASET_VARS | {"start_date": _GOOD_DAY, "end_date": _BAD_DAY}
# As a nowcast, each day reads its own headline. The timing appears in no prompt.
_EXPERIMENT = """
    create table details.experiments as
    select * replace ('nowcast' as timing, coalesce($prompt_set, prompt_set) as prompt_set)
    from read_csv($seed, types = {'model': varchar, 'grid_width': double})
    where experiment = $experiment
"""
_FINDINGS = f"""
    with classes as (
        select symbol,
            unnest(if(kind = 'plain', [asset_class, 'all'], ['supply news'])) as asset_class
        from read_csv($headlines)
    ),
    days as (
        select * from equilibria inner join classes using (symbol)
    ),
    ranking as (
        select asset_class,
            avg((sign(good.excess_demand - bad.excess_demand) + 1) / 2) as auc
        from days as good inner join days as bad using (asset_class)
        where good.trading_date = '{_GOOD_DAY}' and bad.trading_date = '{_BAD_DAY}'
        group by all
    )
    select asset_class, sum(n)::integer, any_value(auc),
        avg((demand_right_slope_share + supply_right_slope_share) / 2),
        avg(crossed_share), avg(mean_option_mass)
    from simulation_quality
    inner join classes using (symbol)
    inner join ranking using (asset_class)
    group by asset_class
    order by asset_class = 'all', asset_class = 'supply news', asset_class desc
"""


@dataclass(frozen=True)
class Finding:
    asset_class: str
    headlines: int
    auc: float
    right_slope_share: float
    crossed_share: float
    option_mass: float

    @property
    def faults(self) -> list[str]:
        faults = {
            "it does not tell good news from bad well enough": self.auc < LEAST_AUC,
            "too many curves slope the wrong way": self.right_slope_share < LEAST_RIGHT_SLOPES,
        }
        return [fault for fault, is_present in faults.items() if is_present]


@dataclass(frozen=True)
class Checked:
    """`findings` are by asset class, and end with that of all plain headlines together."""

    model: str
    prompt_set: str
    findings: list[Finding]


def check_model(
    project: Path, experiment: str, prompt_set: str | None, values: dict[str, Any]
) -> Checked:
    """Takes the grid, the personas and the curve form from `experiment`."""
    with scratch_warehouse(project) as scratch:
        dataset = scratch.folder / "dataset"
        with scratch.connect() as connection:
            _write_dataset(connection, dataset)
            _supply_experiment(connection, project, experiment, prompt_set)
        own_values = _VARS | {"data_dir": str(dataset), "experiments": [experiment]}
        own_seeds = declared_vars(project).get("own_seeds") or []
        own_values["own_seeds"] = [name for name in own_seeds if name != "experiments"]
        scratch.build(["+simulation_quality"], ["experiments"], values | own_values)
        with scratch.connect() as connection:
            [used] = connection.sql("select model, prompt_set from experiment_settings").fetchall()
            rows = connection.execute(_FINDINGS, {"headlines": str(_HEADLINES)}).fetchall()
    return Checked(used[0], used[1], [Finding(*row) for row in rows])


def _write_dataset(connection: DuckDBPyConnection, folder: Path) -> None:
    connection.register("headlines", connection.read_csv(str(_HEADLINES)))
    for name, columns in _DATASET.items():
        (folder / name).parent.mkdir(exist_ok=True)
        connection.sql(f"{columns} from headlines").write_csv(str(folder / name))


def _supply_experiment(
    connection: DuckDBPyConnection, project: Path, experiment: str, prompt_set: str | None
) -> None:
    seed = seed_file(project, "experiments")
    connection.execute("create schema details")
    settings = {"seed": str(seed), "experiment": experiment, "prompt_set": prompt_set}
    if connection.execute(_EXPERIMENT, settings).fetchall() != [(1,)]:
        raise MmarpError(f"{seed} needs exactly one row for the experiment {experiment}.")
