"""The prep steps that the benchmarks use, in NumPy."""

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]
# The training samples and the test samples, each samples by genes.
Halves = tuple[Values, Values]


def scaling(values: Values, axis: int) -> tuple[Values, Values]:
    """Means and deviations along an axis. What is constant has an infinite one, and becomes 0."""
    varies = np.ptp(values, axis, keepdims=True) > 0
    deviation = np.where(varies, values.std(axis, ddof=1, keepdims=True), np.inf)
    return values.mean(axis, keepdims=True), deviation


def gene_z(halves: Halves) -> Halves:
    mean, deviation = scaling(halves[0], 0)
    return (halves[0] - mean) / deviation, (halves[1] - mean) / deviation


def sample_z(values: Values) -> Values:
    mean, deviation = scaling(values, 1)
    return (values - mean) / deviation


def prepared(halves: Halves, steps: str) -> Halves:
    train, test = halves
    for step in steps.split(","):
        if step.startswith("clip="):
            low, high = map(float, step.removeprefix("clip=").split(":"))
            train, test = train.clip(low, high), test.clip(low, high)
        elif step == "log10":
            train, test = np.log10(train), np.log10(test)
        elif step == "sample-z":
            train, test = sample_z(train), sample_z(test)
        elif step == "gene-z":
            train, test = gene_z((train, test))
        elif step != "none":
            raise SystemExit(f"error: unknown preprocessing step {step!r}")
    return train, test
