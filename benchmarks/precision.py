"""How closely bfloat16's equilibria follow float32's, on asset-days of the published database."""

import time
from argparse import ArgumentParser

import numpy as np

from mmarp.analyst import built_spec, open_published
from mmarp.home import mmarp_home
from mmarp.scoring import load_scorer
from mmarp.store.scores import message

SAMPLE = """
    create temporary table sample as
    with days as (
        select experiment, symbol, trading_date, context_text from contexts
        where experiment = $experiment
        order by md5(symbol || trading_date) limit $days
    )
    select row_number() over () - 1 as number, '' as scenario, *
    from days inner join agent_prompts using (experiment, symbol, trading_date)
"""
EQUILIBRIA = (
    "select equilibrium_return from edited_equilibria('scored') order by symbol, trading_date"
)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--experiment", default="forecast")
    parser.add_argument("--days", type=int, default=60)
    connection = open_published(mmarp_home())
    flags = parser.parse_args()
    connection.execute(SAMPLE, vars(flags))
    sample = connection.sql("from sample order by number").to_arrow_table()
    rows, equilibria = sample.to_pylist(), []
    for dtype in ("float32", "bfloat16"):
        scorer = load_scorer(built_spec(connection, flags.experiment).model, dtype)
        render, started = scorer.tokenizer.render, time.perf_counter()
        prompts = [
            render(message(row["context_text"], row["question"]), row["reply"]) for row in rows
        ]
        scores = scorer.score(prompts, [row["options"] for row in rows])
        print(f"{dtype}: {len(rows) / (time.perf_counter() - started):.1f} prompts/s")
        connection.register("scored", sample.append_column("log_probabilities", [scores.tolist()]))
        equilibria.append(connection.sql(EQUILIBRIA).fetchnumpy()["equilibrium_return"])
    print(f"Correlation of {len(equilibria[0])} equilibria: {np.corrcoef(equilibria)[0, 1]:.4f}")
    print(f"Largest difference: {np.abs(np.diff(equilibria, axis=0)).max():.4f}")


if __name__ == "__main__":
    main()
