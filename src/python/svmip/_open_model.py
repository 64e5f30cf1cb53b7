"""A training model to put under your own constraints, and the way back from its solution."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._blocks import Block
from ._errors import CheckError
from ._frames import Features, Labelled
from ._keywords import ModelKeywords, documented
from ._training import Result, result_of


@documented("X", "y", "sample_weight", ModelKeywords)
class OpenModel(Block):
    """The model of two classes, as a `Block` that stays right whatever you add to it.

    Its roles are "weights", "intercept", "slacks" and "outliers". It has no bound or big-M that
    svmip derived, so the ramp and 0-1 losses have indicators, unless you give `big_m`.

    Parameters
    ----------
    {parameters}

    Examples
    --------
    >>> from scipy.optimize import milp
    >>> model = svmip.OpenModel([[0], [1], [3], [4]], [0, 0, 1, 1], formulation="lpsvm")
    >>> upper = model.columns["upper"].to_numpy(copy=True)
    >>> upper[model.roles["weights"]["x1"]] = 0.5
    >>> rows = model.matrix.toarray(), model.row_lower, model.row_upper
    >>> bounds = model.columns["lower"], upper
    >>> found = milp(model.columns["cost"], bounds=bounds, constraints=rows)
    >>> model.decode(found.x, bound=found.fun).rule.coef.round(3).tolist()
    [[0.5]]
    """

    def __init__(
        self,
        X: Features,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        **options: Unpack[ModelKeywords],
    ) -> None:
        data = Labelled(X, y, sample_weight)
        self._classes = data.classes
        self._core = _core.OpenModel.of(data.frame, data.keywords(options))
        super().__init__(self._core.arrays())

    def decode(
        self, values: Mapping[str, float] | ArrayLike, bound: float | None = None, gap: float = 1e-4
    ) -> Result:
        """The rule in a solver's values, by name or in order. Any others are `added_columns`.

        It is optimal only if the solver's `bound` is within `gap` of this model's own objective.
        """
        names = self.columns["name"].tolist()
        if isinstance(values, Mapping):
            added = {name: float(value) for name, value in values.items()}
            if absent := [name for name in names if name not in added]:
                raise CheckError(f"there is no value for the column '{absent[0]}'; give them all")
            point = [added.pop(name) for name in names]
        else:
            every = np.asarray(values, dtype=np.float64).tolist()
            point = every[: len(names)]
            added = {str(j): every[j] for j in range(len(names), len(every))}
        result = result_of(self._core.decode(point, bound, gap), self._classes)
        return replace(result, added_columns=added)
