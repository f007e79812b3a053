"""Time polars on a TSV file with genes in rows. Usage: reading.py MATRIX REPEATS.

Prints JSON. Only the reading into a data frame is timed, not the step from there to a matrix.
"""

import json
import sys
import time

import numpy as np
import polars as pl


def checksum(table: pl.DataFrame) -> int:
    """Each value's bits times an odd number that stands for its place, sample by sample."""
    bits = table.drop(table.columns[0]).to_numpy().T.ravel().view(np.uint64)
    return int((bits * np.arange(1, 2 * bits.size, 2, dtype=np.uint64)).sum())


def main() -> None:
    path, repeats = sys.argv[1:]
    seconds = []
    for _ in range(int(repeats)):
        start = time.perf_counter()
        table = pl.read_csv(path, separator="\t")
        seconds.append(time.perf_counter() - start)
        total = checksum(table)
        del table
    print(json.dumps({"seconds": seconds, "checksum": total}))


if __name__ == "__main__":
    main()
