"""Class counts in a dense grid over two features, by floor and bincount."""

import time
from collections.abc import Callable

import numpy as np

from .. import inputs
from ..binary import Json


def prepare(task: Json) -> Callable[[], tuple[float, float]]:
    (x, y), (test_x, test_y) = inputs.read(*task["train"]), inputs.read(*task["test"])
    classes = int(y.max()) + 1

    def fit() -> tuple[float, float]:
        began = time.perf_counter()
        cells = np.floor(x * task["s"]).astype(np.int32)
        # One range for both axes: a minimum per column is many times slower.
        low = cells.min()
        side = cells.max() - low + 1
        cells -= low
        index = (cells[:, 0] * side + cells[:, 1]) * classes + y
        counts = np.bincount(index, minlength=side * side * classes)
        seconds = time.perf_counter() - began

        tested = (np.floor(test_x * task["s"]).astype(int) - low).clip(0, side - 1)
        found = counts.reshape(side, side, classes)[tested[:, 0], tested[:, 1]]
        return seconds, float(np.mean(found.any(1) & (found.argmax(1) == test_y)))

    fit()
    return lambda: min(fit() for _ in range(task["repeats"]))
