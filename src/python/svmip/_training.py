"""From examples to rules: here, through another solver, or as the examples come and go."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from operator import index
from typing import Any, Unpack

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._errors import InputError, show_notices
from ._files import ModelSize, Summary, typed
from ._frames import Classes, Features, Labelled
from ._keywords import (
    Encoding,
    ModelKeywords,
    Path,
    Scale,
    SolverKeywords,
    SuspectKeywords,
    TrainKeywords,
    documented,
    showing,
)
from ._rule import Rule


@dataclass(frozen=True, eq=False)
class Result(Summary):
    rule: Rule | None = field(repr=False)
    """Set if the status is optimal or feasible."""
    accuracy: float | None
    """On the training data."""
    scale: Scale | None
    """The one that was used."""
    outliers: NDArray[np.int64]
    """The ids of the examples that the rule gives up. An id is a row's number, from 1."""
    warnings: list[str]
    held_out: dict[str, float] | None
    """The threshold that was chosen, with its recall, specificity and precision on the folds."""
    added_columns: dict[str, float]
    """From `OpenModel.decode`, the values of the columns that are not svmip's."""


@dataclass(frozen=True)
class Export:
    size: ModelSize
    manifest: str
    start: str | None
    command: list[str]
    """It solves the model with the target, if one was given, and writes `solution`."""
    solution: str | None
    largest_big_m: float | None
    known_objective: float | None


def result_of(record: dict[str, Any], classes: Classes | None = None) -> Result:
    rule = None
    if (core := record["rule"]) is not None:
        labels = None if classes is None else classes.named(core.classes())
        rule = Rule(core, labels, record["diagnosis"])
    outliers = np.array(record["outliers"] or [], dtype=np.int64)
    return typed(
        Result,
        record,
        rule=rule,
        outliers=outliers,
        warnings=show_notices(record),
        added_columns={},
    )


@documented("X", "y", "sample_weight", "checkpoint", "shard", TrainKeywords)
def train(
    X: Features,
    y: ArrayLike,
    sample_weight: ArrayLike | None = None,
    *,
    checkpoint: Path | None = None,
    shard: str | None = None,
    **options: Unpack[TrainKeywords],
) -> Result:
    """Builds, solves and checks a model. Infeasibility and time limits are results, not errors.

    Parameters
    ----------
    {parameters}

    Examples
    --------
    >>> X, y = [[0], [1], [3], [4]], ["no", "no", "yes", "yes"]
    >>> result = svmip.train(X, y, formulation="svm")
    >>> result.status, round(result.objective, 3)
    ('optimal', 0.5)
    """
    data = Labelled(X, y, sample_weight)
    with showing(data.keywords(options)) as keywords:
        record = _core.train(data.frame, {**keywords, "checkpoint": checkpoint, "shard": shard})
    return result_of(record, data.classes)


@documented("X", "y", "sample_weight", TrainKeywords)
def export(
    X: Features,
    y: ArrayLike,
    path: Path,
    sample_weight: ArrayLike | None = None,
    *,
    encoding: Encoding | None = None,
    target: str | None = None,
    tighten: float | None = None,
    no_start: bool = False,
    solver_seconds: float | None = None,
    **options: Unpack[TrainKeywords],
) -> Export:
    """Writes the model of two classes as MPS or LP, with the manifest that `decode` needs.

    Parameters
    ----------
    path
        Ends in .mps or .lp, with or without .gz.
    encoding
        Of the ramp or the 0-1 loss (bigm).
    target
        A solver, for which a start and a command are made too.
    tighten
        Seconds to spend on bounds, smaller M and fixed binaries.
    no_start
        Give the solver no start.
    solver_seconds
        The time limit in the solver's command.
    {parameters}

    Examples
    --------
    >>> X, y = [[0], [1], [3], [4]], ["no", "no", "yes", "yes"]
    >>> svmip.export(X, y, "model.lp").size.kind
    'MILP'
    """
    data = Labelled(X, y, sample_weight)
    output = {
        "encoding": encoding,
        "target": target,
        "tighten": tighten,
        "no_start": no_start,
        "solver_seconds": solver_seconds,
    }
    with showing(data.keywords({**options, **output})) as keywords:
        made = _core.export(data.frame, path, keywords)
    show_notices(made)
    return typed(Export, made, size=typed(ModelSize, made), command=made.get("command", []))


def decode(
    model: Path,
    solution: Path,
    *,
    log: Path | None = None,
    manifest: Path | None = None,
    gap: float | None = None,
) -> Result:
    """The checked rule in any solver's solution of an exported model.

    Parameters
    ----------
    model, solution
        The file that `export` wrote, and the solver's.
    log
        The solver's log, for its bound.
    manifest
        By default, the one beside the model.
    gap
        The relative gap that counts as optimal (1e-4).

    Examples
    --------
    >>> X, y = [[0], [1], [3], [4]], ["no", "no", "yes", "yes"]
    >>> _ = svmip.export(X, y, "model.lp", formulation="lpsvm")
    >>> svmip.solve("model.lp").values.to_csv("model.sol", sep=" ", header=False)
    >>> svmip.decode("model.lp", "model.sol").accuracy
    1.0
    """
    keywords = {"log": log, "manifest": manifest, "gap": gap}
    return result_of(_core.decode(model, solution, keywords))


@documented("X", "y", "sample_weight", SuspectKeywords)
def suspects(
    X: Features,
    y: ArrayLike,
    sample_weight: ArrayLike | None = None,
    **options: Unpack[SuspectKeywords],
) -> pd.DataFrame:
    """Each example's id, label and score, with the likeliest to be mislabelled first.

    The index is that of `X`, or else the row's position. `attrs["expected"]` is roughly how many
    labels are wrong.

    Parameters
    ----------
    {parameters}

    Examples
    --------
    >>> X, y = [[k % 20] for k in range(40)], [k % 20 > 9 or k == 0 for k in range(40)]
    >>> svmip.suspects(X, y).index[:1].tolist()
    [0]
    """
    data = Labelled(X, y, sample_weight)
    with showing(data.keywords(options)) as keywords:
        found = _core.suspects(data.frame, keywords)
    show_notices(found)
    rows = found["id"] - 1
    table = pd.DataFrame(
        {"id": found["id"], "label": data.labels[rows], "score": found["score"]},
        index=X.index[rows] if isinstance(X, pd.DataFrame) else rows,
    )
    table.attrs["expected"] = found["expected"]
    return table


@documented("X", "y", "sample_weight", ModelKeywords)
class Trainer:
    """Keeps the optimum while examples come and go. The first ones have the ids 1, 2 and so on.

    The preprocessing stays as it was first fitted, and a call that raises changes nothing.

    Parameters
    ----------
    {parameters}

    Examples
    --------
    >>> trainer = svmip.Trainer([[0], [1], [3], [4]], [0, 0, 1, 1], formulation="lpsvm")
    >>> trainer.add([[9]], [1])
    [5]
    >>> trainer.solve().status
    'optimal'
    """

    def __init__(
        self,
        X: Features,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        **options: Unpack[ModelKeywords],
    ) -> None:
        data = Labelled(X, y, sample_weight)
        self._adopt(_core.Trainer.start(data.frame, data.keywords(options)), data.classes)

    def _adopt(self, core: _core.Trainer, classes: Classes | None) -> None:
        self._core = core
        self._classes = classes
        self._lock = threading.RLock()
        self._busy = False

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """A solve lets other threads run, which wait here, and its own `progress`, which cannot."""
        with self._lock:
            if self._busy:
                raise InputError("the trainer is solving; use it once `solve` has returned")
            self._busy = True
            try:
                yield
            finally:
                self._busy = False

    @classmethod
    def load(cls, path: Path) -> "Trainer":
        """Reads the state that `save`, `svmip train --state` or `svmip update` wrote."""
        trainer = cls.__new__(cls)
        trainer._adopt(_core.Trainer.load(path), None)
        return trainer

    def save(self, path: Path) -> None:
        with self._turn():
            self._core.save(path)

    def add(self, X: Features, y: ArrayLike, sample_weight: ArrayLike | None = None) -> list[int]:
        """Returns the ids of the new examples."""
        with self._turn():
            changed = self._core.add(Labelled(X, y, sample_weight).frame)
        show_notices(changed)
        return list(changed["ids"])

    def remove(self, ids: Iterable[int]) -> None:
        with self._turn():
            self._core.remove([index(each) for each in ids])

    def solve(self, **settings: Unpack[SolverKeywords]) -> Result:
        with self._turn(), showing(settings) as keywords:
            record = self._core.solve(keywords)
        return result_of(record, self._classes)

    def __len__(self) -> int:
        return self._core.size()
