"""Time the stability study's eight methods in scikit-learn and PyWavelets.

Prints JSON: the seconds spent on all splits, not counting imports and reading files, the number
of splits, and each method's mean success rate as a fraction. As in genebag, preprocessing and the
wavelet filter run once per split. Tolerances and iteration limits are the libraries' defaults.
"""

import json
import time
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
import pywt
from scipy.optimize import nnls
from sklearn.decomposition import NMF, PCA, FastICA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC

from preprocessing import Halves, gene_z, prepared
from profiles import Profile, argument_parser

COMPONENTS = 10
VARIANCE_SHARE = 0.9
WAVELET_LEVELS = 12
FINEST_LEVELS = 3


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
    return gene_z((train, test))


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


def main() -> None:
    arguments = argument_parser(__doc__).parse_args()
    profile = Profile.read(arguments.matrix, arguments.samples)
    splits = profile.read_splits(arguments.results)[: arguments.splits]

    warnings.simplefilter("ignore", ConvergenceWarning)
    rates: dict[str, list[float]] = {}
    start = time.perf_counter()
    for train, test in splits:
        halves = prepared((profile.values[train], profile.values[test]), arguments.prep)
        for name, classifier, (seen, unseen) in pipelines(halves):
            classifier.fit(seen, profile.labels[train])
            rates.setdefault(name, []).append(classifier.score(unseen, profile.labels[test]))
    seconds = time.perf_counter() - start

    success = {name: float(np.mean(rate)) for name, rate in rates.items()}
    print(json.dumps({"seconds": seconds, "splits": len(splits), "success": success}))


if __name__ == "__main__":
    main()
