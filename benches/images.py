"""Scores `hebbnet` on three image sets, beside its untrained control and a CNN."""

from pathlib import Path

from . import binary, markdown, options
from .binary import Json

# Each set's file stem, its name, and whether a mirrored image keeps its class.
SETS = (
    ("mnist", "MNIST", False),
    ("fashion", "Fashion-MNIST", True),
    ("cifar10", "CIFAR-10", True),
)
CNN = {
    "layers": [
        {"filters": 48, "pool": 2},
        {"filters": 96, "pool": 2},
        {"filters": 128, "pool": 2},
        {"units": 256},
    ],
    "epochs": 10,
    "batch_size": 64,
    "weight_decay": 0.05,
    "shift": 1,
}


def models(mirror: bool) -> dict[str, Json]:
    deep = {"preset": "deep", "mirror": mirror}
    return {
        "`hebbnet`, bare": {"hebbnet": {}},
        "bare, untrained": {"hebbnet": {"rule": "none"}},
        "`preset: deep`": {"hebbnet": deep},
        "`deep`, untrained": {"hebbnet": deep | {"rule": "none"}},
        "`cnn`, well trained": {"cnn": CNN | {"mirror": mirror}},
    }


def experiment(stem: Path, model: Json) -> Json:
    test = {"source": f"{stem}-test-x.npy", "labels": f"{stem}-test-y.npy"}
    return {
        "seed": 0,
        "data": {"source": f"{stem}-x.npy", "labels": f"{stem}-y.npy"},
        "evaluation": {"test": test, "repeats": 1},
        "models": [model],
    }


def score(hebblab: Path, stem: Path, model: Json, threads: int) -> str:
    outcome = binary.run(hebblab, experiment(stem, model), threads)
    accuracy = outcome.report["models"][0]["test"]["accuracy"]["mean"]
    cost = f"{outcome.wall_seconds:.0f} s, {outcome.peak_mib / 1024:.1f} GiB"
    return f"{accuracy:.4f} ({cost})"


def main() -> None:
    parser = options.of_image_sets(__doc__)
    stems = [stem for stem, _, _ in SETS]
    parser.add_argument("--sets", nargs="+", choices=stems, default=stems)
    given = parser.parse_args()
    sets = [entry for entry in SETS if entry[0] in given.sets]
    hebblab, folder = given.binary.resolve(), given.folder.resolve()
    markdown.header("Test accuracy", *(name for _, name, _ in sets))
    for name in models(mirror=False):
        cells = (
            score(hebblab, folder / stem, models(mirror)[name], given.threads)
            for stem, _, mirror in sets
        )
        markdown.row(name, *cells)


if __name__ == "__main__":
    main()
