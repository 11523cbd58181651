"""Times hebblab beside PyTorch, scikit-learn, NumPy and pandas."""

import tempfile
from pathlib import Path

from . import inputs, markdown, options
from .comparison import COLUMNS
from .workloads import WORKLOADS, Bench


def main() -> None:
    parser = options.parser(__doc__)
    parser.add_argument("names", nargs="*", help=f"any of: {', '.join(WORKLOADS)}")
    parser.add_argument("--rounds", type=int, default=3, help="turns of each side")
    given = parser.parse_args()
    if unknown := set(given.names) - set(WORKLOADS):
        parser.error(f"no workload {min(unknown)}; choose from {', '.join(WORKLOADS)}")
    if given.rounds < 1:
        parser.error("--rounds must be at least 1")

    markdown.header(*COLUMNS)
    with tempfile.TemporaryDirectory() as scratch:
        fashion = inputs.fashion(given.fashion)
        bench = Bench(given.binary.resolve(), fashion, Path(scratch), given.rounds)
        for name in given.names or WORKLOADS:
            for comparison in WORKLOADS[name](bench):
                markdown.row(*comparison.cells())


if __name__ == "__main__":
    main()
