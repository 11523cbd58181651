"""The options that the commands share."""

from argparse import ArgumentParser
from pathlib import Path

from .binary import RELEASE
from .inputs import FASHION


def parser(description: str | None) -> ArgumentParser:
    options = ArgumentParser(description=description)
    options.add_argument(
        "--binary", type=Path, default=RELEASE, help="default: the release build"
    )
    options.add_argument(
        "--fashion",
        type=Path,
        default=FASHION,
        help="the folder of Fashion-MNIST's four files",
    )
    return options


def of_image_sets(description: str | None) -> ArgumentParser:
    options = ArgumentParser(description=description)
    options.add_argument("folder", type=Path, help="the folder of the sets' .npy files")
    options.add_argument(
        "--binary", type=Path, default=RELEASE, help="default: the release build"
    )
    options.add_argument("--threads", type=int, default=1)
    return options
