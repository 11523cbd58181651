"""Each rule that uses labels, beside the same updates written by hand in PyTorch."""

from collections.abc import Callable
from dataclasses import asdict

from . import inputs
from .binary import Json
from .comparison import Comparison, Target
from .inputs import Files
from .race import peer, race
from .rules import WAYS
from .workloads import DIGITS_MLP, Bench, Comparisons, mlp

# hebblab standardises images for all but these.
NOT_STANDARDIZING = ("backprop", "predictive", "none")


def each_rule(
    bench: Bench, work: str, files: Files, network: Json, ratio: float, threads: int
) -> Comparisons:
    is_small = files != bench.fashion
    repeats = 3 if is_small else 1
    for name, keys in WAYS.items():
        if name == "competitive":
            continue
        standardize = name not in NOT_STANDARDIZING and not is_small
        task = {"rule": name, "repeats": repeats, "standardize": standardize}
        experiment = files.experiment({"mlp": network | keys}, repeats)
        with peer("pytorch_rules", asdict(files) | network | task, threads) as pytorch:
            ours, theirs = race(bench.rounds, bench.fits(experiment, threads), pytorch)
        yield Comparison(f"{work}: `{name}`", "PyTorch", ours, theirs, Target(ratio))


def rules_digits(bench: Bench) -> Comparisons:
    files = inputs.write(bench.scratch, inputs.digits)
    return each_rule(bench, "digits, `[128, 64]`", files, DIGITS_MLP, 8, 1)


def rules_fashion(bench: Bench) -> Comparisons:
    work = "Fashion-MNIST, `[256, 256]`, one epoch"
    return each_rule(bench, work, bench.fashion, mlp([256, 256], 128, 1), 1.7, 1)


def rules_two_threads(bench: Bench) -> Comparisons:
    work = "The same on 2 threads"
    return each_rule(bench, work, bench.fashion, mlp([256, 256], 128, 1), 1.7, 2)


WORKLOADS: dict[str, Callable[[Bench], Comparisons]] = {
    workload.__name__: workload
    for workload in (rules_digits, rules_fashion, rules_two_threads)
}
