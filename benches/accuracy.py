"""Scores `tiles` beside the MLP on tables and on Fashion-MNIST."""

import os
import tempfile
from pathlib import Path
from statistics import mean

from . import binary, inputs, made_tables, markdown, options
from .binary import Json
from .inputs import Files

BUILT_IN = ("iris", "wine", "breast_cancer", "digits")
MLBENCH = ("glass", "ionosphere", "satellite", "sonar", "vehicle", "vowel")


def tiles(rule: str, epochs: int = 1, axes: str = "auto") -> Json:
    name = f"`{rule}` ×{epochs}" + ("" if axes == "auto" else f", {axes}")
    return {"name": name, "tiles": {"rule": rule, "epochs": epochs, "axes": axes}}


TABLE_MODELS: list[Json] = [
    tiles("hebb"),
    tiles("three_factor", 10),
    tiles("hebb", axes="raw"),
    tiles("three_factor", 10, axes="raw"),
    {"name": "MLP", "mlp": {"hidden": [100], "epochs": 200}},
]
IMAGE_MODELS: list[Json] = [
    tiles("hebb"),
    tiles("three_factor"),
    tiles("three_factor", 5),
    tiles("hebb", axes="raw"),
    tiles("three_factor", axes="raw"),
    {
        "name": "MLP `[256, 128]` ×20",
        "mlp": {"hidden": [256, 128], "batch_size": 128, "epochs": 20},
    },
]


def score_tables(hebblab: Path, title: str, sources: list[str]) -> None:
    markdown.header(title, *(model["name"] for model in TABLE_MODELS))
    tables = []
    for source in sources:
        experiment = {
            "seed": 0,
            "data": {"source": source},
            "evaluation": {"folds": 5, "repeats": 2},
            "models": TABLE_MODELS,
        }
        models = binary.run(hebblab, experiment, os.cpu_count() or 1).report["models"]
        tables.append(models)
        scores = (model["test"]["accuracy"]["mean"] for model in models)
        markdown.row(Path(source).stem, *(f"{score:.3f}" for score in scores))
    for label, metric in (("**Mean**", "accuracy"), ("Mean log loss", "log_loss")):
        means = (
            mean(model["test"][metric]["mean"] for model in column)
            for column in zip(*tables)
        )
        markdown.row(label, *(f"{value:.4f}" for value in means))


def score_images(hebblab: Path, files: Files) -> None:
    markdown.header("Fashion-MNIST", "Accuracy", "Log loss", "Fit", "Peak MiB")
    for model in IMAGE_MODELS:
        outcome = binary.run(hebblab, files.experiment(model), threads=1)
        result = outcome.report["models"][0]
        markdown.row(
            model["name"],
            f"{result['test']['accuracy']['mean']:.4f}",
            f"{result['test']['log_loss']['mean']:.3f}",
            markdown.duration(result["fit_seconds"]["mean"]),
            f"{outcome.peak_mib:,.0f}",
        )


def main() -> None:
    parser = options.parser(__doc__)
    names = ", ".join(f"{name}.csv" for name in MLBENCH)
    parser.add_argument("tables", type=Path, help=f"the folder of {names}")
    parser.add_argument("--only", choices=("tables", "others", "images"))
    given = parser.parse_args()
    hebblab = given.binary.resolve()
    if given.only in (None, "tables"):
        paths = (str(given.tables.resolve() / f"{name}.csv") for name in MLBENCH)
        score_tables(hebblab, "Ten tables", [*BUILT_IN, *paths])
        print()
    if given.only in (None, "others"):
        with tempfile.TemporaryDirectory() as scratch:
            made = made_tables.write_all(Path(scratch))
            score_tables(hebblab, "Other tables", ["penguins", "pbmc", *made])
        print()
    if given.only in (None, "images"):
        score_images(hebblab, inputs.fashion(given.fashion))


if __name__ == "__main__":
    main()
