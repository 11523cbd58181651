"""Each rule's updates written by hand in PyTorch, with no autograd and with fused Adam.

They take the shortcuts that hebblab takes: the first layer's product is made once a step,
and a rule that shows a row twice stacks the two showings. Building is not timed.
"""

import math
import time
from collections.abc import Callable
from itertools import pairwise

import torch
from torch import Tensor

from .. import inputs
from ..binary import Json

# A layer's inputs and its signals, whose product the optimiser descends.
Factors = list[tuple[Tensor, Tensor]]

SETTLING_STEPS, STEP_SIZE = 8, 0.1
FREE_SWEEPS, NUDGED_SWEEPS, NUDGE = 15, 6, 0.2
GOODNESS_GAIN = 4.0
DECAYS = {"learned": 0.5, "equilibrium": 0.2}


def xavier(rows: int, columns: int) -> Tensor:
    return torch.nn.init.xavier_uniform_(torch.empty(rows, columns))


class Network:
    """Two hidden layers of ReLU units, or of clipped ones under `equilibrium`."""

    def __init__(self, sizes: list[int], rule: str) -> None:
        start = 0.2 if rule == "equilibrium" else 1.0
        pairs, classes = list(pairwise(sizes)), sizes[-1]
        self.rule, self.classes = rule, classes
        self.w = [torch.randn(i, o) * start * math.sqrt(2 / i) for i, o in pairs]
        self.b = [torch.zeros(o) for _, o in pairs]
        self.feedback = [xavier(i, o) for i, o in pairs]
        self.direct = [xavier(classes, width) for width in sizes[1:-1]]
        self.codes = 0.5 * torch.randn(classes, sizes[1])

    def sums(self, layer: int, x: Tensor) -> Tensor:
        return torch.addmm(self.b[layer], x, self.w[layer])

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        first = self.sums(0, x).relu_()
        second = self.sums(1, first).relu_()
        return first, second, self.sums(2, second)

    def by_errors(self, x: Tensor, target: Tensor) -> Factors:
        first, second, logits = self.forward(x)
        error = logits.softmax(1).sub_(target)
        if self.rule == "none":
            return [(second, error)]
        if self.rule in ("direct", "local"):
            signals = []
            for hidden, path in zip((first, second), self.direct):
                is_local = self.rule == "local"
                own = (hidden @ path.T).softmax(1).sub_(target) if is_local else error
                signals.append((own @ path).mul_(hidden > 0))
            return [(x, signals[0]), (first, signals[1]), (second, error)]
        back = self.w if self.rule == "backprop" else self.feedback
        upper = (error @ back[2].T).mul_(second > 0)
        lower = (upper @ back[1].T).mul_(first > 0)
        return [(x, lower), (first, upper), (second, error)]

    def predictive(self, x: Tensor, target: Tensor) -> Factors:
        fixed = self.sums(0, x)
        lower = fixed.clone()
        upper = self.sums(1, lower.relu())
        for step in range(SETTLING_STEPS + 1):
            first, second = lower.relu(), upper.relu()
            errors = [fixed - lower, self.sums(1, first).sub_(upper)]
            errors.append(self.sums(2, second).softmax(1).sub_(target))
            if step == SETTLING_STEPS:
                break
            for i, state in enumerate((lower, upper)):
                asked = (errors[i + 1] @ self.w[i + 1].T).mul_(state > 0)
                state.add_(errors[i] - asked, alpha=STEP_SIZE)
        return list(zip((x, first, second), errors))

    def sweep(self, fixed: Tensor, second: Tensor, output: Tensor) -> list[Tensor]:
        first = torch.addmm(fixed, second, self.w[1].T).clamp_(0, 1)
        second = self.sums(1, first).addmm_(output, self.w[2].T).clamp_(0, 1)
        return [first, second, self.sums(2, second)]

    def settle(self, fixed: Tensor) -> list[Tensor]:
        state = [fixed.new_zeros(len(fixed), len(bias)) for bias in self.b]
        for _ in range(FREE_SWEEPS):
            state = self.sweep(fixed, *state[1:])
        return state

    def equilibrium(self, x: Tensor, target: Tensor) -> Factors:
        rows, fixed = len(x), self.sums(0, x)
        state = [values.repeat(2, 1) for values in self.settle(fixed)]
        nudges = torch.tensor([NUDGE, -NUDGE]).repeat_interleave(rows)[:, None]
        fixed, pull = fixed.repeat(2, 1), nudges * target.repeat(2, 1)
        for step in range(NUDGED_SWEEPS + 1):
            state = self.sweep(fixed, *state[1:]) if step else state
            state[2].add_(pull).div_(1 + nudges)
        signals = [values / (-2 * nudges) for values in state]
        lowest = signals[0][:rows] + signals[0][rows:]
        return [(x, lowest), (state[0], signals[1]), (state[1], signals[2])]

    def with_label(self, sums: Tensor, labels: Tensor) -> tuple[Tensor, list[Tensor]]:
        """The second layer's inputs, and both layers' activities."""
        first = (sums + self.codes[labels]).relu_()
        passed = first * first.square().mean(1, keepdim=True).add_(1e-8).rsqrt_()
        return passed, [first, self.sums(1, passed).relu_()]

    def forward_forward(self, x: Tensor, labels: Tensor) -> Factors:
        rows = len(x)
        wrong = (labels + torch.randint(1, self.classes, (rows,))) % self.classes
        shown = torch.cat([labels, wrong])
        passed, activities = self.with_label(self.sums(0, x).repeat(2, 1), shown)
        signals = []
        for activity in activities:
            goodness = activity.square().mean(1, keepdim=True)
            pull = (GOODNESS_GAIN * (goodness[rows:] - goodness[:rows])).sigmoid_()
            signals.append(activity * torch.cat([-pull, pull]))
        return [(x, signals[0][:rows] + signals[0][rows:]), (passed, signals[1])]

    def factors(self, x: Tensor, labels: Tensor) -> Factors:
        if self.rule == "forward_forward":
            return self.forward_forward(x, labels)
        target = torch.nn.functional.one_hot(labels, self.classes).float()
        if self.rule in ("predictive", "equilibrium"):
            return getattr(self, self.rule)(x, target)
        return self.by_errors(x, target)

    def answers(self, x: Tensor) -> Tensor:
        if self.rule == "equilibrium":
            return self.settle(self.sums(0, x))[2].argmax(1)
        if self.rule != "forward_forward":
            return self.forward(x)[2].argmax(1)
        sums, scores = self.sums(0, x), []
        for label in range(self.classes):
            _, (first, second) = self.with_label(sums, torch.full((len(x),), label))
            scores.append(first.square().mean(1) + second.square().mean(1))
        return torch.stack(scores).argmax(0)


def train(network: Network, x: Tensor, y: Tensor, task: Json, epochs: int) -> None:
    rule = network.rule
    layers = {"none": [2], "forward_forward": [0, 1]}.get(rule, [0, 1, 2])
    learned = network.feedback[1:] if rule == "learned" else []
    groups: list[Json] = [
        {"params": [network.w[i] for i in layers] + learned},
        {"params": [network.b[i] for i in layers], "weight_decay": 0},
    ]
    decay = DECAYS.get(rule, 0)
    adam = torch.optim.AdamW(
        groups, task["learning_rate"], weight_decay=decay, fused=True
    )
    for _ in range(epochs):
        for batch in torch.randperm(len(x)).split(task["batch_size"]):
            factors = network.factors(x.index_select(0, batch), y[batch])
            # Adam ignores the scale of a gradient, so the sums are not turned into means.
            for i, (below, signals) in zip(layers, factors):
                network.w[i].grad = below.T @ signals
                network.b[i].grad = signals.sum(0)
            for feedback, forward in zip(learned, network.w[1:]):
                feedback.grad = forward.grad
            adam.step()


def prepare(task: Json) -> Callable[[], tuple[float, float]]:
    torch.set_num_threads(task["threads"])
    torch.set_flush_denormal(True)
    torch.set_grad_enabled(False)
    x, y = map(torch.from_numpy, inputs.read(*task["train"]))
    test_x, test_y = map(torch.from_numpy, inputs.read(*task["test"]))
    if task["standardize"]:
        mean, sd = x.mean(), x.std()
        x, test_x = (x - mean) / sd, (test_x - mean) / sd
    sizes = [x.shape[1], *task["hidden"], int(y.max()) + 1]

    def fit(seed: int, rows: int, epochs: int) -> tuple[float, float]:
        torch.manual_seed(seed)
        network = Network(sizes, task["rule"])
        began = time.perf_counter()
        train(network, x[:rows], y[:rows], task, epochs)
        seconds = time.perf_counter() - began
        return seconds, float((network.answers(test_x) == test_y).float().mean())

    def run() -> tuple[float, float]:
        fits = [fit(seed, len(x), task["epochs"]) for seed in range(task["repeats"])]
        seconds, accuracies = zip(*fits)
        return min(seconds), sum(accuracies) / len(fits)

    fit(0, 2 * task["batch_size"], 1)
    return run
