import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator

import svmip
from svmip import SVMIPClassifier


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("formulation", ["svm", "milpsvm-rl"])
def test_scikit_learns_own_checks_pass(formulation):
    check_estimator(SVMIPClassifier(formulation))


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_hinge_loss_agrees_with_libsvm(points, kernel):
    X, y = points
    weights = np.linspace(0.5, 2, len(y))
    shared = {"C": 3, "kernel": kernel, "gamma": 0.5, "class_weight": {0: 2, 1: 0.5}}
    theirs = SVC(**shared, tol=1e-8).fit(X, y, weights)
    shared["gamma"] = 0.5 if kernel == "rbf" else None
    ours = SVMIPClassifier("svm", gap=1e-7, **shared).fit(X, y, weights)
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=2e-3)
    assert hasattr(ours, "coef_") == (kernel == "linear")


def test_several_classes_get_libsvms_pairs():
    X, y = load_iris(return_X_y=True)
    ours, theirs = SVMIPClassifier("svm").fit(X, y), SVC(kernel="linear", tol=1e-8).fit(X, y)
    assert_allclose(ours.coef_, theirs.coef_, atol=1e-3)
    assert_allclose(ours.intercept_, theirs.intercept_, atol=1e-2)
    assert_array_equal(ours.predict(X), theirs.predict(X))


def test_the_attributes_describe_the_ramp_loss_optimum(points):
    X, y = points
    fitted = SVMIPClassifier().fit(X, y)
    margins = (2 * y - 1) * (X @ fitted.coef_[0] + fitted.intercept_[0])
    assert (fitted.status_, fitted.proof_) == ("optimal", "checked")
    assert_allclose(fitted.objective_, abs(fitted.coef_).sum() + np.clip(1 - margins, 0, 2).sum())
    assert_allclose(fitted.bound_, fitted.objective_, rtol=1e-4)
    assert_array_equal(fitted.outliers_, np.flatnonzero(margins < -1))
    assert {0, 1, 2} <= set(fitted.outliers_)


@pytest.mark.parametrize(
    "labels",
    [
        [False, True],
        [-1.0, 1.0],
        ["10", "9"],
        ["1", "1.0"],
        ["", "NA"],
        ["Yes", "yes"],
        [2**60, 2**60 + 1],
    ],
)
def test_any_labels_come_back_as_they_were(points, labels):
    X, y = points
    plain = SVMIPClassifier().fit(X, y)
    fitted = pickle.loads(pickle.dumps(SVMIPClassifier().fit(X, np.array(labels)[y])))
    assert fitted.classes_.tolist() == labels
    assert_array_equal(fitted.predict(X), np.array(labels)[plain.predict(X)])
    assert_allclose(fitted.coef_, plain.coef_)
    assert fitted.rule_.diagnose(X, np.array(labels)[y]).scores["accuracy"] == plain.score(X, y)


def test_dense_and_sparse_rows_are_interchangeable(points):
    X, y = points
    X = np.column_stack([np.where(X > 0, X, 0), np.zeros(len(y))])
    forms = [X, sparse.csr_matrix(X), sparse.coo_array(X), np.asfortranarray(X), pd.DataFrame(X)]
    expected = SVMIPClassifier("svm").fit(X, y).decision_function(X)
    for trained in forms:
        fitted = SVMIPClassifier("svm").fit(trained, y)
        for given in forms:
            assert_allclose(fitted.decision_function(given), expected, atol=1e-9)


def test_a_table_equals_its_encoding_by_hand(loans):
    table, y = loans
    numbers = table[["income", "children", "owner"]].astype(float)
    words = table[["region", "grade"]].astype(object)
    by_hand = pd.concat(
        [numbers.fillna(numbers.mean()), pd.get_dummies(words.fillna(words.mode().iloc[0]))], axis=1
    )
    fitted = SVMIPClassifier("svm").fit(table, y)
    assert "region=south" in fitted.rule_.feature_names
    assert_allclose(
        fitted.objective_, SVMIPClassifier("svm").fit(by_hand.astype(float), y).objective_
    )
    with pytest.warns(svmip.SvmipWarning, match="unseen categories"):
        fitted.predict(table.dropna().assign(region="west"))


@pytest.mark.filterwarnings("ignore::svmip.SvmipWarning")
def test_rules_pass_both_ways_with_the_programs_objective(loans, program):
    table, y = loans
    table.assign(outcome=y).to_csv("t.csv", index=False)
    trained = program(
        "train t.csv --scale standard --max-columns 2 --class-weight balanced -o theirs.json"
    )
    fitted = SVMIPClassifier(scale="standard", max_columns=2, class_weight="balanced").fit(table, y)
    assert_allclose(fitted.objective_, trained["objective"], rtol=1e-9)
    loaded = svmip.Rule.load("theirs.json")
    assert_allclose(loaded.coef[0], trained["weights"])
    assert_array_equal(loaded.predict(table[table.columns[::-1]]), fitted.predict(table))
    fitted.rule_.save("ours.json")
    program("predict ours.json t.csv -o p.csv")
    assert_allclose(pd.read_csv("p.csv")["decision_value"], fitted.decision_function(table))


def test_a_rule_from_arrays_and_one_from_a_file_take_either(points, program):
    X, y = points
    pd.DataFrame({"label": y, "a": X[:, 0], "b": X[:, 1]}).to_csv("named.csv", index=False)
    np.savetxt("bare.csv", X, delimiter=",")
    fitted = SVMIPClassifier().fit(X, y)
    fitted.rule_.save("ours.json")
    program("predict ours.json bare.csv -o p.csv")
    assert_array_equal(pd.read_csv("p.csv")["label"], fitted.predict(X))
    program("train named.csv -o theirs.json")
    assert_array_equal(svmip.Rule.load("theirs.json").predict(X), fitted.predict(X))


def test_probabilities_need_a_calibration(points):
    X, y = points
    assert not hasattr(SVMIPClassifier(), "predict_proba")
    fitted = pickle.loads(pickle.dumps(SVMIPClassifier(probability=True).fit(X, y)))
    chances = fitted.predict_proba(X)
    assert_allclose(chances.sum(axis=1), 1)
    assert (np.diff(chances[np.argsort(fitted.decision_function(X)), 1]) >= 0).all()


def test_a_search_gives_the_same_in_other_processes(points):
    pipeline = make_pipeline(StandardScaler(), SVMIPClassifier(n_jobs=1))
    grid = {"svmipclassifier__C": [0.5, 5], "svmipclassifier__formulation": ["svm", "svmip1"]}
    here, spread = (GridSearchCV(pipeline, grid, cv=3, n_jobs=n).fit(*points) for n in (1, 2))
    assert_array_equal(here.cv_results_["mean_test_score"], spread.cv_results_["mean_test_score"])
    assert spread.best_params_["svmipclassifier__formulation"] == "svmip1"


def test_an_unproved_rule_has_a_warning_of_its_own(points):
    with pytest.warns(svmip.UnprovedWarning, match="not proved") as caught:
        assert SVMIPClassifier(solver="heuristic").fit(*points).status_ == "feasible"
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("parameters", "part"),
    [
        ({"C": -1}, "C"),
        ({"C": "big"}, "`C` must be a number"),
        ({"kernel": "sigmoid"}, "`kernel` must be one of"),
        ({"max_features": -1}, "`max_features`"),
        ({"max_features": 1, "kernel": "rbf", "formulation": "svm"}, "`max_features`"),
        ({"sign": {"age": "+"}}, "`sign`"),
        ({"class_weight": {7: 1}}, "`class_weight`"),
        ({"time_limit": -1}, "`time_limit`"),
        ({"formulation": "tree"}, "formulation"),
    ],
)
def test_errors_name_parameters(points, parameters, part):
    with pytest.raises(svmip.InputError, match=part) as caught:
        SVMIPClassifier(**parameters).fit(*points)
    assert "--" not in str(caught.value)


def test_a_fit_without_a_rule_raises(points):
    with pytest.raises(svmip.SolverError, match="not separable"), pytest.warns(svmip.SvmipWarning):
        SVMIPClassifier("svm", margin="hard").fit(*points)
