"""What users of scikit-learn, and of other frames, take for granted."""

import doctest
import inspect
import pathlib
import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import BaggingClassifier
from sklearn.feature_selection import RFE, SelectFromModel
from sklearn.metrics import recall_score, roc_auc_score

import svmip
from svmip import SVMIPClassifier

pytestmark = pytest.mark.filterwarnings("ignore::svmip.SvmipWarning")
FUNCTIONS = [each for each in map(vars(svmip).get, svmip.__all__) if inspect.isfunction(each)]


def test_a_polars_frame_is_read_by_name(loans, need):
    need("polars")
    import polars as pl

    table, y = loans
    cells = table.astype(object).where(table.notna(), None).to_dict("list")
    frame = pl.DataFrame(cells).with_columns(pl.col("grade").cast(pl.Categorical))
    fitted = SVMIPClassifier("svm").fit(frame, pl.Series(y.tolist()))
    expected = SVMIPClassifier("svm").fit(table, y).decision_function(table)
    assert_allclose(fitted.decision_function(frame), expected)
    assert_allclose(fitted.rule_.decision_function(frame.select(frame.columns[::-1])), expected)
    with pytest.raises(ValueError, match="same order"):
        fitted.predict(frame.select(frame.columns[::-1]))


@pytest.mark.parametrize("telling", ["town", "x", "flag"])
def test_selectors_pick_the_column_that_matters(telling):
    random = np.random.default_rng(1)
    X = pd.DataFrame(
        {
            "day": pd.date_range("2020-01-01", periods=90),
            "town": random.choice(["n", "s", "w"], 90),
            "x": random.normal(size=90),
            "flag": random.random(90) < 0.5,
        }
    )
    y = {"town": X["town"] == "s", "x": X["x"] > 0, "flag": X["flag"]}[telling]
    selector = SelectFromModel(SVMIPClassifier("svm"), max_features=1).fit(X, y)
    assert selector.get_feature_names_out().tolist() == [telling]
    fitted = selector.estimator_
    assert (fitted.coef_.shape, fitted.feature_coef_.shape, fitted.coef_[0, 0]) == (
        (1, 4),
        (1, 5),
        0,
    )


def test_elimination_copes_with_a_column_that_is_left_out(points):
    X, y = points
    X = np.column_stack([np.arange(len(y)) + 1000, np.full(len(y), np.nan), X[:, 0] * 0 + y])
    assert RFE(SVMIPClassifier("svm"), n_features_to_select=1).fit(X, y).support_[2]


def test_the_usual_parameters(points):
    plain = SVMIPClassifier().fit(*points)
    for state, jobs in (0, 1), (np.random.RandomState(1), -1), (None, -9):
        fitted = SVMIPClassifier(random_state=state, n_jobs=jobs).fit(*points)
        assert_allclose(fitted.objective_, plain.objective_, rtol=1e-4)
    with pytest.raises(ValueError, match="n_jobs"):
        SVMIPClassifier(n_jobs=0).fit(*points)
    assert SVMIPClassifier(kernel="rbf").fit(*points).score(*points) > 0.9


def test_an_earlier_pickle_has_the_new_names(need):
    need("numpy._core")  # NumPy 2 wrote its arrays.
    old = pickle.loads(
        (pathlib.Path(__file__).parents[1] / "fixtures/v2/members.pickle").read_bytes()
    )
    assert old.get_params()["random_state"] == 1
    assert not {"seed", "threads"} & set(vars(old))


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.filterwarnings("ignore")
def test_a_rare_class_survives_bagging_and_calibration(points, classes):
    X, y = points
    y = y * (classes - 2)
    y[:2] = classes - 1
    for model in (
        BaggingClassifier(SVMIPClassifier("svm", probability=True), 30, random_state=1),
        CalibratedClassifierCV(SVMIPClassifier("svm", probability=True), cv=2),
    ):
        assert_allclose(model.fit(X, y).predict_proba(X).sum(axis=1), 1)
        assert model.score(X, y) > 0.85


def test_nullable_labels_can_be_scored(points):
    X, y = points
    labels = pd.Series(y, dtype="Int64")
    assert SVMIPClassifier().fit(X, labels).score(X, labels) > 0.85


def test_tuning_gives_options_that_train_the_same_rule(loans):
    table, y = loans
    tuning = svmip.tune(table, y, auto=True, min_recall=0.9)
    again = SVMIPClassifier(**tuning.best, min_recall=0.9).fit(table, y)
    assert_allclose(again.predict_proba(table), tuning.rule.predict_proba(table), atol=1e-4)
    # A rule on items would have to win by a standard error.
    assert tuning.score == tuning.scores.query("scale != 'items'")["cv_score"].max() > 0.85
    assert tuning.result.held_out["recall"] >= 0.9
    assert_array_equal(again.predict(table) == "repaid", again.decision_function(table) > 0)


def test_groups_agree_with_scikit_learn(loans):
    table, y = loans
    fitted = SVMIPClassifier("svm").fit(table, y)
    groups = fitted.rule_.diagnose(table, y, by="region").groups
    rows, labels = table[table["region"] == "east"], y[table["region"] == "east"]
    assert_allclose(groups["auc"]["east"], roc_auc_score(labels, fitted.decision_function(rows)))
    cleared = recall_score(labels, fitted.predict(rows), pos_label="lost")
    assert_allclose(groups["specificity"]["east"], cleared)


def test_messages_speak_of_python(points):
    X, y = points
    with pytest.raises(svmip.DataError) as caught:
        svmip.train(pd.DataFrame({"a": [None] * len(y)}), y)
    assert "delimiter" not in str(caught.value)
    assert "svmip.tune with `auto`" in " ".join(svmip.train(X * 0, y).warnings)


@pytest.mark.parametrize("public", [*FUNCTIONS, SVMIPClassifier, svmip.Trainer, svmip.OpenModel])
def test_each_docstring_has_its_parameters_and_an_example_that_runs(public, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = inspect.getdoc(public)
    named = text.partition("Parameters\n")[2].replace(",", " ").split()
    for name, each in inspect.signature(public).parameters.items():
        assert name in named or each.kind == each.VAR_KEYWORD
    assert " --" not in text.replace("\n--", "")
    names = {"svmip": svmip, "pathlib": pathlib}
    example = doctest.DocTestParser().get_doctest(text, names, public.__name__, None, None)
    failed, tried = doctest.DocTestRunner().run(example)
    assert (failed, tried > 0) == (0, True)
