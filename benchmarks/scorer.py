"""Times the scorer against transformers and llama.cpp, on the same ids, precision and threads."""

from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser, BooleanOptionalAction, Namespace

import torch
from harness.limit import HOW_COUNTED
from harness.models import RANDOM_MISTRAL
from harness.table import markdown, speed_cells
from harness.timing import measure
from harness.workload import CONTEXT_TOKENS

from mmarp.scoring.precision import resolve_dtype
from mmarp.scoring.spec import DTYPES

PEERS = ("transformers", "transformers-mask", "llamacpp")


def parse_flags() -> Namespace:
    parser = ArgumentParser(description=__doc__, formatter_class=ArgumentDefaultsHelpFormatter)
    add = parser.add_argument
    models = f"135M, 360M, 1.7B, a hub name, a folder, or on CUDA {RANDOM_MISTRAL}"
    peers = PEERS[:2] if torch.cuda.is_available() else PEERS
    add("--models", nargs="+", default=["360M", "1.7B"], help=models)
    add("--contexts", nargs="+", choices=CONTEXT_TOKENS, default=[*CONTEXT_TOKENS], help="rows")
    add("--prices", nargs="+", type=int, default=[5, 21, 101], help="rows; each has two roles")
    add("--dtype", choices=DTYPES, default="auto", help="of every engine's weights")
    add("--threads", type=int, default=torch.get_num_threads(), help="of every engine")
    add("--repeats", type=int, default=1, help="the fastest run counts")
    add("--peers", nargs="+", choices=PEERS, default=peers, help="engines to compare with")
    add("--lone-prompts", type=int, default=2, help="prompts timed one at a time, per context")

    add = parser.add_argument_group("transformers").add_argument
    add("--attention", choices=("sdpa", "eager"), default="sdpa", help="attention kernel")
    add("--suffix-batch", type=int, default=32, help="price suffixes per pass")

    add = parser.add_argument_group("llama.cpp").add_argument
    add("--micro-batch", type=int, default=512, help="n_ubatch")
    add("--flash", action=BooleanOptionalAction, default=True, help="flash attention")
    add("--kv-type", choices=("f16", "bf16", "f32"), default="f16", help="of keys and values")
    return parser.parse_args()


def main() -> None:
    flags = parse_flags()
    flags.dtype = resolve_dtype(flags.dtype)
    torch.set_num_threads(flags.threads)
    rows = [row for model in flags.models for row in measure(model, flags)]
    device = torch.cuda.get_device_name() if torch.cuda.is_available() else "CPU"
    print(f"\n{device}, {flags.threads} threads, {flags.dtype}, fastest of {flags.repeats}.\n")
    print(markdown([speed_cells(row) for row in rows]))
    print(
        "\nRates are prompts per second; in brackets, how many times as fast we are. Gaps are from "
        f"our log-odds, for each peer in turn. The limit is a lone product's rate. {HOW_COUNTED}"
    )


if __name__ == "__main__":
    main()
