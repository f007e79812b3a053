"""Writes a matrix as one kind of file, unless that exists, and times that kind's own reader.

Usage: files.py MATRIX FILE REPEATS. The name of FILE tells its kind. Prints the seconds as JSON.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anndata
import pandas as pd
import polars as pl
from scipy import sparse

# An xls file has at most 256 columns, and LibreOffice needs minutes for more.
WORKBOOK_SAMPLES = 250


def office(file: Path, kind: str, folder: Path | str, *options: str) -> None:
    command = ["soffice", "--headless", *options, "--convert-to", kind, "--outdir", str(folder)]
    subprocess.run([*command, str(file)], check=True, capture_output=True)


def write(matrix: Path, file: Path) -> None:
    packers = {".bz2": ["bzip2"], ".xz": ["xz", "-1", "-T0"], ".zst": ["zstd"]}
    if file.suffix in packers:
        with file.open("wb") as out:
            subprocess.run([*packers[file.suffix], "--stdout", matrix], stdout=out, check=True)
        return
    table = pd.read_csv(matrix, sep="\t", index_col=0)
    if file.suffix == ".h5ad":
        values = table.to_numpy().T.copy()
        if file.stem in ("csr", "csc"):
            values[values < pd.Series(values[0]).quantile(0.7)] = 0
            values = sparse.csr_matrix(values).asformat(file.stem)
        data = anndata.AnnData(values, pd.DataFrame(index=table.columns), table[[]])
        data.write_h5ad(file, compression="gzip" if file.stem == "gzip" else None)
    elif file.stem.startswith("pandas"):
        (table.T if file.stem.endswith("wide") else table).to_parquet(file)
    elif file.stem == "polars":
        pl.from_pandas(table.reset_index()).write_parquet(file)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            text = Path(scratch, file.stem + ".csv")
            table.iloc[:, :WORKBOOK_SAMPLES].to_csv(text)
            office(text, file.suffix[1:], file.parent)


def reader(file: Path) -> Callable[[], Any]:
    if file.suffix == ".h5ad":
        return lambda: anndata.read_h5ad(file)
    if file.suffix == ".parquet":
        return lambda: (pl if file.stem == "polars" else pd).read_parquet(file)
    if file.suffix in (".xls", ".ods"):
        return lambda: office(file, "csv", file.parent)
    return lambda: pd.read_csv(file, sep="\t", index_col=0)


def main(matrix: str, file: str, repeats: str) -> None:
    if not Path(file).exists():
        write(Path(matrix), Path(file))
    read, seconds = reader(Path(file)), []
    for _ in range(int(repeats)):
        start = time.perf_counter()
        read()
        seconds.append(time.perf_counter() - start)
    print(json.dumps(seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
