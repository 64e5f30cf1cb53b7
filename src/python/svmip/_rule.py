"""A trained rule, and its margins on labelled examples."""

import html
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._blocks import Block
from ._errors import InputError, show_notices
from ._frames import Features, Labelled, frame_of
from ._keywords import Path

_MEASURES = (
    "accuracy",
    "balanced_accuracy",
    "precision",
    "recall",
    "specificity",
    "f1",
    "auc",
    "brier",
    "calibration_slope",
)


def _labels_named(names: list[str]) -> NDArray[Any]:
    """A file keeps labels as text. Those that all spell numbers or truth values become them."""
    if sorted(name.lower() for name in names) == ["false", "true"]:
        return np.array([name.lower() == "true" for name in names])
    for kind in (int, float):
        with suppress(ValueError):
            values = [kind(name) for name in names]
            if [str(value) for value in values] == [name.removeprefix("+") for name in names]:
                return np.array(values)
    return np.array(names, dtype=object)


class Diagnosis:
    """A rule's margins on labelled examples. A notebook shows it as a report."""

    def __init__(self, core: _core.Diagnosis, classes: NDArray[Any]) -> None:
        self._core = core
        self._classes = classes

    @property
    def margins(self) -> pd.DataFrame:
        """Each example's id, label, prediction, decision value, margin, loss and place."""
        columns = self._core.margins()
        for name in ("label", "predicted"):
            columns[name] = self._classes[columns[name]]
        return pd.DataFrame(columns)

    @property
    def scores(self) -> dict[str, float | None]:
        """The accuracy, the AUC and the other measures, by name."""
        figures = self._core.figures()
        return {name: figures[name] for name in _MEASURES}

    @property
    def auc_interval(self) -> tuple[float, float] | None:
        """A 95% interval, for two classes."""
        ends = self._core.figures()["auc_interval"]
        return None if ends is None else (ends[0], ends[1])

    @property
    def thresholds(self) -> pd.DataFrame:
        """What each of several thresholds would do, for two calibrated classes."""
        return pd.DataFrame(self._core.figures()["thresholds"])

    @property
    def groups(self) -> pd.DataFrame:
        """The scores for each level of the column that `by` named."""
        columns = ["level", "examples", *_MEASURES, "auc_interval"]
        groups = pd.DataFrame(self._core.figures().get("groups", []), columns=columns)
        return groups.set_index("level")

    def save_report(self, path: Path) -> None:
        """Writes one HTML page that needs no network and no script."""
        self._core.save_report(path)

    def _repr_html_(self) -> str:
        # In a frame of its own, the page's styles leave the notebook alone.
        page = html.escape(self._core.report())
        return f'<iframe sandbox srcdoc="{page}" style="width:100%;height:48em;border:0"></iframe>'


@dataclass(frozen=True, eq=False)
class Scorecard:
    items: pd.DataFrame
    """Each item's name and points."""
    risks: pd.DataFrame
    """Each total's risk, and the number of training examples that have it."""
    cv_auc: float | None
    all_columns_auc: float | None
    """Cross-validated too, for a linear rule with no limits."""


class Rule:
    """A trained classifier with its preprocessing. It never changes.

    A notebook shows the report on its training data, or its formula if it was loaded.

    Examples
    --------
    >>> svmip.train([[0], [1], [3], [4]], [0, 0, 1, 1]).rule.save("rule.json")
    >>> svmip.Rule.load("rule.json").predict([[5]]).tolist()
    [1]
    """

    def __init__(
        self,
        core: _core.Rule,
        classes: NDArray[Any] | None = None,
        diagnosis: _core.Diagnosis | None = None,
    ) -> None:
        self._core = core
        self.classes = _labels_named(core.classes()) if classes is None else classes
        self.diagnosis = None if diagnosis is None else Diagnosis(diagnosis, self.classes)
        """On the training data. A saved or pickled rule does not keep it."""

    @classmethod
    def load(cls, path: Path) -> "Rule":
        """Reads a rule that `save` or the program wrote."""
        return cls(_core.Rule.load(path))

    def save(self, path: Path) -> None:
        """Writes the file that `svmip predict` reads, whole or not at all."""
        self._core.save(path)

    def deploy(
        self,
        path: Path,
        to: Literal["sql", "libsvm", "markdown", "lp"],
        *,
        id: str | None = None,
        threshold: float | None = None,
    ) -> None:
        """Writes the rule for another program, or for people. SQL also selects the column `id`."""
        show_notices(self._core.with_threshold(threshold).deploy(path, to, id))

    @property
    def threshold(self) -> float | None:
        """For two calibrated classes, the probability from which a row is positive."""
        return self._core.threshold()

    @property
    def feature_names(self) -> list[str]:
        """A category has a feature for each level, such as "colour=red"."""
        return self._core.feature_names()

    @property
    def feature_columns(self) -> list[int]:
        """For each feature, the position of its column in the training data."""
        return self._core.feature_columns()

    @property
    def cut(self) -> float:
        """The value of the formula at the threshold. It is 0 unless one was chosen."""
        return self._core.cut()

    def block(self) -> Block:
        """A linear rule as rows, with the roles "features" and "score". See also `cut`."""
        return Block(_core.block_of(self._core))

    @property
    def coef(self) -> NDArray[np.float64]:
        """In the data's own units: a row for each two classes, and a column for each feature."""
        return np.array([weights for weights, _ in self._formulas()])

    @property
    def intercept(self) -> NDArray[np.float64]:
        return np.array([intercept for _, intercept in self._formulas()])

    @property
    def points(self) -> NDArray[np.int32] | None:
        """One for each feature, if it was trained with `points`."""
        whole = self._core.points()
        return None if whole is None else whole[0]

    @property
    def unit(self) -> float | None:
        """The weight of one point."""
        whole = self._core.points()
        return None if whole is None else whole[1]

    @property
    def card(self) -> Scorecard | None:
        """Set if it has points on yes-or-no items, and gives probabilities."""
        if (card := self._core.card()) is None:
            return None
        items = pd.DataFrame(card["items"], columns=["name", "points"])
        risks = pd.DataFrame(card["risks"])
        return Scorecard(items, risks, card["cv_auc"], card["all_columns_auc"])

    def totals(self, X: Features) -> NDArray[np.int32]:
        """Each row's points on a scorecard."""
        if self._core.card() is None:
            raise InputError("the rule is no scorecard; make one with `svmip.scorecard`")
        totals: NDArray[np.int32] = self._predictions(X)["totals"]
        return totals

    def predict(self, X: Features) -> NDArray[Any]:
        labels: NDArray[Any] = self.classes[self._predictions(X)["classes"]]
        return labels

    def decision_function(self, X: Features) -> NDArray[np.float64]:
        """For two classes, above 0 means the second. For more, there is a score for each."""
        scores = self._by_class(self._predictions(X)["scores"])
        return scores[:, 1].copy() if len(self.classes) == 2 else scores

    def predict_proba(self, X: Features) -> NDArray[np.float64]:
        if not self._core.calibrated():
            raise InputError(
                "the rule has no calibration; train it to the end with `probability=True`"
            )
        return self._by_class(self._predictions(X)["probabilities"])

    def diagnose(
        self,
        X: Features,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        by: str | None = None,
    ) -> Diagnosis:
        diagnosis = self._core.diagnose(Labelled(X, y, sample_weight).frame, by)
        show_notices(diagnosis.figures())
        return Diagnosis(diagnosis, self.classes)

    def _formulas(self) -> list[tuple[NDArray[np.float64], float]]:
        if formulas := self._core.formulas():
            return formulas
        raise AttributeError("only a rule with the linear kernel has coefficients")

    def _predictions(self, X: Features) -> dict[str, Any]:
        predictions = self._core.predict(frame_of(X))
        show_notices(predictions)
        return predictions

    def _by_class(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        return values.reshape(-1, len(self.classes))

    def __repr__(self) -> str:
        return "\n".join(self._core.describe())

    def _repr_html_(self) -> str:
        if self.diagnosis is None:
            return f"<pre>{html.escape(repr(self))}</pre>"
        return self.diagnosis._repr_html_()

    def __reduce__(self) -> tuple[Callable[..., "Rule"], tuple[str, NDArray[Any]]]:
        return _unpickled, (self._core.to_json(), self.classes)


def _unpickled(text: str, classes: NDArray[Any]) -> Rule:
    """Pickles name this function, so it keeps its name and its module."""
    return Rule(_core.Rule.from_json(text), classes)
