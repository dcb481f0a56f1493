"""`mmarp plan` and `mmarp check`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mmarp.cli.terminal import note, say, say_table
from mmarp.errors import MmarpError
from mmarp.project import is_project, nearest_project

if TYPE_CHECKING:
    from mmarp.preflight.file_groups import FileGroup

CHECK_FAILED = 3

Vars = Annotated[str, typer.Option("--vars", help="As for dbt, such as '{dtype: float32}'.")]


def plan(
    variables: Vars = "{}",
    probe: Annotated[
        bool, typer.Option(help="Run the model for a few seconds, to estimate the time.")
    ] = True,
) -> None:
    """Show how the files are read, count what a build would score, and estimate its time.

    Run it in the project's folder. It stores no score, and can run beside a build.
    """
    if not is_project(Path.cwd()):
        raise MmarpError("This folder is no mmarp project. Go to yours, or run: mmarp init DIR")

    from mmarp.preflight.plan import plan_build
    from mmarp.preflight.scratch import parse_vars

    jobs = plan_build(Path.cwd(), parse_vars(variables), probe, _show_files)
    rows = [
        [
            job.work,
            job.model,
            f"{job.new:,}",
            f"{job.stored:,}",
            "?" if job.cost.tokens is None else f"{job.cost.tokens:,}",
            "?" if job.cost.seconds is None else _duration(job.cost.seconds),
        ]
        for job in jobs
    ]
    say_table(["work", "model", "new", "stored", "tokens", "time"], rows, "<<>>>>")
    times = [job.cost.seconds for job in jobs if job.new]
    known = [seconds for seconds in times if seconds is not None]
    if not times:
        say("\nNothing is new: the build will not run a language model.")
    elif known:
        rest = "" if known == times else ", plus the work marked ?"
        say(f"\nExpect about {_duration(sum(known))} of model time on this machine{rest}.")


def check(
    model: Annotated[
        str | None, typer.Argument(help="A hub name or a folder. Default: the experiment's.")
    ] = None,
    prompt_set: Annotated[
        str | None, typer.Option(help="A set in seeds/prompts.csv. Default: the experiment's.")
    ] = None,
    experiment: Annotated[
        str, typer.Option(help="The row of seeds/experiments.csv with the other settings.")
    ] = "forecast",
    variables: Vars = "{}",
) -> None:
    """See whether a model reacts to news and slopes the right way.

    It scores plainly good and plainly bad invented headlines. The exit code is 0 for a pass and
    3 for a fail.
    """
    from mmarp.preflight.check import LEAST_AUC, LEAST_RIGHT_SLOPES, check_model
    from mmarp.preflight.scratch import parse_vars

    values = parse_vars(variables) | ({"model": model} if model else {})
    note("Scoring invented headlines. A model that is not on this machine is downloaded first.")
    checked = check_model(nearest_project(), experiment, prompt_set, values)
    rows = [
        [
            each.asset_class,
            str(each.headlines),
            f"{each.auc:.3f}",
            f"{each.right_slope_share:.0%}",
            f"{each.crossed_share:.0%}",
            f"{each.option_mass:.3f}",
        ]
        for each in checked.findings
    ]
    say(f"{checked.model}, prompt set {checked.prompt_set}\n")
    say_table(
        ["class", "headlines", "AUC", "right slopes", "crossed", "option mass"], rows, "<>>>>>"
    )
    say(f"\nTo pass, the row all needs AUC {LEAST_AUC} and {LEAST_RIGHT_SLOPES:.0%} right slopes.")
    *classes, overall = checked.findings
    if overall.faults:
        say(f"Fail: {', and '.join(overall.faults)}.")
        raise typer.Exit(CHECK_FAILED)
    say("Pass: it reacts to plain news and slopes the right way. That shows no forecasting skill.")
    for weak in filter(lambda finding: finding.faults, classes):
        say(f"But for {weak.asset_class} alone, {', and '.join(weak.faults)}.")


def _show_files(groups: list[FileGroup]) -> None:
    for group in groups:
        others = f" and {group.files - 1:,} more" if group.files > 1 else ""
        say(f"{group.first_file}{others}: {group.rows:,} rows")
        rows = (
            "  ".join(" ".join((cell or "?").split()) for cell in row) for row in group.first_rows
        )
        for line in (*group.read_as.splitlines(), *(f"> {row}" for row in rows)):
            say(f"  {line}")
        say("")


def _duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"
