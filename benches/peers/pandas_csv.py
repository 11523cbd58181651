"""pandas' read_csv with its defaults."""

import time
from collections.abc import Callable

import pandas

from ..binary import Json


def prepare(task: Json) -> Callable[[], tuple[float, None]]:
    def run() -> tuple[float, None]:
        began = time.perf_counter()
        pandas.read_csv(task["path"])
        return time.perf_counter() - began, None

    pandas.read_csv(task["path"], nrows=1_000)
    return run
