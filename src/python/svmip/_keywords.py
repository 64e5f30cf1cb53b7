"""The keyword arguments that several functions share. Each is named as the program's flag is."""

import os
import sys
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass
from inspect import cleandoc
from typing import Any, Literal, TypeAlias, TypedDict, TypeVar

from numpy.random import RandomState

from . import _core

Path: TypeAlias = str | os.PathLike[str]
Encoding: TypeAlias = Literal["bigm", "indicator", "sos1"]
Scale: TypeAlias = Literal["auto", "none", "standard", "minmax", "sparse", "items"]
Missing: TypeAlias = Literal["impute", "drop", "error"]
Kernel: TypeAlias = Literal["linear", "rbf", "poly"]
Margin: TypeAlias = Literal["soft", "hard", "auto"]
ClassWeight: TypeAlias = Literal["balanced"] | Mapping[Hashable, float]
Signs: TypeAlias = Mapping[str, Literal["+", "-"]]
Groups: TypeAlias = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Progress:
    objective: float | None
    bound: float | None
    seconds_left: float | None
    """A rough forecast for the proof."""


Show: TypeAlias = bool | Callable[[Progress], object]


class DataKeywords(TypedDict, total=False):
    scale: Scale
    missing: Missing
    categorical: Sequence[str] | None
    numeric: Sequence[str] | None
    drop: Sequence[str] | None
    thresholds: int | None
    class_weight: ClassWeight | None


class ModelKeywords(DataKeywords, total=False):
    formulation: str
    C: float
    kernel: Kernel
    gamma: float | None
    degree: int
    coef0: float
    margin: Margin
    cap: float | None
    big_m: float | None
    sign: Signs | None
    max_features: int | None
    max_columns: int | None
    max_thresholds: int | None
    require: Sequence[str] | None
    at_most_one: Groups | None
    points: int | None
    max_outliers: int | None
    probability: bool
    min_recall: float | None
    min_specificity: float | None
    min_precision: float | None


class SolverKeywords(TypedDict, total=False):
    solver: str
    time_limit: float | None
    gap: float
    threads: int | None
    seed: int
    memory: float
    solver_config: Path | None
    work_dir: Path | None
    keep_files: bool
    param: Mapping[str, object] | None
    solver_log: Path | None
    progress: Show


class SuspectKeywords(DataKeywords, SolverKeywords, total=False):
    pass


class CardKeywords(DataKeywords, total=False):
    sign: Signs | None
    require: Sequence[str] | None
    at_most_one: Groups | None
    max_columns: int | None
    min_recall: float | None
    min_specificity: float | None
    min_precision: float | None
    time_limit: float | None
    threads: int | None
    seed: int
    progress: Show


class TrainKeywords(ModelKeywords, SolverKeywords, total=False):
    pass


class TuneKeywords(TrainKeywords, total=False):
    auto: bool
    metric: Literal["accuracy", "balanced", "auc", "f1"] | None
    folds: int
    repeats: int | None
    nested: bool
    work: Path | None
    formulations: Sequence[str] | None
    grid: Sequence[float] | None
    features_grid: Sequence[int] | None
    cap_grid: Sequence[float] | None
    weight_grid: Sequence[Literal["none", "balanced"]] | None
    gammas: Sequence[float] | None


@dataclass(repr=False, eq=False)
class Parameters:
    """The estimator's. One that is newer than a pickle has its default from here."""

    formulation: str | None = None
    _: KW_ONLY
    C: float = 1.0
    kernel: Kernel = "linear"
    gamma: float | None = None
    degree: int = 3
    coef0: float = 0.0
    margin: Margin = "soft"
    cap: float | None = None
    big_m: float | None = None
    sign: Signs | None = None
    max_features: int | None = None
    max_columns: int | None = None
    max_thresholds: int | None = None
    require: Sequence[str] | None = None
    at_most_one: Groups | None = None
    points: int | None = None
    max_outliers: int | None = None
    probability: bool = False
    min_recall: float | None = None
    min_specificity: float | None = None
    min_precision: float | None = None
    scale: Scale = "auto"
    missing: Missing = "impute"
    categorical: Sequence[str] | None = None
    numeric: Sequence[str] | None = None
    drop: Sequence[str] | None = None
    thresholds: int | None = None
    class_weight: ClassWeight | None = None
    solver: str = "auto"
    solver_config: Path | None = None
    work_dir: Path | None = None
    keep_files: bool = False
    param: Mapping[str, object] | None = None
    solver_log: Path | None = None

    time_limit: float | None = None
    gap: float = 1e-4
    n_jobs: int | None = None
    random_state: int | RandomState | None = None
    memory: float = 2.0
    progress: Show = False


_HELPS = {
    **_core.keywords,
    "progress": "True for a live line, or a function of each Progress",
    "n_jobs": "Threads for a fit, counted as in joblib (every core)",
    "random_state": "Seeds the heuristics and the folds (1, so that fits repeat)",
    "class_weight": '"balanced", or a dict of weights by label',
    "sign": 'Keeps weights at least or at most 0, as in {"age": "+"}',
    "at_most_one": 'Groups of columns, of each of which the rule may use one, as in [["a", "b"]]',
    "X": "An array, a sparse matrix, or a data frame of any library",
    "y": "A label of any kind for each row",
    "sample_weight": "Multiplies each row's loss. A row with weight 0 is left out",
}

Documented = TypeVar("Documented")


def documented(*parts: str | type) -> Callable[[Documented], Documented]:
    """Puts the help for these names, and for these classes' members, in place of {parameters}."""
    names = [
        n for p in parts for n in ([p] if isinstance(p, str) else p.__annotations__) if n != "_"
    ]
    lines = "\n".join(f"{name}\n    {_HELPS[name]}." for name in names)

    def fill(target: Documented) -> Documented:
        target.__doc__ = cleandoc(target.__doc__ or "").replace("{parameters}", lines)
        return target

    return fill


@contextmanager
def showing(keywords: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """The keywords with `progress` as the library calls it. True keeps a live line on stderr."""
    show = keywords.get("progress") or None
    live = show is not None and not callable(show)

    def report(objective: float | None, bound: float | None, seconds_left: float | None) -> None:
        if callable(show):
            show(Progress(objective, bound, seconds_left))
            return
        best, least = ("-" if value is None else f"{value:.8g}" for value in (objective, bound))
        print(f"\robjective {best:<16} bound {least:<16}", end="", file=sys.stderr, flush=True)

    try:
        yield {**keywords, "progress": None if show is None else report}
    finally:
        if live:
            print(file=sys.stderr)
