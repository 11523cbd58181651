"""Hebbian networks and their rivals with few labels, with one pass, and under drift."""

from pathlib import Path

from . import binary, markdown, options
from .binary import Json
from .images import CNN, experiment

DEEP = {"preset": "deep", "mirror": True}
FEW_LABELS: dict[str, Json] = {
    "`hebbnet`, deep, with `mirror`": {"hebbnet": DEEP},
    "The same, untrained": {"hebbnet": DEEP | {"rule": "none"}},
    "`cnn`, with `mirror` and `shift`": {
        "cnn": CNN | {"mirror": True, "shift": 3, "epochs": 100}
    },
    "The same after a Hebbian start": {
        "cnn": CNN
        | {"mirror": True, "shift": 3, "epochs": 100, "pretrain": "competitive"}
    },
}
ONE_PASS: dict[str, Json] = {
    "`hebbnet`": {"hebbnet": {}},
    "The same, untrained": {"hebbnet": {"rule": "none"}},
    "`cnn`, one epoch": {"cnn": {"epochs": 1}},
}
DENSE = {"layers": [{"units": 32}]}
DRIFT: dict[str, Json] = {
    "`hebbnet`, `memory: 100`": {"hebbnet": DENSE | {"memory": 100}},
    "The same, untrained": {"hebbnet": DENSE | {"memory": 100, "rule": "none"}},
    "`hebbnet` that never forgets": {"hebbnet": DENSE},
    "`mlp`, at a rate of 0.01": {"mlp": DENSE | {"learning_rate": 0.01}},
    "`knn`, `memory: 100`": {"knn": {"memory": 100}},
    "The last label": {"majority": {"memory": 1}},
}


def with_few_labels(folder: Path, model: Json) -> Json:
    run = experiment(folder / "cifar10", model)
    run["evaluation"]["labelled_rows"] = [1_000]
    return run


def in_one_pass(folder: Path, model: Json) -> Json:
    return experiment(folder / "fashion", model)


def under_drift(_: Path, model: Json) -> Json:
    data = {"source": "drift", "order": "file"}
    return {"data": data, "evaluation": {"test_then_train": True}, "models": [model]}


def main() -> None:
    given = options.of_image_sets(__doc__).parse_args()
    for title, models, make in (
        ("`drift`, each row tested and then learned", DRIFT, under_drift),
        ("Fashion-MNIST, each label seen once", ONE_PASS, in_one_pass),
        ("CIFAR-10 with 1,000 labels", FEW_LABELS, with_few_labels),
    ):
        markdown.header(title, "Accuracy", "Training time")
        for name, model in models.items():
            run = make(given.folder.resolve(), model)
            result = binary.run(given.binary.resolve(), run, given.threads).report[
                "models"
            ][0]
            accuracy, seconds = result["test"]["accuracy"], result["fit_seconds"]
            markdown.row(name, f"{accuracy['mean']:.3f}", f"{seconds['mean']:.1f} s")


if __name__ == "__main__":
    main()
