"""The scikit-learn estimator."""

from collections.abc import Callable
from functools import partial
from typing import Any, Self, TypeAlias

import numpy as np
from joblib import cpu_count
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ._errors import InputError, SolverError
from ._frames import Features, checked, plain_labels
from ._keywords import Parameters, documented
from ._rule import Rule, Scorecard
from ._training import Result, train

Solve: TypeAlias = Callable[[Features, ArrayLike, ArrayLike | None], Result]


def _gives_probabilities(estimator: "SVMIPClassifier") -> bool:
    minimums = estimator.min_recall, estimator.min_specificity, estimator.min_precision
    if not estimator.probability and minimums == (None, None, None):
        raise AttributeError("predict_proba needs `probability=True`")
    return True


def _with_two_classes(labels: NDArray[Any], sample_weight: ArrayLike | None) -> ArrayLike | None:
    """Bagging can draw one class alone. The others then get a weight that changes no label."""
    weights = np.array(sample_weight if sample_weight is not None else [], dtype=np.float64)
    if weights.shape != labels.shape or len(set(labels[weights > 0])) != 1:
        return sample_weight
    weights[labels != labels[weights > 0][0]] = 1e-9 * weights.max()
    return weights


@documented(Parameters)
class SVMIPClassifier(Parameters, ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A support vector machine with the hinge, ramp or 0-1 loss, solved to a checked optimum.

    With no `formulation`, it is milpsvm-rl under the linear kernel. Under another it is svm, or
    svmip2 if a parameter of the ramp loss is set.

    Parameters
    ----------
    {parameters}

    Attributes
    ----------
    rule_ : Rule
        It can be printed, saved and deployed, and a notebook shows its report.
    classes_ : ndarray
    coef_, intercept_ : ndarray
        For the linear kernel, in the data's own units, and with the rows and signs of SVC's. There
        is a weight for each column of X: 0 if it was left out, and for a column of levels or
        thresholds the distance between their highest and their lowest weight.
    feature_coef_ : ndarray
        The same with a weight for each of `rule_.feature_names`, and so for each level.
    card_ : Scorecard
        The items and the risks, if the rule has points on yes-or-no items and gives probabilities.
    status_ : "optimal" or "feasible"
    objective_, bound_ : float
    stopped_, proof_ : str
        Why the solve ended, and what an optimal status rests on.
    scale_ : str
        The scaling that was used.
    outliers_ : ndarray
        The positions, from 0, of the training rows that the rule gives up.

    Examples
    --------
    >>> model = svmip.SVMIPClassifier().fit([[0], [1], [3], [4]], ["no", "no", "yes", "yes"])
    >>> model.status_, model.predict([[5]]).tolist()
    ('optimal', ['yes'])
    """

    def fit(self, X: Features, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Ctrl-C keeps the best rule so far, and raises KeyboardInterrupt to end any search."""
        return self._fit_by(partial(train, **self._keywords()), X, y, sample_weight)

    def _fit_by(
        self, solve: Solve, X: Features, y: ArrayLike, sample_weight: ArrayLike | None
    ) -> Self:
        X = checked(X)
        validate_data(self, X, y, skip_check_array=True)
        labels = plain_labels(y)
        check_classification_targets(labels)
        named = y if np.asarray(y).ndim == 1 else labels
        result = solve(X, named, _with_two_classes(labels, sample_weight))
        if result.rule is None:
            raise SolverError(
                "; ".join([f"no rule: the status is {result.status}", *result.warnings])
            )
        self.rule_ = result.rule
        self.classes_ = result.rule.classes
        self.status_ = result.status
        self.stopped_ = result.stopped
        self.proof_ = result.proof
        self.objective_ = result.objective
        self.bound_ = result.bound
        self.scale_ = result.scale
        self.outliers_ = result.outliers - 1
        if result.stopped == "interrupted":
            raise KeyboardInterrupt
        return self

    def _keywords(self) -> dict[str, Any]:
        keywords: dict[str, Any] = self.get_params(deep=False)
        if self.formulation is None and self.kernel != "linear":
            ramp = any(keywords[name] is not None for name in ("cap", "big_m", "max_outliers"))
            keywords["formulation"] = "svmip2" if ramp else "svm"
        jobs, state = keywords.pop("n_jobs"), keywords.pop("random_state")
        if jobs == 0 or not isinstance(jobs, int | np.integer | None):
            raise InputError("`n_jobs` must be None, or a whole number other than 0")
        keywords["threads"] = jobs if jobs is None or jobs > 0 else max(1, cpu_count() + 1 + jobs)
        random = check_random_state(state)
        keywords["seed"] = random.randint(2**31) if random is state else state
        return keywords

    @property
    def card_(self) -> Scorecard:
        if (card := self._fitted().card) is None:
            raise AttributeError("the rule is no scorecard; make one with `svmip.scorecard`")
        return card

    @property
    def feature_coef_(self) -> NDArray[np.float64]:
        return self._sign() * self._fitted().coef + 0.0

    @property
    def coef_(self) -> NDArray[np.float64]:
        weights = self.feature_coef_
        columns, starts, counts = np.unique(
            self.rule_.feature_columns, return_index=True, return_counts=True
        )
        highest = np.maximum.reduceat(weights, starts, axis=1)
        coef = np.zeros((len(weights), self.n_features_in_))
        coef[:, columns] = highest - (counts > 1) * np.minimum.reduceat(weights, starts, axis=1)
        return coef

    @property
    def intercept_(self) -> NDArray[np.float64]:
        rule = self._fitted()
        return self._sign() * (rule.intercept - rule.cut)

    def predict(self, X: Features) -> NDArray[Any]:
        return self._fitted().predict(self._like_training(X))

    def decision_function(self, X: Features) -> NDArray[np.float64]:
        return self._fitted().decision_function(self._like_training(X))

    @available_if(_gives_probabilities)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Features) -> NDArray[np.float64]:
        return self._fitted().predict_proba(self._like_training(X))

    def _sign(self) -> int:
        """Of more than two classes, SVC takes the earlier one in each pair as the positive."""
        return 1 if len(self._fitted().classes) == 2 else -1

    def _fitted(self) -> Rule:
        check_is_fitted(self, "rule_")
        return self.rule_

    def _like_training(self, X: Features) -> Features:
        X = checked(X)
        validate_data(self, X, reset=False, skip_check_array=True)
        return X

    def __setstate__(self, state: dict[str, Any]) -> None:
        renamed = {"threads": "n_jobs", "seed": "random_state"}  # In earlier pickles.
        super().__setstate__({renamed.get(name, name): value for name, value in state.items()})

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.input_tags.allow_nan = self.missing != "error"
        return tags
