"""Looking at data, and estimating how well they can be classified."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from genebag._engine import run
from genebag._options import takes_options_of
from genebag._results import Results


@takes_options_of("evaluate")
def evaluate(
    data: Any, samples: Any = None, *, progress: bool | None = None, **options: Any
) -> Results:
    """Estimates how well the samples can be classified, by nested cross-validation.

    Parameters
    ----------
    data
        A NumPy array, a sparse matrix, a pandas or polars frame or an AnnData, with a row for each
        sample; or the path of a file. A list or a dict of these joins several cohorts. For an
        AnnData, ``assay=`` names a layer, ``"X"`` or ``"raw"``.
    samples
        The sample sheet, as a frame or a path, or just the labels. Not needed if the data hold the
        labels. ``label``, ``group`` and ``batch`` take a column's name or a value for each sample.
    progress
        Whether long work shows a line of progress. By default it does on a terminal and in a
        notebook.
    """
    return Results(run("evaluate", {"samples": samples, **options}, data, progress=progress))


class Inspection(dict[str, Any]):
    """What ``inspect`` understood. It has the keys of ``genebag inspect --json``."""

    text: str

    def __repr__(self) -> str:
        return self.text.rstrip()


@takes_options_of("inspect")
def inspect(
    data: Any, samples: Any = None, *, progress: bool | None = None, **options: Any
) -> Inspection:
    """Shows what was understood of the data, audits them, and suggests a call of ``evaluate``.

    ``data``, ``samples`` and ``progress`` are as in ``evaluate``.
    """
    facts = run("inspect", {"samples": samples, **options}, data, progress=progress).facts
    text = facts.pop("text")
    inspection = Inspection(facts)
    inspection.text = text
    return inspection


class Data(NamedTuple):
    """What ``read`` returns. Both frames are indexed by the samples' ids."""

    values: pd.DataFrame
    samples: pd.DataFrame


@takes_options_of("inspect")
def read(data: Any, samples: Any = None, *, progress: bool | None = None, **options: Any) -> Data:
    """Reads any file that the command reads, and joins the sample sheet to it.

    The values have a row for each sample, in the file's order. The sheet's columns are text.
    """
    reply = run("read", {"samples": samples, **options}, data, progress=progress)
    ids, genes = pd.Index(reply.facts["samples"], name="sample"), reply.facts["genes"]
    values = np.frombuffer(reply.values, np.float64).reshape(len(ids), len(genes))
    sheet = pd.DataFrame(dict(reply.facts["columns"]), index=ids)
    if "sample" in sheet and sheet["sample"].equals(ids.to_series()):
        del sheet["sample"]
    return Data(pd.DataFrame(values, index=ids, columns=genes, copy=False), sheet)
