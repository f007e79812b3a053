"""Classifies tumours from gene expression, and says how far the result can be trusted.

Samples are in rows. ``evaluate`` estimates how well they can be classified, and ``Classifier`` is
the same engine as a scikit-learn estimator. Both give the numbers of the ``genebag`` command.
"""

import importlib
from typing import TYPE_CHECKING

from genebag._messages import Error, Finding, GenebagWarning, Note
from genebag._native import VERSION

__version__ = VERSION
__all__ = [
    "Classifier",
    "Data",
    "Error",
    "Finding",
    "GenebagWarning",
    "Inspection",
    "Note",
    "Results",
    "adapt",
    "evaluate",
    "fit",
    "inspect",
    "load",
    "predict",
    "read",
    "show",
]

if TYPE_CHECKING:
    from genebag._classifier import Classifier
    from genebag._data import Data, Inspection, evaluate, inspect, read
    from genebag._models import adapt, fit, load, predict, show
    from genebag._results import Results
else:
    # pandas and scikit-learn take a second to import, which the command should not wait for.
    def __getattr__(name: str) -> object:
        if name in __all__:
            for module in ["_results", "_data", "_classifier", "_models"]:
                members = vars(importlib.import_module(f"genebag.{module}"))
                if name in members:
                    return members[name]
        raise AttributeError(f"module 'genebag' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
