"""Times one call of the Python package. Usage: COMMAND OBJECT MATRIX SHEET OUT."""

import json
import re
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
from scipy import sparse

from genebag import evaluate, fit, inspect, read

OBJECTS: dict[str, Callable[[Any], Any]] = {
    "array": np.ascontiguousarray,
    "fortran": np.asfortranarray,
    "float32": lambda frame: frame.to_numpy(np.float32),
    "sparse": sparse.csr_array,
    # A block for each column, as `read_csv` leaves it.
    "pandas": lambda frame: pd.DataFrame({gene: frame[gene].copy() for gene in frame}, copy=False),
    "polars": lambda frame: pl.DataFrame(frame.to_numpy(), schema=list(frame)),
}


def peak_bytes() -> int:
    (kibibytes,) = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return 1024 * int(kibibytes)


def main(command: str, kind: str, matrix: str, sheet: str, out: str) -> None:
    warnings.simplefilter("ignore")
    values, samples = read(matrix, sheet)
    data = OBJECTS[kind](values) if values.columns.is_unique else values
    # Linux then measures the peak afresh.
    Path("/proc/self/clear_refs").write_text("5")
    before, start = peak_bytes(), time.perf_counter()
    if command == "evaluate":
        results = evaluate(data, samples)
        results.write(out)
        _ = results.summary, results.predictions
    elif command == "fit":
        fit(data, samples).save(out)
    else:
        inspect(data)
    seconds = time.perf_counter() - start
    print(json.dumps({"seconds": seconds, "copies": (peak_bytes() - before) / (8 * values.size)}))


main(*sys.argv[1:])
