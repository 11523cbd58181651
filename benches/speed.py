"""Times hebblab beside PyTorch, scikit-learn, NumPy and pandas."""

import tempfile
from pathlib import Path

from . import (
    baseline_workloads,
    cnn_workloads,
    inputs,
    markdown,
    options,
    reading_workloads,
    rule_workloads,
    sparse_workloads,
    workloads,
)
from .comparison import COLUMNS
from .workloads import Bench

WORKLOADS = (
    workloads.WORKLOADS
    | cnn_workloads.WORKLOADS
    | baseline_workloads.WORKLOADS
    | reading_workloads.WORKLOADS
    | rule_workloads.WORKLOADS
    | sparse_workloads.WORKLOADS
)


def main() -> None:
    parser = options.parser(__doc__)
    parser.add_argument("names", nargs="*", help=f"any of: {', '.join(WORKLOADS)}")
    parser.add_argument("--rounds", type=int, default=3, help="turns of each side")
    parser.add_argument(
        "--cifar", type=Path, help="the folder of CIFAR-10's four .npy files"
    )
    parser.add_argument(
        "--tables",
        type=Path,
        help="a folder of .csv.gz tables with the columns `class` and `fold`",
    )
    given = parser.parse_args()
    if unknown := set(given.names) - set(WORKLOADS):
        parser.error(f"no workload {min(unknown)}; choose from {', '.join(WORKLOADS)}")
    if given.rounds < 1:
        parser.error("--rounds must be at least 1")

    markdown.header(*COLUMNS)
    with tempfile.TemporaryDirectory() as scratch:
        fashion = inputs.fashion(given.fashion)
        binary, cifar = given.binary.resolve(), inputs.cifar(given.cifar)
        bench = Bench(binary, fashion, Path(scratch), given.rounds, cifar, given.tables)
        for name in given.names or WORKLOADS:
            for comparison in WORKLOADS[name](bench):
                markdown.row(*comparison.cells())


if __name__ == "__main__":
    main()
