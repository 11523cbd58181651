"""Works out the figures of `layers: true` in NumPy, from the activities that `predict --layer` writes."""

import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from . import binary, markdown, options

DIGITS = Path(__file__).parent.parent / "datasets" / "digits.csv"
TEST_ROWS = 400


def effective_rank(activities: np.ndarray) -> float:
    singular = np.linalg.svd(activities - activities.mean(0), compute_uv=False)
    shares = singular[singular > 1e-4 * singular[0]] / singular.sum()
    return float(np.exp(-(shares * np.log(shares)).sum()))


def cka(a: np.ndarray, b: np.ndarray) -> float:
    a, b = a - a.mean(0), b - b.mean(0)
    norm = np.linalg.norm
    return float(norm(a.T @ b) ** 2 / (norm(a.T @ a) * norm(b.T @ b)))


def probe(train: np.ndarray, test: np.ndarray, labels: np.ndarray) -> float:
    """Plain least squares, which a probe of a narrow layer should come close to."""
    train, test = (np.c_[own, np.ones(len(own))] for own in (train, test))
    weights = np.linalg.lstsq(train, np.eye(10)[labels[TEST_ROWS:]], rcond=1e-3)[0]
    return float(((test @ weights).argmax(1) == labels[:TEST_ROWS]).mean())


def main() -> None:
    hebblab = options.parser(__doc__).parse_args().binary.resolve()
    header, *rows = DIGITS.read_text().splitlines()[: TEST_ROWS + 1_001]
    labels = np.array([int(row.rsplit(",", 1)[1]) for row in rows])
    with tempfile.TemporaryDirectory() as scratch:
        test, train, file, model, out = (
            f"{scratch}/{name}"
            for name in ("test.csv", "train.csv", "e.yaml", "m", "a.npy")
        )
        Path(test).write_text("\n".join([header, *rows[:TEST_ROWS]]))
        Path(train).write_text("\n".join([header, *rows[TEST_ROWS:]]))
        # Untrained layers are the same in `run` and in `train`, which order the rows differently.
        network = {"hidden": [24, 12], "epochs": 1, "rule": "none"}
        run = {
            "data": {"source": train},
            "evaluation": {"test": {"source": test}, "layers": True, "related": "none"},
            "models": [
                {"name": name, "mlp": network | {"activation": name}}
                for name in ("relu", "tanh")
            ],
        }
        Path(file).write_text(json.dumps(run))
        report = binary.call(hebblab, "run", file).report

        def activities(name: str, layer: int, data: str) -> np.ndarray:
            for command in (
                ["train", file, "--model", name, "--out", model],
                ["predict", model, data, "--layer", str(layer), "--out", out],
            ):
                subprocess.run([hebblab, *command], check=True, capture_output=True)
            return np.load(out).astype(float)

        def row(name: str, ours: float, theirs: float) -> None:
            markdown.row(name, f"{ours:.4f}", f"{theirs:.4f}")

        markdown.header("Figure", "hebblab", "NumPy")
        for layer, own in enumerate(report["models"][0]["layers"], 1):
            seen, tested = (activities("relu", layer, data) for data in (train, test))
            row(f"sparsity {layer}", own["sparsity"], (tested == 0).mean())
            row(
                f"effective rank {layer}", own["effective_rank"], effective_rank(tested)
            )
            row(f"probe {layer}", own["probe"]["mean"], probe(seen, tested, labels))
        for pair in report["similarity"]:
            sides = (
                activities(pair[side], pair[f"{side}_layer"], test) for side in "ab"
            )
            row(f"CKA {pair['a_layer']}, {pair['b_layer']}", pair["cka"], cka(*sides))


if __name__ == "__main__":
    main()
