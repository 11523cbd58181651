"""scikit-learn's MLPClassifier in f32, with no penalty and no early stop."""

import time
import warnings
from collections.abc import Callable

from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from .. import inputs
from ..binary import Json


def prepare(task: Json) -> Callable[[], tuple[float, float]]:
    warnings.simplefilter("ignore", ConvergenceWarning)
    train, test = inputs.read(*task["train"]), inputs.read(*task["test"])

    def fit(seed: int) -> tuple[float, float]:
        network = MLPClassifier(
            task["hidden"],
            alpha=0,
            batch_size=task["batch_size"],
            learning_rate_init=task["learning_rate"],
            max_iter=task["epochs"],
            n_iter_no_change=task["epochs"],
            random_state=seed,
        )
        began = time.perf_counter()
        network.fit(*train)
        return time.perf_counter() - began, network.score(*test)

    def run() -> tuple[float, float]:
        seconds, accuracies = zip(*map(fit, range(task["repeats"])))
        return min(seconds), sum(accuracies) / len(accuracies)

    MLPClassifier(max_iter=2).fit(train[0][:, :2], train[1])
    return run
