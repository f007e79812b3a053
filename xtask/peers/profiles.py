"""A profile, and the splits that genebag made of it."""

import argparse
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from preprocessing import Values

# The positions of the training samples and of the test samples.
Split = tuple[NDArray[np.intp], NDArray[np.intp]]


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("matrix", type=Path, help="genes in rows, samples in columns")
    parser.add_argument("samples", type=Path, help="columns: sample, label")
    parser.add_argument("results", type=Path, help="the folder of a `genebag evaluate`")
    parser.add_argument("--prep", default="none", help="clip=LOW:HIGH, log10, sample-z, gene-z")
    parser.add_argument("--splits", type=int, help="use only the first so many splits")
    return parser


@dataclass
class Profile:
    ids: pd.Index
    values: Values
    labels: NDArray[np.str_]

    @classmethod
    def read(cls, matrix: Path, samples: Path) -> Self:
        table = pd.read_csv(matrix, sep="\t", index_col=0)
        sheet = pd.read_csv(samples, sep="\t", dtype=str).set_index("sample")
        values = np.ascontiguousarray(table.to_numpy(np.float64).T)
        return cls(table.columns, values, sheet["label"][table.columns].to_numpy(str))

    def read_splits(self, results: Path) -> list[Split]:
        table = pd.read_csv(results / "splits.tsv", sep="\t", dtype={"sample": str})
        table["position"] = [self.ids.get_loc(sample) for sample in table["sample"]]
        return [
            (
                rows["position"][rows["role"] == "train"].to_numpy(),
                rows["position"][rows["role"] == "test"].to_numpy(),
            )
            for _, rows in table.groupby("split")
        ]
