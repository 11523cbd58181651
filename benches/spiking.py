"""Scores `spiking` on MNIST and Fashion-MNIST, beside its untrained control."""

from . import binary, markdown, options
from .images import experiment

# The set's file stem, the neurons, the training images and the passes over them.
RUNS = (
    ("mnist", 100, 30_000, 1),
    ("mnist", 400, 60_000, 1),
    ("fashion", 400, 60_000, 1),
    ("mnist", 1_600, 60_000, 2),
)


def main() -> None:
    given = options.of_image_sets(__doc__).parse_args()
    markdown.header("Data", "Neurons", "Images shown", "`stdp`", "`none`")
    for stem, neurons, rows, epochs in RUNS:
        cells = []
        for rule in ("stdp", "none"):
            keys = {"neurons": neurons, "epochs": epochs, "rule": rule}
            run = experiment(given.folder.resolve() / stem, {"spiking": keys})
            run["evaluation"]["train_rows"] = [rows]
            outcome = binary.run(given.binary.resolve(), run, given.threads)
            model = outcome.report["models"][0]
            cost = f"{model['fit_seconds']['mean']:.0f} s, {outcome.peak_mib:.0f} MiB"
            cells.append(f"{model['test']['accuracy']['mean']:.3f} ({cost})")
        markdown.row(stem, f"{neurons:,}", f"{rows * epochs:,}", *cells)


if __name__ == "__main__":
    main()
