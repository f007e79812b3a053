"""The scikit-learn estimator."""

import os
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_array, column_or_1d
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted

from genebag import _labels
from genebag._engine import Reply, run
from genebag._matrices import is_anndata
from genebag._messages import Error
from genebag._options import described, with_help, with_keywords
from genebag._texts import is_frame

# Most of the command's data options say how to read the data. These shape the model.
OF_THE_MODEL = ["positive", "paired", "covariates"]
ROWS = [
    row
    for row in described("fit")
    if row["group"] not in ["Data", "Output"] or row["name"] in OF_THE_MODEL
]
PARAMETERS = [row["name"] for row in ROWS]


class Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Preprocessing, gene selection, tuning and a classifier, as one scikit-learn estimator.

    The parameters are the options of ``genebag fit``, and None leaves one at the command's default.
    A frame's genes are matched by name, and an array's by position.

    Attributes
    ----------
    classes_
        The labels, sorted.
    n_features_in_, feature_names_in_
        The number of genes that it was trained on, and their ids if they had any.
    description_
        The model in one sentence.
    notes_
        All that the command would have printed while it was trained.
    """

    def __init__(self, **options: Any) -> None:
        for name in PARAMETERS:
            setattr(self, name, options.pop(name, None))
        for name in options:
            raise TypeError(f"Classifier has no parameter {name!r}; it has {', '.join(PARAMETERS)}")

    def fit(self, X: Any, y: ArrayLike, groups: ArrayLike | None = None, **data: Any) -> Self:
        """Trains on all samples.

        ``y`` and ``groups`` are in the order of the rows. The samples of a group, such as a
        patient, stay together in the folds that tune the model. ``data`` takes the data arguments
        of ``evaluate``, such as ``batch`` and ``samples``, and its ``progress``.
        """
        if y is None:
            raise Error("Classifier requires y to be passed, but the target y is None")
        X = checked(X, fewest_samples=2)
        labels = column_or_1d(
            check_array(y, ensure_2d=False, dtype=None, input_name="y"), warn=True
        )
        check_classification_targets(labels)
        options = {name: getattr(self, name) for name in PARAMETERS} | data | {"label": labels}
        reply = self._run("fit", X, groups, options)
        self._take(reply, _labels.as_given(reply.facts["classes"], labels))
        return self

    def predict(self, X: Any, groups: ArrayLike | None = None, **data: Any) -> NDArray[Any]:
        """Each sample's class.

        A paired model needs ``groups``. ``data`` takes the arguments of ``genebag.predict``, such
        as ``samples``, ``batch`` and ``fill_missing``.
        """
        places = self._called(self._calls(X, groups, data))
        labels: NDArray[Any] = self.classes_[places]
        return labels

    def decision_function(
        self, X: Any, groups: ArrayLike | None = None, **data: Any
    ) -> NDArray[np.float64]:
        """Each sample's score, positive for ``classes_[1]``; beyond two classes, each class's."""
        calls = self._calls(X, groups, data)
        if len(self._names) > 2:
            return np.array(calls[[f"score:{name}" for name in self._names]])
        return np.array(calls["score"] * (1 if self._names[1] == self._positive else -1))

    def predict_proba(
        self, X: Any, groups: ArrayLike | None = None, **data: Any
    ) -> NDArray[np.float64]:
        """Each class's probability. It is largest for the call, unless the threshold was moved.

        It is NaN if a class had too few samples to calibrate it.
        """
        calls = self._calls(X, groups, data)
        if len(self._names) > 2:
            shares = np.array(calls[[f"probability:{name}" for name in self._names]])
        else:
            own = calls["probability"]
            shares = np.column_stack(
                [own if it == self._positive else 1 - own for it in self._names]
            )
        # Where the call ties with an earlier class, argmax would pick that one.
        called = np.arange(len(calls)), self._called(calls)
        ties = (shares[called] == shares.max(axis=1)) & (shares.argmax(axis=1) != called[1])
        shares[called] = np.where(ties, np.nextafter(shares[called], 1), shares[called])
        return shares

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the command's model file. It replaces only an earlier model."""
        run("save", {"out": path}, files=self._files())

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.input_tags.sparse = True
        return tags

    def _files(self) -> dict[str, bytes]:
        check_is_fitted(self)
        return self._model

    def _take(self, reply: Reply, labels: NDArray[Any]) -> None:
        """``labels`` stand for the model's classes, in the model's order."""
        names, genes = reply.facts["classes"], reply.facts["genes"]
        order = np.argsort(labels)
        self._model: dict[str, bytes] = reply.files
        self._names: list[str] = [names[place] for place in order]
        self._positive: str = names[-1]
        self.classes_ = labels[order]
        self.description_: str = reply.facts["description"]
        self.notes_ = reply.notes
        self.n_features_in_ = len(genes)
        if genes != [str(number + 1) for number in range(len(genes))]:
            self.feature_names_in_ = np.array(genes, dtype=object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_

    def _calls(self, X: Any, groups: ArrayLike | None, data: dict[str, Any]) -> pd.DataFrame:
        files, X = self._files(), checked(X, fewest_samples=1)
        has_names = is_frame(X) or is_anndata(X)
        if is_frame(X) and not hasattr(self, "feature_names_in_"):
            X, has_names = checked(X.to_numpy(), fewest_samples=1), False
        if not has_names and X.shape[1] != self.n_features_in_:
            raise Error(
                f"X has {X.shape[1]} features, but Classifier is expecting {self.n_features_in_} "
                "features as input; give a row for each sample and a column for each gene"
            )
        return self._run("score", X, groups, data, files).table("predictions.tsv")

    def _called(self, calls: pd.DataFrame) -> NDArray[np.intp]:
        return np.array([self._names.index(name) for name in calls["call"]], dtype=np.intp)

    @staticmethod
    def _run(
        command: str,
        X: Any,
        groups: ArrayLike | None,
        options: dict[str, Any],
        files: dict[str, bytes] | None = None,
    ) -> Reply:
        options = {"samples_in": "rows", **options}
        if groups is not None:
            options["group"] = np.asarray(groups)
        return run(command, options, X, files=files, progress=options.pop("progress", None))


def checked(X: Any, fewest_samples: int) -> Any:
    """With scikit-learn's own complaints about an array, and without a copy of it."""
    if isinstance(X, pd.DataFrame) and not X.index.is_unique:
        return X.reset_index(drop=True)
    if is_frame(X) or is_anndata(X):
        return X
    # The engine refuses infinite values itself.
    return check_array(
        X, accept_sparse=True, ensure_all_finite=False, ensure_min_samples=fewest_samples
    )


Classifier.__doc__ = with_help(Classifier.__doc__, ROWS)
vars(Classifier.__init__)["__signature__"] = with_keywords(Classifier.__init__, PARAMETERS)
