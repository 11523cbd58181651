"""Scores one network under each rule, on MNIST, Fashion-MNIST and CIFAR-10."""

from . import binary, markdown, options
from .binary import Json
from .images import experiment

FEEDBACKS = ("backprop", "learned", "random", "direct", "local")
RULES = ("predictive", "equilibrium", "forward_forward", "competitive", "none")
# The keys that choose each way to learn.
WAYS: dict[str, Json] = {name: {"feedback": name} for name in FEEDBACKS} | {
    name: {"rule": name} for name in RULES
}
MLP = {"hidden": [256, 256], "epochs": 10, "batch_size": 128, "schedule": "cosine"}
# Each set's file stem, its heading, and the network that learns it.
SETS = {
    "mnist": ("MNIST, `mlp`", "mlp", MLP),
    "fashion": ("Fashion-MNIST, `mlp`", "mlp", MLP),
    "cifar10": ("CIFAR-10, `cnn`", "cnn", {}),
}


def main() -> None:
    parser = options.of_image_sets(__doc__)
    parser.add_argument("--sets", nargs="+", choices=SETS, default=list(SETS))
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=list(WAYS))
    parser.add_argument("--epochs", type=int, help="in place of each network's own")
    given = parser.parse_args()
    epochs = {"epochs": given.epochs} if given.epochs else {}

    def score(stem: str, keys: Json) -> str:
        _, method, network = SETS[stem]
        model = {method: network | keys | epochs}
        run = experiment(given.folder.resolve() / stem, model)
        outcome = binary.run(given.binary.resolve(), run, given.threads)
        result = outcome.report["models"][0]
        seconds = result["fit_seconds"]["mean"]
        return f"{result['test']['accuracy']['mean']:.4f} ({seconds:.0f} s)"

    markdown.header("Test accuracy", *(SETS[stem][0] for stem in given.sets))
    for name in given.ways:
        ((key, value),) = WAYS[name].items()
        cells = (score(stem, WAYS[name]) for stem in given.sets)
        markdown.row(f"`{key}: {value}`", *cells)


if __name__ == "__main__":
    main()
