"""The estimator among scikit-learn's tools."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import genebag

pytestmark = pytest.mark.filterwarnings("ignore::genebag.GenebagWarning")


@pytest.fixture
def model(frame, sheet):
    return genebag.Classifier(genes=4, bags=3).fit(frame, sheet["label"])


@parametrize_with_checks([genebag.Classifier()])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_it_works_in_a_pipeline_a_search_and_other_processes(frame, sheet):
    pipeline = make_pipeline(StandardScaler(), genebag.Classifier(bags=3))
    grid = {"classifier__genes": [2, 8], "classifier__method": ["svm", "dlda"]}
    search = GridSearchCV(pipeline, grid, cv=2, n_jobs=2, error_score="raise")
    assert search.fit(frame, sheet["label"]).best_score_ > 0.9

    groups = np.arange(24) // 2
    model, options = genebag.Classifier(genes=4, bags=3), {"groups": groups, "cv": GroupKFold(3)}
    options |= {"params": {"groups": groups}, "scoring": "neg_log_loss", "error_score": "raise"}
    scores = [cross_val_score(model, frame, sheet["label"], n_jobs=it, **options) for it in [1, 2]]
    assert list(scores[0]) == list(scores[1])


def test_groups_reach_the_engine(frame, sheet, command):
    sheet["patient"] = np.arange(24) // 2
    frame.join(sheet).to_csv("both.csv")
    command("fit both.csv --group patient --paired --genes 4 --bags 3 --out theirs.ron")
    model = genebag.Classifier(genes=4, bags=3, paired=True)
    model.fit(frame, sheet["label"], groups=sheet["patient"])
    theirs = genebag.predict("theirs.ron", frame.join(sheet)).predictions["score"]
    assert list(model.decision_function(frame, groups=sheet["patient"])) == list(theirs)


def test_genes_are_matched_by_name(model, frame):
    expected = model.decision_function(frame)
    np.testing.assert_array_equal(
        model.decision_function(frame.iloc[:, ::-1].assign(new=1.0)), expected
    )
    with pytest.raises(genebag.Error, match="missing from the matrix.*`fill_missing=True`"):
        model.predict(frame.iloc[:, 4:])
    with pytest.warns(genebag.GenebagWarning, match="the genes have no ids"):
        np.testing.assert_array_equal(model.decision_function(frame.to_numpy()), expected)
    with pytest.raises(genebag.Error, match="kind of gene id"):
        model.predict(frame.T)


@pytest.mark.parametrize(
    ("labels", "options"),
    [
        ([2, 10], {}),
        (["Z", "a"], {}),
        ([False, True], {}),
        ([-1.0, 1.0], {}),
        (["a", "b"], {"positive": "a"}),
    ],
)
def test_the_score_is_positive_for_the_second_class(labels, options, frame):
    y = np.array(labels * 12)
    model = genebag.Classifier(genes=4, bags=3, **options).fit(frame, y)
    model.save("model.ron")
    for own in [model, genebag.load("model.ron")]:
        assert list(own.classes_) == labels
        np.testing.assert_array_equal(own.predict(frame), y)
        np.testing.assert_array_equal(own.decision_function(frame) > 0, y == labels[1])
        np.testing.assert_array_equal(own.predict_proba(frame)[:, 1] > 0.5, y == labels[1])


def test_it_pickles_and_overwrites_only_a_model(model, frame):
    copy = pickle.loads(pickle.dumps(model))
    np.testing.assert_array_equal(copy.predict_proba(frame), model.predict_proba(frame))
    assert clone(copy).get_params() == model.get_params()
    Path("notes.txt").write_text("mine")
    with pytest.raises(genebag.Error, match="not a model"):
        model.save("notes.txt")
    with pytest.raises(genebag.Error, match="notes.txt"):
        genebag.load("notes.txt")


def test_adapting_cures_a_shifted_cohort(model, frame, sheet):
    shifted = frame + 4 * (-1) ** np.arange(40)
    with pytest.warns(genebag.GenebagWarning, match=r"genebag\.adapt\(\)"):
        model.predict(shifted)
    assert genebag.adapt(model, shifted).score(shifted, sheet["label"]) == 1
