"""Time the stability study's eight methods in scikit-learn and PyWavelets, on one thread.

Prints JSON: the seconds spent on all splits, not counting imports and reading files, the number
of splits, and each method's mean success rate as a fraction. As in genebag, preprocessing and the
wavelet filter run once per split. Tolerances and iteration limits are the libraries' defaults.
"""

import argparse
import json
import time
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pywt
from numpy.typing import NDArray
from scipy.optimize import nnls
from sklearn.decomposition import NMF, PCA, FastICA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

Values = NDArray[np.float64]
# The training samples and the test samples, each samples by genes.
Halves = tuple[Values, Values]

COMPONENTS = 10
VARIANCE_SHARE = 0.9
WAVELET_LEVELS = 12
FINEST_LEVELS = 3


def standardised(values: Values, reference: Values, axis: int) -> Values:
    mean = reference.mean(axis, keepdims=True)
    deviation = reference.std(axis, ddof=1, keepdims=True)
    varies = np.ptp(reference, axis, keepdims=True) > 0
    scaled: Values = (values - mean) / np.where(varies, deviation, np.inf)
    return scaled


def prepared(halves: Halves, steps: list[str]) -> Halves:
    train, test = halves
    for step in steps:
        if step.startswith("clip="):
            low, high = map(float, step.removeprefix("clip=").split(":"))
            train, test = train.clip(low, high), test.clip(low, high)
        elif step == "log10":
            train, test = np.log10(train), np.log10(test)
        elif step == "sample-z":
            train, test = standardised(train, train, 1), standardised(test, test, 1)
        elif step == "gene-z":
            train, test = standardised(train, train, 0), standardised(test, train, 0)
        elif step != "none":
            raise SystemExit(f"error: unknown preprocessing step {step!r}")
    return train, test


def principal(halves: Halves, keep: float) -> Halves:
    pca = PCA(keep, svd_solver="full")
    return pca.fit_transform(halves[0]), pca.transform(halves[1])


def independent(halves: Halves, count: int) -> Halves:
    samples = len(halves[0])
    ica = FastICA(count, random_state=0)
    # FastICA's unit variance divides by n.
    scale = np.sqrt((samples - 1) / samples)
    return scale * ica.fit_transform(halves[0]), scale * ica.transform(halves[1])


def non_negative(halves: Halves) -> Halves:
    shift = max(0.0, -halves[0].min())
    rank = min(COMPONENTS, *halves[0].shape)
    basis = NMF(rank, init="nndsvda", random_state=0).fit(halves[0] + shift).components_
    # NMF.transform refuses test values that the training shift leaves negative.
    q, r = np.linalg.qr(basis.T)
    train, test = (np.array([nnls(r, row)[0] for row in (half + shift) @ q]) for half in halves)
    return standardised(train, train, 0), standardised(test, train, 0)


def wavelet_filtered(halves: Halves) -> Halves:
    values = np.vstack(halves)
    samples, genes = halves[0].shape
    levels = min(WAVELET_LEVELS, pywt.dwt_max_level(genes, "db8"))
    bands = pywt.wavedec(values, "db8", mode="symmetric", level=levels)
    for level in range(1, min(FINEST_LEVELS, levels) + 1):
        pca = PCA(1, svd_solver="full").fit(bands[-level][:samples])
        bands[-level] = pca.inverse_transform(pca.transform(bands[-level]))
    filtered = pywt.waverec(bands, "db8", mode="symmetric")[:, :genes]
    return filtered[:samples], filtered[samples:]


def pipelines(halves: Halves) -> Iterator[tuple[str, Any, Halves]]:
    """Each method's name, its classifier, and the coordinates that the classifier sees."""
    samples, genes = halves[0].shape
    rank = min(samples - 1, genes)
    few = min(COMPONENTS, rank)
    filtered = wavelet_filtered(halves)
    svm, lda = SVC(kernel="linear", C=1.0), LinearDiscriminantAnalysis()
    yield "svm", svm, halves
    yield "pca-svm", svm, principal(halves, VARIANCE_SHARE)
    yield "nmf-svm", svm, non_negative(halves)
    yield "ica-svm", svm, independent(halves, rank)
    yield "mica-svm", svm, independent(filtered, rank)
    yield "pca-lda", lda, principal(halves, few)
    yield "mica-lda", lda, independent(filtered, few)
    yield "lda", lda, halves


def read_splits(path: Path, profile: str, samples: list[str]) -> list[tuple[Any, Any]]:
    """For each split in order, the positions in `samples` of its training and its test samples."""
    table = pd.read_csv(path, sep="\t", dtype={"profile": str, "sample": str})
    if table["profile"].nunique() > 1:
        table = table[table["profile"] == profile]
    positions = {sample: position for position, sample in enumerate(samples)}
    return [
        (
            [positions[sample] for sample in split["sample"][split["role"] == "train"]],
            [positions[sample] for sample in split["sample"][split["role"] == "test"]],
        )
        for _, split in table.groupby(["repeat", "split"])
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matrix", type=Path, help="genes in rows, samples in columns")
    parser.add_argument("samples", type=Path, help="columns: sample, label")
    parser.add_argument("split_table", type=Path, help="a splits.tsv that genebag wrote")
    parser.add_argument("--prep", default="none", help="clip=LOW:HIGH, log10, sample-z, gene-z")
    parser.add_argument("--splits", type=int, help="use only the first so many splits")
    arguments = parser.parse_args()

    matrix = pd.read_csv(arguments.matrix, sep="\t", index_col=0)
    values = np.ascontiguousarray(matrix.to_numpy(np.float64).T)
    sheet = pd.read_csv(arguments.samples, sep="\t", dtype=str).set_index("sample")
    labels = sheet["label"][matrix.columns].to_numpy(str)
    profile = arguments.matrix.name.split(".")[0]
    splits = read_splits(arguments.split_table, profile, list(matrix.columns))[: arguments.splits]
    if not splits:
        raise SystemExit(f"error: {arguments.split_table} has no splits of {profile}")

    warnings.simplefilter("ignore", ConvergenceWarning)
    rates: dict[str, list[float]] = {}
    with threadpool_limits(1):
        start = time.perf_counter()
        for train, test in splits:
            halves = prepared((values[train], values[test]), arguments.prep.split(","))
            for name, classifier, (seen, unseen) in pipelines(halves):
                classifier.fit(seen, labels[train])
                rates.setdefault(name, []).append(classifier.score(unseen, labels[test]))
        seconds = time.perf_counter() - start

    success = {name: float(np.mean(rate)) for name, rate in rates.items()}
    print(json.dumps({"seconds": seconds, "splits": len(splits), "success": success}))


if __name__ == "__main__":
    main()
