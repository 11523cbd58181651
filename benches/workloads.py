"""The workloads and their targets."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from . import binary, inputs
from .binary import Json
from .comparison import Comparison, Target
from .hebbnet_workloads import hebbnet
from .inputs import Files
from .measurement import Measurement
from .race import Side, peer, race

Comparisons = Iterator[Comparison]


@dataclass(frozen=True)
class Bench:
    binary: Path
    fashion: Files
    scratch: Path
    rounds: int
    cifar: Files | None = None
    tables: Path | None = None

    def fits(self, experiment: Json, threads: int = 1, wall: bool = False) -> Side:
        """The quickest fit's `fit_seconds`, or with `wall` the whole command's time."""

        def run() -> Measurement:
            outcome = binary.run(self.binary, experiment, threads)
            model = outcome.report["models"][0]
            return Measurement(
                outcome.wall_seconds if wall else min(model["fit_seconds"]["values"]),
                outcome.peak_mib,
                model["test"]["accuracy"]["mean"],
            )

        return run


def mlp(hidden: list[int], batch: int, epochs: int, rate: float = 0.001) -> Json:
    return {
        "hidden": hidden,
        "batch_size": batch,
        "epochs": epochs,
        "learning_rate": rate,
    }


DIGITS_MLP = mlp([128, 64], 32, 20)
FASHION_MLP = mlp([256, 128], 128, 5)
WIDE_MLP = mlp([512, 128, 32], 32, 5, 1e-4)
WIDE_TARGET = Target(2, most_mib=700)


def against_both(
    bench: Bench,
    work: str,
    files: Files,
    settings: Json,
    target: Target,
    repeats: int = 1,
    steps: int = 1,
) -> Comparisons:
    task = asdict(files) | settings | {"repeats": repeats}
    hebblab = bench.fits(files.experiment({"mlp": settings}, repeats))
    with peer("pytorch_mlp", task) as pytorch:
        ours, theirs = race(bench.rounds, hebblab, pytorch)
    yield Comparison(work, "PyTorch", ours, theirs, target, steps)
    # No target rests on scikit-learn, and more rounds of it would take minutes.
    with peer("sklearn_mlp", task) as sklearn:
        yield Comparison("", "scikit-learn", ours, sklearn(), steps=steps)


def iris(bench: Bench) -> Comparisons:
    work = "Iris, 75 rows, `[70, 30, 10, 10]`, 25 epochs"
    files, settings = (
        inputs.write(bench.scratch, inputs.iris),
        mlp([70, 30, 10, 10], 32, 25),
    )
    return against_both(bench, work, files, settings, Target(55), repeats=20)


def digits(bench: Bench) -> Comparisons:
    work = "digits, 1,797 rows, `[128, 64]`, 20 epochs"
    files = inputs.write(bench.scratch, inputs.digits)
    return against_both(bench, work, files, DIGITS_MLP, Target(13), repeats=3)


def fashion(bench: Bench) -> Comparisons:
    work = "Fashion-MNIST, `[256, 128]`, batch 128, per epoch of 5"
    return against_both(bench, work, bench.fashion, FASHION_MLP, Target(1.9), steps=5)


def wide(bench: Bench) -> Comparisons:
    work = "65,536 inputs, `[512, 128, 32]`, per step of 30"
    files = inputs.write(bench.scratch, inputs.wide)
    return against_both(bench, work, files, WIDE_MLP, WIDE_TARGET, steps=30)


def wide_longer(bench: Bench) -> Comparisons:
    """hebblab's time includes drawing the weights, which weighs less in a longer fit."""
    work = "The same, per step of 120"
    files = inputs.write(bench.scratch, inputs.wide)
    settings = WIDE_MLP | {"epochs": 20}
    with peer("pytorch_mlp", asdict(files) | settings | {"repeats": 1}) as pytorch:
        hebblab = bench.fits(files.experiment({"mlp": settings}))
        ours, theirs = race(bench.rounds, hebblab, pytorch)
    yield Comparison(work, "PyTorch", ours, theirs, WIDE_TARGET, 120)


def many_fits(bench: Bench) -> Comparisons:
    files = inputs.write(bench.scratch, inputs.digits)
    experiment = files.experiment({"mlp": DIGITS_MLP}, repeats=40)
    two, one = race(
        bench.rounds,
        *(bench.fits(experiment, threads, wall=True) for threads in (2, 1)),
    )
    target = Target(1.8, same_accuracy=True)
    yield Comparison("40 digits fits on 2 threads", "1 thread", two, one, target)


def two_threads(bench: Bench) -> Comparisons:
    experiment = bench.fashion.experiment({"mlp": FASHION_MLP})
    task = asdict(bench.fashion) | FASHION_MLP | {"repeats": 1}
    with peer("pytorch_mlp", task, threads=2) as pytorch:
        two, one, theirs = race(
            bench.rounds, bench.fits(experiment, 2), bench.fits(experiment, 1), pytorch
        )
    work = "The Fashion-MNIST fit on 2 threads, per epoch"
    yield Comparison(work, "PyTorch, 2 threads", two, theirs, Target(1), steps=5)
    yield Comparison("", "1 thread", two, one, Target(1, same_accuracy=True), steps=5)


def mcells(bench: Bench) -> Comparisons:
    files, settings, repeats = inputs.write(bench.scratch, inputs.disc), {"s": 4}, 3
    hebblab = bench.fits(files.experiment({"mcells": settings}, repeats))
    with peer("numpy_cells", asdict(files) | settings | {"repeats": repeats}) as numpy:
        ours, theirs = race(bench.rounds, hebblab, numpy)
    yield Comparison(
        "`mcells`, 900,000 rows of 2 features", "NumPy", ours, theirs, Target(3)
    )


def tiles(bench: Bench) -> Comparisons:
    goal, settings = 0.88, {"rule": "three_factor", "grids": 128}
    hebblab = bench.fits(bench.fashion.experiment({"tiles": settings}))
    task = (
        asdict(bench.fashion) | FASHION_MLP | {"epochs": 20, "goal": goal, "repeats": 1}
    )
    with peer("pytorch_mlp", task) as pytorch:
        ours, theirs = race(bench.rounds, hebblab, pytorch)
    work = "Fashion-MNIST to 0.88: `tiles`, `three_factor`, 128 grids"
    target = Target(1, most_mib=2048, least_accuracy=goal)
    yield Comparison(work, "PyTorch's MLP", ours, theirs, target)


def csv(bench: Bench) -> Comparisons:
    path = inputs.write_csv(bench.scratch)

    def hebblab() -> Measurement:
        outcome = binary.call(bench.binary, "inspect", str(path))
        return Measurement(outcome.wall_seconds, outcome.peak_mib)

    with peer("pandas_csv", {"path": str(path)}) as pandas:
        ours, theirs = race(bench.rounds, hebblab, pandas)
    target = Target(1, most_mib=3 * path.stat().st_size / 2**20)
    yield Comparison("Reading a 100 MB CSV", "pandas", ours, theirs, target)


WORKLOADS: dict[str, Callable[[Bench], Comparisons]] = {
    workload.__name__: workload
    for workload in (
        iris,
        digits,
        fashion,
        wide,
        wide_longer,
        many_fits,
        two_threads,
        mcells,
        tiles,
        hebbnet,
        csv,
    )
}
