"""From a raw table to a scorecard."""

from collections.abc import Sequence
from typing import Any, Unpack

from numpy.typing import ArrayLike

from . import _core
from ._classifier import SVMIPClassifier
from ._frames import Features, Labelled
from ._keywords import CardKeywords, documented, showing
from ._training import Result, result_of

_PARAMETER_FOR = {"threads": "n_jobs", "seed": "random_state"}


@documented("X", "y", "sample_weight", CardKeywords)
def scorecard(
    X: Features,
    y: ArrayLike,
    sample_weight: ArrayLike | None = None,
    *,
    items: int = 5,
    points: int = 5,
    max_thresholds: int = 2,
    C: float | Sequence[float] | None = None,
    **options: Unpack[CardKeywords],
) -> SVMIPClassifier:
    """A fitted estimator whose rule is a few yes-or-no items with whole points.

    Print its `rule_`, or take the tables from its `card_`. Its parameters are those that were
    chosen, so a clone makes the same kind of card on other data.

    Parameters
    ----------
    items
        Most items on the card.
    points
        Most points for an item, up or down.
    max_thresholds
        Most thresholds of one column on the card.
    C
        The cost of a unit of loss, or several to choose from (0.03 and 0.1).
    {parameters}

    Examples
    --------
    >>> X, y = [[age] for age in range(40, 90)], [age >= 65 for age in range(40, 90)]
    >>> model = svmip.scorecard(X, y, items=1)
    >>> model.card_.items.values.tolist(), model.predict([[70]]).tolist()
    ([['x1 >= 65', 1]], [True])
    """
    limits = {"points": points, "max_thresholds": max_thresholds, "scale": "items"}
    grid = C if C is None or isinstance(C, Sequence) else [C]
    model = SVMIPClassifier("svm-sq", max_features=items, probability=True)

    def solve(X: Features, y: ArrayLike, weights: ArrayLike | None) -> Result:
        data = Labelled(X, y, weights)
        with showing(data.keywords({**options, **limits})) as keywords:
            record = _core.scorecard(data.frame, {**keywords, "items": items, "grid": grid})
        chosen: dict[str, Any] = {_PARAMETER_FOR.get(n, n): v for n, v in options.items()}
        chosen |= {"C": record["C"], **limits}
        if not chosen.get("class_weight") and record["positive_weight"] != 1:
            labels = data.classes.named(record["classes"]).tolist()
            chosen["class_weight"] = {labels[1]: record["positive_weight"]}
        model.set_params(**chosen)
        return result_of(record, data.classes)

    return model._fit_by(solve, X, y, sample_weight)
