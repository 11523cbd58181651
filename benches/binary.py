"""Runs the hebblab binary."""

import json
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

RELEASE = Path(__file__).parent.parent / "target" / "release" / "hebblab"

Json = dict[str, Any]


@dataclass(frozen=True)
class Outcome:
    report: Json
    wall_seconds: float
    peak_mib: float


def call(binary: Path, *arguments: str) -> Outcome:
    # A direct child would inherit this process's peak memory; one of GNU time does not.
    command = ["time", "--format=%M", str(binary), *arguments, "--format=json"]
    began = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - began
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
    return Outcome(
        json.loads(done.stdout), seconds, int(done.stderr.split()[-1]) / 1024
    )


def run(binary: Path, experiment: Json, threads: int) -> Outcome:
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as file:
        json.dump(experiment, file)
        file.flush()
        return call(binary, "run", file.name, f"--threads={threads}")
