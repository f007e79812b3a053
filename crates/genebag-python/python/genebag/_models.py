"""The commands that make a model or use one."""

import os
from typing import Any

import pandas as pd
from sklearn.base import clone

from genebag import _labels
from genebag._classifier import PARAMETERS, Classifier
from genebag._engine import NO_DATA, Reply, run
from genebag._options import takes_options_of
from genebag._results import Results

Model = Classifier | str | os.PathLike[str]


@takes_options_of("fit")
def fit(
    data: Any, samples: Any = None, *, progress: bool | None = None, **options: Any
) -> Classifier:
    """Trains on all samples, as ``genebag fit`` does. It gives no estimate of accuracy.

    ``data``, ``samples`` and ``progress`` are as in ``evaluate``.
    """
    reply = run("fit", {"samples": samples, **options}, data, progress=progress)
    return fitted(Classifier(**{it: options[it] for it in PARAMETERS if it in options}), reply)


def load(path: str | os.PathLike[str]) -> Classifier:
    """Opens a model file of the command, of Python or of R.

    The estimator's parameters are unset, and ``description_`` says how it was trained.
    """
    return fitted(Classifier(), run_with(path, "load", {}))


@takes_options_of("predict")
def predict(
    model: Model, data: Any, samples: Any = None, *, progress: bool | None = None, **options: Any
) -> Results:
    """Calls new samples, and judges the calls where there are labels, as ``genebag predict`` does.

    ``model`` is a fitted ``Classifier`` or the path of a model. The predictions keep the order of
    the samples. ``data``, ``samples`` and ``progress`` are as in ``evaluate``.
    """
    return Results(run_with(model, "predict", {"samples": samples, **options}, data, progress))


@takes_options_of("adapt")
def adapt(
    model: Model, data: Any, samples: Any = None, *, progress: bool | None = None, **options: Any
) -> Classifier:
    """A new model for another laboratory's cohort. ``model`` stays as it is.

    No label is read. The cohort needs at least 10 samples, and every class must be among them.
    """
    reply = run_with(model, "adapt", {"samples": samples, **options}, data, progress)
    if not isinstance(model, Classifier):
        return fitted(Classifier(), reply)
    adapted: Classifier = clone(model)
    adapted._take(reply, _labels.as_given(reply.facts["classes"], model.classes_))
    return adapted


def show(model: Model) -> pd.DataFrame:
    """A model's genes with their ``weight``, ``mean`` and ``sd``, as ``genebag show`` lists them.

    The frame's ``attrs`` have the ``intercept``, and the ``explanation`` of how to get the scores.
    """
    reply = run_with(model, "show", {})
    table = reply.table("signature.tsv")
    table.attrs = reply.facts
    return table


def run_with(
    model: Model,
    command: str,
    options: dict[str, Any],
    data: Any = NO_DATA,
    progress: bool | None = None,
) -> Reply:
    if isinstance(model, Classifier):
        return run(command, options, data, files=model._files(), progress=progress)
    return run(command, options, data, inputs=[os.path.expanduser(model)], progress=progress)


def fitted(estimator: Classifier, reply: Reply) -> Classifier:
    estimator._take(reply, _labels.as_read(reply.facts["classes"]))
    return estimator
