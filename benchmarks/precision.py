"""How closely a precision's equilibria follow float32's, on the published days with texts."""

import time
from argparse import ArgumentParser
from typing import Any

import numpy as np
from harness.models import full_name

from mmarp.analyst import built_spec, open_published
from mmarp.asking.pending import message
from mmarp.home import mmarp_home
from mmarp.scoring import load_scorer
from mmarp.scoring.spec import DTYPES

SAMPLE = """
    create temporary table sample as
    with days as (
        select experiment, symbol, trading_date, context_text from contexts
        where experiment = $experiment and documents > 0
        order by md5(symbol || trading_date) limit $days
    )
    select row_number() over () - 1 as number, '' as scenario, *
    from days inner join agent_prompts using (experiment, symbol, trading_date)
"""
EQUILIBRIA = (
    "select equilibrium_return from edited_equilibria('scored') order by symbol, trading_date"
)


def timed_scores(model: str, dtype: str, rows: list[dict[str, Any]]) -> np.ndarray:
    scorer = load_scorer(model, dtype)
    render, started = scorer.tokenizer.render, time.perf_counter()
    prompts = [render(message(row["context_text"], row["question"]), row["reply"]) for row in rows]
    scores = scorer.score(prompts, [row["options"] for row in rows])
    print(f"{scorer.setup}: {len(rows) / (time.perf_counter() - started):.1f} prompts/s")
    return scores


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--experiment", default="forecast")
    parser.add_argument("--days", type=int, default=60)
    parser.add_argument("--model", help="by default the experiment's")
    parser.add_argument("--dtype", choices=DTYPES, default="auto")
    flags = parser.parse_args()
    connection = open_published(mmarp_home())
    model = full_name(flags.model or built_spec(connection, flags.experiment).model)
    connection.execute(SAMPLE, {"experiment": flags.experiment, "days": flags.days})
    sample = connection.sql("from sample order by number").to_arrow_table()
    log_odds, equilibria = [], []
    for dtype in ("float32", flags.dtype):
        scores = timed_scores(model, dtype, sample.to_pylist())
        connection.register("scored", sample.append_column("log_probabilities", [scores.tolist()]))
        equilibria.append(connection.sql(EQUILIBRIA).fetchnumpy()["equilibrium_return"])
        log_odds.append(np.diff(scores))
    print(f"Error in log-odds: {np.sqrt(np.mean(np.diff(log_odds, axis=0) ** 2)):.3f}")
    print(f"Correlation of {len(equilibria[0])} equilibria: {np.corrcoef(equilibria)[0, 1]:.4f}")
    print(f"Their spread in float32: {np.std(equilibria[0]):.4f}")
    print(f"Largest difference: {np.abs(np.diff(equilibria, axis=0)).max():.4f}")


if __name__ == "__main__":
    main()
