"""What the laboratory's features cost: each is timed beside the same work without it, or beside a peer."""

import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from . import binary, markdown, options
from .binary import Json

UNITS, INPUTS, ROWS, BATCH = 64, 64, 20_000, 32


def numpy_seconds(x: np.ndarray) -> float:
    """One pass of `tanh(u * x - w)`, which does not separate into matrix products."""
    weights = np.random.default_rng(0).normal(0, 0.1, (UNITS, INPUTS)).astype("f4")
    began = time.perf_counter()
    for batch in x.reshape(-1, BATCH, INPUTS):
        sums = batch @ weights.T
        weights += 1e-4 * np.tanh(sums[:, :, None] * batch[:, None, :] - weights).sum(0)
    return time.perf_counter() - began


def main() -> None:
    hebblab = options.parser(__doc__).parse_args().binary.resolve()

    def seconds(run: Json) -> float:
        return min(binary.run(hebblab, run, 1).wall_seconds for _ in range(2))

    def inspecting(path: Path, related: str) -> float:
        began = time.perf_counter()
        command = [hebblab, "inspect", path, f"--set=evaluation.related={related}"]
        subprocess.run(list(map(str, command)), check=True, capture_output=True)
        return time.perf_counter() - began

    def row(work: str, against: str, ours: float, theirs: float) -> None:
        markdown.row(work, against, f"{ours:.2f} s", f"{theirs:.2f} s")

    markdown.header("Work", "Against", "Time", "The other's time")
    plain, measured = (
        seconds(
            {
                "data": {"source": "digits"},
                "evaluation": {"layers": layers},
                "models": ["mlp"],
            }
        )
        for layers in (False, True)
    )
    row("`layers: true`, an `mlp` on digits", "the same without it", measured, plain)
    short, long = (
        seconds(
            {
                "data": {"source": "drift", "rows": rows, "order": "file"},
                "evaluation": {"test_then_train": True},
                "models": ["mlp", {"hebbnet": {"layers": [{"units": 32}]}}],
            }
        )
        for rows in (10_000, 100_000)
    )
    row("`test_then_train` on 100,000 rows", "10,000 rows", long, short)
    with tempfile.TemporaryDirectory() as scratch:
        random, path = np.random.default_rng(0), Path(scratch) / "rows.npy"
        table = random.normal(size=(1_000_000, 11)).astype("f4")
        table[:, -1] = table[:, 0] + table[:, -1] > 0
        np.save(path, table)
        times = [
            min(inspecting(path, own) for _ in range(2)) for own in ("auto", "none")
        ]
        row("Reading a million rows with `related: auto`", "`related: none`", *times)

        x = random.normal(size=(ROWS, INPUTS)).astype("f4")
        np.save(path, x)
        network = {"layers": [{"units": UNITS}], "rule": "slow", "whiten": False}
        one, eleven = (
            seconds(
                {
                    "data": {"source": str(path), "target": "none"},
                    "evaluation": {"test_rows": [1, 2, 3, 4, 5]},
                    "rules": {"slow": "tanh(u * x - w)"},
                    "models": [{"hebbnet": network | {"epochs": epochs}}],
                }
            )
            for epochs in (1, 11)
        )
        row(
            "One pass of a formula that does not separate",
            "NumPy",
            (eleven - one) / 10,
            numpy_seconds(x),
        )


if __name__ == "__main__":
    main()
