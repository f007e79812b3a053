"""Ids, labels and sheets as the text that the engine reads."""

import os
import sys
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

Ids = list[str] | None
Texts = tuple[Ids, list[tuple[str, list[str]]]]


def text(value: object) -> str:
    """One value as a sheet would have it. A missing one is empty."""
    if type(value) is str:
        return value
    if value is None or value is pd.NA or value is pd.NaT:
        return ""
    if isinstance(value, float | np.floating):
        if np.isnan(value):
            return ""
        return str(int(value)) if value.is_integer() and abs(float(value)) < 2**53 else str(value)
    if isinstance(value, bytes | os.PathLike):
        return os.fsdecode(value)
    return str(value)


def cells(values: Iterable[object]) -> list[str]:
    if isinstance(values, pd.Series | pd.Index) and values.dtype.kind not in "mM":
        # pandas' own iterator would widen a float32 to more digits than it has.
        values = values.to_numpy()
    return [text(value) for value in values]


def ids_of(index: Any) -> Ids:
    """A pandas index, unless it only counts, as the default one and one from ``concat`` do."""
    counts = index.dtype.kind in "iu" and index.name is None
    if counts and (not index.is_unique or index.equals(pd.RangeIndex(len(index)))):
        return None
    if isinstance(index, pd.MultiIndex):
        return ["_".join(cells(parts)) for parts in index]
    return cells(index)


def is_frame(value: object) -> bool:
    """Of pandas or of polars, which need not be installed."""
    polars = sys.modules.get("polars")
    return isinstance(value, pd.DataFrame) or bool(polars and isinstance(value, polars.DataFrame))


def frame_texts(frame: Any) -> Texts:
    if not isinstance(frame, pd.DataFrame):
        return None, [(column.name, cells(column)) for column in frame.iter_columns()]
    columns = [(text(name), cells(column)) for name, column in frame.items()]
    # An index such as `patient` may also be asked for as a column.
    for level, name in enumerate(frame.index.names):
        if name is not None and name not in frame.columns:
            columns.append((text(name), cells(frame.index.get_level_values(level))))
    return ids_of(frame.index), columns
