"""Time LIBSVM on precomputed Gram matrices, and compare its optima with genebag's.

Usage: solver.py PROBLEMS REPEATS. Prints JSON. LIBSVM is called below scikit-learn's checks, with
its default tolerance, and only those calls are timed.

The file is a run of little-endian doubles. Each problem has the numbers of fits and of samples, the
labels as 0 or 1, the Gram matrix, each fit's bounds, and each fit's coefficients from genebag.
"""

import json
import sys
import time
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from sklearn.svm import _libsvm

from preprocessing import Values


class Problem(NamedTuple):
    labels: Values
    gram: Values
    bounds: Values
    coefficients: Values


def read_problems(path: str) -> Iterator[Problem]:
    rest = np.fromfile(path, "<f8")
    while rest.size:
        fits, samples = map(int, rest[:2])
        rows = 1 + samples + 2 * fits
        block = rest[2 : 2 + rows * samples].reshape(rows, samples)
        yield Problem(block[0], block[1 : 1 + samples], *np.split(block[1 + samples :], 2))
        rest = rest[2 + block.size :]


def solve(problem: Problem) -> tuple[float, Values]:
    """The seconds for all fits, and their coefficients."""
    labels, gram, fit = problem.labels, problem.gram, _libsvm.fit
    bags = list(problem.bounds)
    start = time.perf_counter()
    models = [fit(gram, labels, kernel="precomputed", sample_weight=bag) for bag in bags]
    seconds = time.perf_counter() - start

    coefficients = np.zeros_like(problem.bounds)
    for row, bag, (support, _, _, dual, *_) in zip(coefficients, bags, models, strict=True):
        # LIBSVM numbers only the samples that have a weight.
        row[np.flatnonzero(bag)[support]] = dual[0]
    return seconds, coefficients


def dual_objectives(coefficients: Values, gram: Values) -> Values:
    objectives: Values = (np.abs(coefficients) - coefficients @ gram * coefficients / 2).sum(1)
    return objectives


def main() -> None:
    path, repeats = sys.argv[1:]
    _libsvm.set_verbosity_wrap(0)
    problems = list(read_problems(path))
    totals, gains = [0.0] * int(repeats), []
    for repeat in range(len(totals)):
        for problem in problems:
            seconds, coefficients = solve(problem)
            totals[repeat] += seconds
            libsvm = dual_objectives(coefficients, problem.gram)
            genebag = dual_objectives(problem.coefficients, problem.gram)
            gains.append(genebag / libsvm - 1)
    print(json.dumps({"seconds": totals, "gains": [np.min(gains), np.max(gains)]}))


if __name__ == "__main__":
    main()
