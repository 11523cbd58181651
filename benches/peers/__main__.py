"""`python -m benches.peers NAME TASK`: one timed run for each line of input."""

import importlib
import json
import re
import sys
from pathlib import Path


def peak_mib() -> float:
    # Unlike getrusage's figure, this one is not inherited from the parent.
    status = Path("/proc/self/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


peer = importlib.import_module(f"benches.peers.{sys.argv[1]}")
run = peer.prepare(json.loads(sys.argv[2]))
print("ready", flush=True)
for _ in sys.stdin:
    seconds, accuracy = run()
    print(json.dumps([seconds, peak_mib(), accuracy]), flush=True)
