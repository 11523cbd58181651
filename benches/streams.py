"""Learns MNIST two digits at a time, with `hebbnet` and with an MLP that may rehearse."""

from . import binary, markdown, options
from .binary import Json
from .images import experiment

MLP = {"hidden": [256, 128], "batch_size": 128, "epochs": 5}
MODELS: dict[str, Json] = {
    "`hebbnet`, bare": {"hebbnet": {}},
    "The same, untrained filters": {"hebbnet": {"rule": "none"}},
    "The same filters, `readout: hebb`": {"hebbnet": {"readout": "hebb"}},
    "`hebbnet` with no layers": {"hebbnet": {"layers": []}},
    "MLP": {"mlp": MLP},
    "MLP, `replay: 200`": {"mlp": MLP | {"replay": 200}},
    "MLP, `replay: 5000`": {"mlp": MLP | {"replay": 5000}},
}


def main() -> None:
    parser = options.of_image_sets(__doc__)
    given = parser.parse_args()
    markdown.header("Model", "Final accuracy", "Forgetting")
    for name, model in MODELS.items():
        stream = experiment(given.folder.resolve() / "mnist", model)
        stream["data"] |= {
            "order": "by_class",
            "classes_per_stage": 2,
            "scale_on": "first_stage",
        }
        result = binary.run(given.binary.resolve(), stream, threads=1).report["models"][
            0
        ]
        figures = (result["test"]["accuracy"], result["stages"]["forgetting"])
        markdown.row(name, *(f"{summary['mean']:.3f}" for summary in figures))


if __name__ == "__main__":
    main()
