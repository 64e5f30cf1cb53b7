"""The scikit-learn estimator."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, column_or_1d
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ._errors import SolverError
from ._frames import Features, checked
from ._keywords import Parameters, describe_parameters
from ._rule import Rule
from ._training import train


def _gives_probabilities(estimator: "SVMIPClassifier") -> bool:
    minimums = estimator.min_recall, estimator.min_specificity, estimator.min_precision
    if not estimator.probability and minimums == (None, None, None):
        raise AttributeError("predict_proba needs `probability=True`")
    return True


class SVMIPClassifier(Parameters, ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A support vector machine with the hinge, ramp or 0-1 loss, solved to a checked optimum.

    Parameters
    ----------
    {parameters}

    Attributes
    ----------
    rule_ : Rule
        It can be printed, saved and deployed, and a notebook shows its report.
    classes_ : ndarray
    coef_, intercept_ : ndarray
        For the linear kernel, in the data's own units, with a row for each two classes.
    status_ : "optimal" or "feasible"
    objective_, bound_ : float
    stopped_, proof_ : str
        Why the solve ended, and what an optimal status rests on.
    scale_ : str
        The scaling that was used.
    outliers_ : ndarray
        The positions, from 0, of the training rows that the rule gives up.
    """

    def fit(self, X: Features, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Ctrl-C keeps the best rule so far. A rule without a proof brings an UnprovedWarning."""
        X = checked(X)
        validate_data(self, X, y, skip_check_array=True)
        check_classification_targets(column_or_1d(y, warn=True))
        result = train(X, y, sample_weight, **self.get_params(deep=False))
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
        return self

    @property
    def coef_(self) -> NDArray[np.float64]:
        return self._fitted().coef

    @property
    def intercept_(self) -> NDArray[np.float64]:
        return self._fitted().intercept

    def predict(self, X: Features) -> NDArray[Any]:
        return self._fitted().predict(self._like_training(X))

    def decision_function(self, X: Features) -> NDArray[np.float64]:
        return self._fitted().decision_function(self._like_training(X))

    @available_if(_gives_probabilities)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Features) -> NDArray[np.float64]:
        return self._fitted().predict_proba(self._like_training(X))

    def _fitted(self) -> Rule:
        check_is_fitted(self, "rule_")
        return self.rule_

    def _like_training(self, X: Features) -> Features:
        X = checked(X)
        validate_data(self, X, reset=False, skip_check_array=True)
        return X

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.input_tags.allow_nan = self.missing != "error"
        return tags


SVMIPClassifier.__doc__ = (SVMIPClassifier.__doc__ or "").format(parameters=describe_parameters())
