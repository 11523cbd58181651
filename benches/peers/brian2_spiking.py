"""The network of `spiking` in Brian2.

    python -m benches.peers.brian2_spiking fixture > tests/fixtures/brian2.json
    python -m benches.peers.brian2_spiking time IMAGES.npy COUNT

The first runs a small network on fixed input spikes. The second prints the seconds that 400 neurons
take to learn from one image in C++ standalone mode, without the time to compile.
"""

import json
import sys
import tempfile
from typing import Any

import brian2 as b2
import numpy as np

DT = 0.5 * b2.ms
STEPS = 700

# An explicit step of these equations is the implicit step of the voltage, and the exact one of the rest.
NEURON = """
dv/dt = ((-65 - v) - ge * v + gi * (-100 - v)) / (100 * ms + dt * (1 + ge + gi)) : 1 (unless refractory)
dge/dt = -ge * (1 - exp(-dt / (1 * ms))) / dt : 1
dgi/dt = -gi * (1 - exp(-dt / (2 * ms))) / dt : 1
theta : 1
"""
TRACES = {"trace_in": 20, "trace_out": 20, "trace_slow": 40}
RULES = {
    "stdp": (["trace_in"], "trace_in = 1", "w = clip(w + 0.01 * trace_in, 0, 1)"),
    "triplet": (
        list(TRACES),
        "w = clip(w - 0.0001 * trace_out, 0, 1); trace_in = 1",
        "w = clip(w + 0.01 * trace_in * trace_slow, 0, 1); trace_out = 1; trace_slow = 1",
    ),
}


def network(inputs: Any, weights: np.ndarray, rule: str) -> tuple[Any, Any, Any]:
    neurons = b2.NeuronGroup(
        weights.shape[1],
        NEURON,
        threshold="v > -52 + theta and timestep(t - lastspike, dt) >= 100",
        reset="v = -65; theta += 0.05",
        refractory=5 * b2.ms,
        method="euler",
    )
    neurons.v = -65
    traces, on_pre, on_post = RULES[rule]
    decays = [
        f"d{name}/dt = -{name} / ({TRACES[name]} * ms) : 1 (event-driven)"
        for name in traces
    ]
    model = "\n".join(["w : 1", *decays])
    forward = b2.Synapses(
        inputs, neurons, model, on_pre=f"ge_post += w; {on_pre}", on_post=on_post
    )
    sources, targets = np.indices(weights.shape).reshape(2, -1)
    forward.connect(i=sources, j=targets)
    forward.w = weights.ravel()
    lateral = b2.Synapses(neurons, neurons, on_pre="gi_post += 17")
    lateral.connect("i != j")
    return b2.Network(inputs, neurons, forward, lateral), neurons, forward


def fixture() -> None:
    b2.prefs.codegen.target = "numpy"
    random = np.random.default_rng(0)
    weights = random.uniform(0.2, 0.9, (30, 5)).round(3)
    spikes = np.argwhere(random.random((STEPS, 30)) < random.uniform(0, 0.09, 30))
    result: dict[str, Any] = {
        "weights": weights.tolist(),
        "input_spikes": spikes.tolist(),
    }
    for rule in RULES:
        inputs = b2.SpikeGeneratorGroup(30, spikes[:, 1], spikes[:, 0] * DT)
        whole, neurons, forward = network(inputs, weights, rule)
        monitor = b2.SpikeMonitor(neurons)
        whole.add(monitor)
        whole.run(STEPS * DT)
        result[rule] = {
            "spikes": [
                [round(float(t / DT)), int(i)] for t, i in zip(monitor.t, monitor.i)
            ],
            "weights": np.reshape(forward.w[:], weights.shape).round(7).tolist(),
        }
    print(json.dumps(result, separators=(",", ":")))


def seconds_per_image(path: str, count: int) -> float:
    """Brian2 is spared the normalising of weights and the second showing of a faint image."""
    images = np.load(path, mmap_mode="r")[:count].reshape(count, -1)
    with tempfile.TemporaryDirectory() as folder:
        b2.set_device("cpp_standalone", directory=folder)
        shown = b2.TimedArray(images / 4 * b2.Hz, dt=STEPS * DT)
        inputs = b2.PoissonGroup(
            images.shape[1], "shown(t, i)", namespace={"shown": shown}
        )
        weights = np.random.default_rng(0).uniform(0, 0.2, (images.shape[1], 400))
        whole, neurons, _ = network(inputs, weights, "stdp")
        neurons.run_regularly("v = -65; ge = 0; gi = 0", dt=STEPS * DT)
        whole.run(count * STEPS * DT)
        return float(b2.device._last_run_time) / count


if __name__ == "__main__":
    b2.defaultclock.dt = DT
    if sys.argv[1] == "fixture":
        fixture()
    else:
        print(seconds_per_image(sys.argv[2], int(sys.argv[3])))
