"""The scorer's peak memory with 1,000 prices and with an 8,000-token context. Linux only."""

import multiprocessing
import re
from argparse import ArgumentParser
from pathlib import Path

from harness.models import full_name
from harness.table import markdown
from harness.workload import Shape, workload

from mmarp.scoring import load_scorer
from mmarp.scoring.spec import DTYPES

# Tokens of news, and prices.
CASES = {"usual": (300, 7), "prices": (300, 1000), "context": (8000, 7)}


def resident_mib(kind: str) -> str:
    [kib] = re.findall(rf"{kind}:\s+(\d+)", Path("/proc/self/status").read_text())
    return f"{int(kib) / 1024:,.0f}"


def measure(model: str, dtype: str, context_tokens: int, prices: int) -> dict[str, str]:
    scorer = load_scorer(full_name(model), dtype)
    loading_peak, loaded = resident_mib("VmHWM"), resident_mib("VmRSS")
    # Resets the peak, so that loading's does not hide scoring's.
    Path("/proc/self/clear_refs").write_text("5")
    scorer.score(*workload(scorer.tokenizer, Shape(1, context_tokens, prices)))
    return {
        "Tokens of news": f"{context_tokens:,}",
        "Prices": f"{prices:,}",
        "Peak while loading": loading_peak,
        "Once loaded": loaded,
        "Peak while scoring": resident_mib("VmHWM"),
    }


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="360M")
    parser.add_argument("--dtype", choices=DTYPES, default="auto")
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    flags = parser.parse_args()
    lines = []
    for case in flags.cases:
        with multiprocessing.get_context("spawn").Pool(1) as fresh_process:
            lines.append(fresh_process.apply(measure, (flags.model, flags.dtype, *CASES[case])))
    print(f"{flags.model}, {flags.dtype}, two roles. Resident memory in MiB.\n\n{markdown(lines)}")


if __name__ == "__main__":
    main()
