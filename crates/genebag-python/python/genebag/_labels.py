"""A model names its classes in text. An estimator returns the labels that it was given."""

import re
import unicodedata
from typing import Any

import numpy as np
from numpy.typing import NDArray

from genebag._texts import text


def as_given(names: list[str], y: NDArray[Any]) -> NDArray[Any]:
    """Each class's label in ``y``. Pooled classes have none, and then all keep their names."""
    labels = np.unique(y)
    places = {unicodedata.normalize("NFC", text(it).strip()): at for at, it in enumerate(labels)}
    if not all(name in places for name in names):
        return np.array(names)
    return labels[[places[name] for name in names]]


def as_read(names: list[str]) -> NDArray[Any]:
    """Whole numbers and truth values become such, as when pandas reads a sheet."""
    if all(re.fullmatch(r"0|-?[1-9][0-9]{0,17}", name) for name in names):
        return np.array([int(name) for name in names])
    if {name.lower() for name in names} == {"false", "true"}:
        return np.array([name.lower() == "true" for name in names])
    return np.array(names)
