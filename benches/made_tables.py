"""Synthetic tables of kinds that played no part in choosing the defaults of `tiles`."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.random import Generator
from pandas import DataFrame


def many_classes(random: Generator) -> DataFrame:
    """26 classes of four styles each, seen through 16 curved, coarsely rounded features."""
    rows = 10_000
    style = random.integers(26 * 4, size=rows)
    centres = np.repeat(random.normal(size=(26, 8)), 4, axis=0)
    centres += 0.8 * random.normal(size=centres.shape)
    hidden = centres[style] + 0.5 * random.normal(size=(rows, 8))
    x = np.tanh(hidden @ random.normal(size=(8, 16)) / 4)
    x = np.round(7.5 + 7.5 * x + 0.5 * random.normal(size=x.shape)).astype(int)
    return DataFrame(x).assign(label=[chr(ord("A") + own // 4) for own in style])


def many_features(random: Generator) -> DataFrame:
    """Sequences of 60 bases in 180 indicators; two of three classes hold a noisy motif."""
    rows = 3_000
    label, bases = random.integers(3, size=rows), random.integers(4, size=(rows, 60))
    for own, start in ((1, 24), (2, 29)):
        for place in range(start, start + 8):
            is_kept = (label == own) & (random.random(rows) < 0.7)
            bases[is_kept, place] = random.integers(4)
    indicators = np.eye(4, dtype=int)[bases][..., :3]
    return DataFrame(indicators.reshape(rows, -1)).assign(label=label)


def text_columns(random: Generator) -> DataFrame:
    """12 classes, each with its own odds in 20 text columns; a tenth of cells is missing."""
    rows = 800
    label, words = random.integers(12, size=rows), np.array(list("abcdef"))
    table = DataFrame()
    for column in range(20):
        odds = random.dirichlet(np.full(2 + column % 5, 0.8), size=12)
        table[column] = words[random.multinomial(1, odds[label]).argmax(1)]
    return table.mask(random.random(table.shape) < 0.1).assign(label=label)


def missing_cells(random: Generator) -> DataFrame:
    """A noisy rule on skewed numbers and a text column; a fifth of cells is missing."""
    rows = 1_500
    z, region = random.normal(size=(rows, 10)), random.integers(5, size=rows)
    risk = z[:, 0] + z[:, 1] * z[:, 2] + 1.5 * (z[:, 3] > 0.5) - 0.4 * region
    table = DataFrame(np.exp(z).round(3)).assign(region=np.array(list("NSEWC"))[region])
    label = np.where(risk + 0.5 * random.normal(size=rows) > 0, "yes", "no")
    return table.mask(random.random(table.shape) < 0.2).assign(label=label)


MAKERS: dict[str, Callable[[Generator], DataFrame]] = {
    "26 classes": many_classes,
    "180 features": many_features,
    "text columns": text_columns,
    "missing cells": missing_cells,
}


def write_all(folder: Path) -> list[str]:
    for name, make in MAKERS.items():
        table = make(np.random.default_rng(0)).add_prefix("column_")
        table.to_csv(folder / f"{name}.csv", index=False)
    return [str(folder / f"{name}.csv") for name in MAKERS]
