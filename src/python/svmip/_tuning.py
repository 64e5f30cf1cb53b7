"""Choosing the options by cross-validation."""

from dataclasses import dataclass
from typing import Any, Unpack

import pandas as pd
from numpy.typing import ArrayLike

from . import _core
from ._frames import Features, Labelled
from ._keywords import TuneKeywords, documented, showing
from ._rule import Rule
from ._training import Result, result_of

_CHOSEN = ("gamma", "cap", "max_features", "scale", "class_weight")


@dataclass(frozen=True, eq=False)
class Tuning:
    result: Result
    """Of training on all the data with the best options."""
    best: dict[str, Any]
    """Those options, as keywords of `train` and of the estimator."""
    metric: str
    score: float
    """Of the best options, on the held-out folds."""
    nested_score: float | None
    scores: pd.DataFrame
    """A row for each candidate."""

    @property
    def rule(self) -> Rule | None:
        return self.result.rule


@documented("X", "y", "sample_weight", TuneKeywords)
def tune(
    X: Features,
    y: ArrayLike,
    sample_weight: ArrayLike | None = None,
    **options: Unpack[TuneKeywords],
) -> Tuning:
    """Cross-validates each candidate, and trains the best. `auto=True` suits a raw table.

    Parameters
    ----------
    {parameters}

    Examples
    --------
    >>> X, y = [[k] for k in range(30)], [k > 14 for k in range(30)]
    >>> tuning = svmip.tune(X, y, auto=True)
    >>> tuning.metric, tuning.score, tuning.rule.predict([[40]]).tolist()
    ('auc', 1.0, [True])
    """
    data = Labelled(X, y, sample_weight)
    with showing(data.keywords(options)) as keywords:
        record = _core.tune(data.frame, keywords)
    found = record["tuning"]
    best = {name: record[name] for name in ("formulation", "C")} | {n: found[n] for n in _CHOSEN}
    best["class_weight"] = (
        "balanced" if best["class_weight"] == ["balanced"] else options.get("class_weight")
    )
    return Tuning(
        result_of(record, data.classes),
        best,
        found["metric"],
        found["cv_score"],
        found.get("nested_score"),
        pd.DataFrame(found["grid"]),
    )
