"""Times the scorer against transformers, llama.cpp and ONNX Runtime, on the same token ids."""

from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser, BooleanOptionalAction, Namespace

# Before torch, which reads the threads' settings as it loads.
import mmarp.scoring  # isort: skip

import torch
from harness.engines import OURS, PEERS, REFERENCE, default_peers
from harness.limit import HOW_COUNTED, product_rate, tree_flops
from harness.models import RANDOM_MISTRAL, open_config, open_tokenizer
from harness.table import markdown, speed_cells
from harness.timing import measure
from harness.workload import SHAPES, workload

from mmarp.scoring.loading.hardware import best_device
from mmarp.scoring.planning.tree import build_tree


def parse_flags() -> Namespace:
    parser = ArgumentParser(description=__doc__, formatter_class=ArgumentDefaultsHelpFormatter)
    add = parser.add_argument
    models = f"135M, 360M, 1.7B, a hub name, a folder, or on CUDA {RANDOM_MISTRAL}"
    add("--models", nargs="+", default=["360M", "1.7B"], help=models)
    add("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES), help="rows")
    add("--dtype", choices=mmarp.scoring.spec.DTYPES, default="auto", help="ours")
    add("--threads", type=int, default=torch.get_num_threads(), help="of every engine")
    add("--repeats", type=int, default=1, help="the fastest run counts")
    add("--peers", nargs="+", choices=PEERS, default=default_peers(), help="to compare with")
    add("--peer-chunk", type=int, help="tokens a pass, in transformers and ONNX Runtime")

    add = parser.add_argument_group("llama.cpp").add_argument
    add("--micro-batch", type=int, default=512, help="n_ubatch")
    add("--flash", action=BooleanOptionalAction, default=True, help="flash attention")
    add("--kv-type", choices=("f16", "bf16", "f32"), default="f16", help="of keys and values")
    return parser.parse_args()


def model_lines(model: str, flags: Namespace) -> list[dict[str, str]]:
    engines = dict.fromkeys([OURS, REFERENCE, *flags.peers])
    timings = {engine: measure(engine, model, flags) for engine in engines}
    tokenizer, config = open_tokenizer(model), open_config(model)
    limit, lines = product_rate(config, flags.dtype), []
    for shape in flags.shapes:
        tree = build_tree(tokenizer.continuations(*workload(tokenizer, SHAPES[shape])))
        known = len(tokenizer.opening)
        rate = tree_flops(config, tree, known) / timings[OURS][shape].seconds
        lines.append(
            {"Model": model, "Shape": shape, "Tokens": f"{len(tree.tokens) - known:,}"}
            | speed_cells({engine: each[shape] for engine, each in timings.items()})
            | {"Share of the limit": f"{rate / limit:.0%} of {limit / 1e9:,.0f}"}
        )
    return lines


def main() -> None:
    flags = parse_flags()
    torch.set_num_threads(flags.threads)
    lines = [line for model in flags.models for line in model_lines(model, flags)]
    print(f"\n{best_device()}, {flags.threads} threads, fastest of {flags.repeats}.\n")
    print(markdown(lines))
    print(
        "\nRates are prompts per second; in brackets, the root mean square error in log-odds "
        "against float32. The lead is over the fastest peer whose error is at most twice ours. The "
        f"limit is a lone product's rate, in 10⁹ operations a second. {HOW_COUNTED}"
    )


if __name__ == "__main__":
    main()
