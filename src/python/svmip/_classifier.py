"""The scikit-learn estimator."""

from collections.abc import Sequence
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
from ._keywords import ClassWeight, Kernel, Margin, Missing, Path, Scale, Show, Signs
from ._rule import Rule
from ._training import train


def _gives_probabilities(estimator: "SVMIPClassifier") -> bool:
    if not estimator.probability:
        raise AttributeError("predict_proba needs `probability=True`")
    return True


class SVMIPClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A support vector machine with the hinge, ramp or 0-1 loss, solved to a checked optimum.

    Parameters
    ----------
    formulation : str
        The loss and the regulariser, such as "svm", "lpsvm", "svmip1" or "milpsvm-rl".
    C : float
        The price of a unit of loss.
    kernel, gamma, degree, coef0
        "linear", "rbf" or "poly", and its parameters. By default gamma is 1 / features.
    margin : "soft", "hard" or "auto"
    cap : float, optional
        The most that an example costs under the ramp loss. By default 2.
    big_m : float, optional
        One fixed M, which may exclude the optimum. By default a valid one is derived.
    sign : dict, optional
        From feature names to "+" or "-", for weights that must have that sign or be 0.
    max_features, max_columns, max_outliers : int, optional
        Budgets. Under max_columns, all the levels of a category count as one.
    probability : bool
        Calibrates the rule on five folds, which predict_proba needs.
    scale : "auto", "none", "standard", "minmax" or "sparse"
        "auto" scales where the ranges of the features are extreme or far apart.
    missing : "impute", "drop" or "error"
    categorical, numeric, drop : list of str, optional
        Columns to take as categories though they hold numbers, to take as numbers though they
        look like ids, and to leave out.
    class_weight : "balanced" or dict, optional
    solver, solver_config, work_dir, keep_files
        The method, or an external solver such as "scip", and where its files go.
    time_limit : float, optional
        In seconds. By default an integer model gets 30, or less if a proof is out of reach.
    gap : float
        The relative gap that counts as optimal.
    threads : int, optional
        By default, one for each core.
    seed : int
    memory : float
        GB of open nodes, beyond which the search goes depth-first.
    progress : bool or callable
        True keeps a live line on stderr. A function is called with each Progress.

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

    def __init__(
        self,
        formulation: str = "milpsvm-rl",
        *,
        C: float = 1.0,
        kernel: Kernel = "linear",
        gamma: float | None = None,
        degree: int = 3,
        coef0: float = 0.0,
        margin: Margin = "soft",
        cap: float | None = None,
        big_m: float | None = None,
        sign: Signs | None = None,
        max_features: int | None = None,
        max_columns: int | None = None,
        max_outliers: int | None = None,
        probability: bool = False,
        scale: Scale = "auto",
        missing: Missing = "impute",
        categorical: Sequence[str] | None = None,
        numeric: Sequence[str] | None = None,
        drop: Sequence[str] | None = None,
        class_weight: ClassWeight | None = None,
        solver: str = "auto",
        solver_config: Path | None = None,
        work_dir: Path | None = None,
        keep_files: bool = False,
        time_limit: float | None = None,
        gap: float = 1e-4,
        threads: int | None = None,
        seed: int = 1,
        memory: float = 2.0,
        progress: Show = False,
    ) -> None:
        self.formulation = formulation
        self.C = C
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.margin = margin
        self.cap = cap
        self.big_m = big_m
        self.sign = sign
        self.max_features = max_features
        self.max_columns = max_columns
        self.max_outliers = max_outliers
        self.probability = probability
        self.scale = scale
        self.missing = missing
        self.categorical = categorical
        self.numeric = numeric
        self.drop = drop
        self.class_weight = class_weight
        self.solver = solver
        self.solver_config = solver_config
        self.work_dir = work_dir
        self.keep_files = keep_files
        self.time_limit = time_limit
        self.gap = gap
        self.threads = threads
        self.seed = seed
        self.memory = memory
        self.progress = progress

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

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A parameter that is newer than the pickle gets its default."""
        super().__setstate__({**SVMIPClassifier().get_params(), **state})

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.input_tags.allow_nan = self.missing != "error"
        return tags
