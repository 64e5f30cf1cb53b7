import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.model_selection import cross_val_score
from sklearn.svm import LinearSVC

import svmip


def test_a_card_is_a_fitted_estimator_and_the_same_as_the_programs(loans, program):
    X, y = loans
    model = svmip.scorecard(X, y, items=3, points=4, require=["owner"])
    X.assign(outcome=y).to_csv("loans.csv", index=False)
    theirs = program("scorecard loans.csv --items 3 --points 4 --require owner")
    assert model.status_ == "optimal"
    assert model.card_.items.to_dict("records") == theirs["items"]
    risks = model.card_.risks.set_index("total")["risk"]
    assert_allclose(model.predict_proba(X)[:, 1], risks[model.rule_.totals(X)])
    assert_allclose(model.feature_coef_[0], model.rule_.points * model.rule_.unit)
    for other in pickle.loads(pickle.dumps(model)), clone(model).fit(X, y):
        assert other.card_.items.equals(model.card_.items)
        assert_array_equal(other.predict(X), model.predict(X))
    assert cross_val_score(model, X, y, cv=3, scoring="roc_auc").mean() > 0.8


def test_groups_are_lists_of_lists(loans):
    X, y = loans
    model = svmip.SVMIPClassifier("svm-sq", at_most_one=[["income", "region"]]).fit(X, y)
    assert np.count_nonzero(model.coef_[0, :2]) == 1
    assert not hasattr(model, "card_")
    with pytest.raises(svmip.InputError, match="a list of lists of strings"):
        svmip.train(X, y, at_most_one=["income", "region"])


def test_single_precision_gives_the_same_items():
    X = np.arange(1, 41)[:, None] / 10
    model = svmip.scorecard(X, X[:, 0] >= 2.3, items=1, thresholds=40)
    assert model.card_.items["name"].tolist() == ["x1 >= 2.3"]
    assert_array_equal(model.predict(X.astype(np.float32)), X[:, 0] >= 2.3)


@pytest.mark.parametrize(("formulation", "penalty"), [("svm-sq", "l2"), ("lpsvm-sq", "l1")])
def test_the_squared_hinge_is_liblinears_once_its_intercept_is_free(points, formulation, penalty):
    X, y = points
    peer = LinearSVC(penalty=penalty, dual=False, intercept_scaling=1e4, tol=1e-12, max_iter=10**5)
    ours = svmip.SVMIPClassifier(formulation, scale="none").fit(X, y)
    assert_allclose(ours.coef_, peer.fit(X, y).coef_, atol=1e-4)
