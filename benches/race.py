"""Runs the sides of a workload in turn, so that a slow spell of the machine hits all."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from .binary import Json
from .measurement import Measurement

Side = Callable[[], Measurement]

# These pin OpenBLAS to an older processor's kernels, which would slow a peer.
HANDICAPS = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
THREAD_COUNTS = ("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS")


@contextmanager
def peer(name: str, task: Json, threads: int = 1) -> Iterator[Side]:
    """A module of `peers`, which loads and warms up once and then waits for its turns."""
    environment = {k: v for k, v in os.environ.items() if k not in HANDICAPS}
    environment |= dict.fromkeys(THREAD_COUNTS, str(threads))
    task = task | {"threads": threads}
    with subprocess.Popen(
        [sys.executable, "-m", "benches.peers", name, json.dumps(task)],
        cwd=Path(__file__).parent.parent,
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def reply() -> str:
            assert process.stdout
            return process.stdout.readline() or sys.exit(f"the peer {name} failed")

        def run() -> Measurement:
            print(file=process.stdin, flush=True)
            return Measurement(*json.loads(reply()))

        reply()
        yield run


def race(rounds: int, *sides: Side) -> list[Measurement]:
    """Each side's least time and greatest memory."""
    laps = [[side() for side in sides] for _ in range(rounds)]
    return [
        Measurement(
            min(run.seconds for run in runs),
            max(run.peak_mib for run in runs),
            runs[0].accuracy,
        )
        for runs in zip(*laps)
    ]
