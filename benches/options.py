"""The options that both commands take."""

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
