"""Hands expression values to the engine, a block at a time, so that only it holds a copy."""

import os
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from genebag._messages import Error
from genebag._native import Request, Values
from genebag._texts import Texts, frame_texts, ids_of, is_frame

# Larger blocks leave the cache, and smaller ones take more calls.
BLOCK_VALUES = 1 << 17
NO_TEXTS: Texts = (None, [])


def add_data(request: Request, data: Any) -> None:
    """One matrix, or several cohorts in a list or by their names."""
    # One kind of sparse matrix is a dict too.
    if isinstance(data, Mapping) and not is_cohort(data):
        cohorts = {str(name): cohort for name, cohort in data.items()}
    elif isinstance(data, list | tuple) and data and all(map(is_cohort, data)):
        cohorts = {f"cohort-{number}": cohort for number, cohort in enumerate(data, 1)}
    else:
        cohorts = {"data": data}
    for name, cohort in cohorts.items():
        if is_path(cohort):
            request.input(os.path.expanduser(cohort))
        elif is_anndata(cohort):
            add_anndata(request, name, cohort)
        elif isinstance(cohort, pd.DataFrame):
            add_pandas(request, name, cohort)
        elif is_frame(cohort):
            add_polars(request, name, cohort)
        else:
            request.matrix(name, "array", array_values(cohort), NO_TEXTS, NO_TEXTS)


def is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def is_anndata(value: object) -> bool:
    return all(hasattr(type(value), name) for name in ["obs", "var", "layers"])


def is_cohort(value: object) -> bool:
    return is_path(value) or len(getattr(value, "shape", ())) == 2


def add_anndata(request: Request, name: str, data: Any) -> None:
    layers = [layer for layer in data.layers if layer is not None]
    names = ["X"] * (data.X is not None) + layers + ["raw"] * (data.raw is not None)
    chosen = names[request.assay(names)]
    part = data.raw if chosen == "raw" and chosen not in layers else data
    values = array_values(data.layers[chosen] if chosen in layers else part.X)
    request.matrix(name, "experiment", values, axis_texts(data.obs), axis_texts(part.var))


def axis_texts(table: Any) -> Texts:
    ids, columns = frame_texts(table)
    # AnnData counts in text what has no names.
    return (None if ids == [str(row) for row in range(len(table))] else ids), columns


def add_pandas(request: Request, name: str, frame: Any) -> None:
    if (frame.dtypes == np.dtype(object)).mean() > 0.5:
        frame = frame.infer_objects()
    arrays = column_arrays(frame)
    numeric = [place for place, array in enumerate(arrays) if array.dtype.kind in "iuf"]

    def block(columns: slice) -> Any:
        return np.array([with_nan(arrays[place]) for place in numeric[columns]]).T

    values = by_columns((len(frame), len(numeric)), block)
    rows = frame_texts(frame.iloc[:, outside(numeric, len(arrays))])
    request.matrix(name, "frame", values, rows, (ids_of(frame.columns[numeric]), []))


def column_arrays(frame: Any) -> list[Any]:
    """The public way makes a Series of each column, which takes longer than reading a file."""
    if hasattr(frame, "_iter_column_arrays"):
        return list(frame._iter_column_arrays())
    return [column.array for _, column in frame.items()]


def with_nan(array: Any) -> Any:
    return array if isinstance(array, np.ndarray) else array.to_numpy(float, na_value=np.nan)


def add_polars(request: Request, name: str, frame: Any) -> None:
    numeric = [place for place, dtype in enumerate(frame.dtypes) if dtype.is_numeric()]

    def block(columns: slice) -> Any:
        return frame[:, numeric[columns]].cast(float).to_numpy()

    values, names = by_columns((len(frame), len(numeric)), block), frame.columns
    others = type(frame)([frame.to_series(place) for place in outside(numeric, frame.width)])
    request.matrix(name, "frame", values, frame_texts(others), ([names[it] for it in numeric], []))


def outside(places: list[int], count: int) -> list[int]:
    return sorted(set(range(count)).difference(places))


def array_values(array: Any) -> Values:
    """Also of a sparse matrix, and of one that AnnData has left in its file."""
    if not hasattr(array, "dtype") or isinstance(array, pd.Series):
        array = np.asarray(array)
    if len(array.shape) != 2 or getattr(array.dtype, "kind", None) not in tuple("biufO"):
        raise Error(
            "data must be numbers with a row for each sample and a column for each gene, as an "
            f"array, a data frame, an AnnData or a path; this has the shape {array.shape} and the "
            f"type {array.dtype}"
        )
    layout = getattr(array, "format", None)
    if layout not in (None, "csr", "csc"):
        array = array.tocsr()
    if layout == "csc" or (isinstance(array, np.ndarray) and np.isfortran(array)):
        return by_columns(array.shape, lambda columns: array[:, columns])
    values, (height, width) = Values(*array.shape), array.shape
    for rows in blocks(height, width):
        values.put(rows.start, 0, dense(array[rows]))
    return values


def by_columns(shape: tuple[int, int], block: Callable[[slice], Any]) -> Values:
    values, (height, width) = Values(*shape), shape
    for columns in blocks(width, height):
        values.put(0, columns.start, dense(block(columns)))
    return values


def blocks(count: int, length: int) -> list[slice]:
    step = max(1, BLOCK_VALUES // max(1, length))
    return [slice(at, min(at + step, count)) for at in range(0, count if length else 0, step)]


def dense(block: Any) -> NDArray[np.float64]:
    if hasattr(block, "toarray"):
        block = block.toarray()
    if block.dtype == object:
        block = np.where(pd.isna(block), np.nan, block)
    if np.ma.isMaskedArray(block):
        block = np.ma.filled(block.astype(float), np.nan)
    return np.require(block, np.float64, ["C_CONTIGUOUS", "ALIGNED", "ENSUREARRAY"])
