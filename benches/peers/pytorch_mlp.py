"""PyTorch's training loop, with fused Adam. Building the network is not timed."""

import time
from collections.abc import Callable
from itertools import pairwise

import torch

from .. import inputs
from ..binary import Json

# With a `goal`, the test rows are scored this often, off the clock.
STEPS_PER_CHECK = 100


def build(sizes: list[int]) -> torch.nn.Module:
    layers: list[torch.nn.Module] = []
    for fan_in, fan_out in pairwise(sizes):
        layer = torch.nn.Linear(fan_in, fan_out)
        torch.nn.init.kaiming_normal_(layer.weight)
        torch.nn.init.zeros_(layer.bias)
        layers += [layer, torch.nn.ReLU(inplace=True)]
    return torch.nn.Sequential(*layers[:-1])


def prepare(task: Json) -> Callable[[], tuple[float, float]]:
    torch.set_num_threads(task["threads"])
    torch.set_flush_denormal(True)
    x, y = map(torch.from_numpy, inputs.read(*task["train"]))
    test_x, test_y = map(torch.from_numpy, inputs.read(*task["test"]))
    sizes = [x.shape[1], *task["hidden"], int(y.max()) + 1]

    @torch.no_grad()
    def score(network: torch.nn.Module) -> float:
        return float((network(test_x).argmax(1) == test_y).float().mean())

    def fit(seed: int, rows: int, epochs: int) -> tuple[float, float]:
        torch.manual_seed(seed)
        network = build(sizes)
        adam = torch.optim.Adam(network.parameters(), task["learning_rate"], fused=True)
        began, steps = time.perf_counter(), 0
        for _ in range(epochs):
            for batch in torch.randperm(rows).split(task["batch_size"]):
                adam.zero_grad()
                logits = network(x.index_select(0, batch))
                torch.nn.functional.cross_entropy(logits, y[batch]).backward()
                adam.step()
                steps += 1
                if "goal" in task and steps % STEPS_PER_CHECK == 0:
                    paused = time.perf_counter()
                    if (accuracy := score(network)) >= task["goal"]:
                        return paused - began, accuracy
                    began += time.perf_counter() - paused
        return time.perf_counter() - began, score(network)

    def run() -> tuple[float, float]:
        fits = [fit(seed, len(x), task["epochs"]) for seed in range(task["repeats"])]
        seconds, accuracies = zip(*fits)
        return min(seconds), sum(accuracies) / len(fits)

    fit(0, 2 * task["batch_size"], 1)
    return run
