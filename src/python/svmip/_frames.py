"""From arrays and any library's data frames to the library's frames."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import narwhals.stable.v1 as nw
import numpy as np
import pandas as pd
from narwhals.stable.v1.typing import IntoDataFrame
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.utils import check_array, column_or_1d

from . import _core
from ._errors import DataError, InputError

Features: TypeAlias = ArrayLike | IntoDataFrame | sparse.sparray | sparse.spmatrix

_NUMERIC = ("floating", "integer", "mixed-integer-float", "decimal", "boolean", "empty")


def _codes(codes: ArrayLike) -> NDArray[np.int32]:
    return np.ascontiguousarray(codes, dtype=np.int32)


def _add_column(frame: _core.Frame, name: str, cells: pd.Series) -> None:
    kind = pd.api.types.infer_dtype(cells, skipna=True)
    if kind in _NUMERIC:
        numbers = cells.to_numpy(dtype=np.float64, na_value=np.nan)
        frame.add_numbers(name, np.ascontiguousarray(numbers))
    else:
        codes, levels = pd.factorize(cells)
        texts = [str(level) for level in levels]
        frame.add_categories(name, _codes(codes), texts, kind != "categorical")


def _as_pandas(cells: "nw.Series[Any]") -> Any:
    if cells.dtype.is_numeric() or cells.dtype == nw.Boolean:
        return cells.cast(nw.Float64).to_numpy()
    if cells.dtype in (nw.Categorical, nw.Enum):
        return pd.Categorical(cells.to_list())
    return np.array(cells.to_list(), dtype=object)


def checked(X: Features) -> Any:
    """Any data frame as one of pandas, and all else as a dense or sparse matrix of doubles."""
    if isinstance(X, pd.DataFrame):
        return X
    frame: Any = nw.from_native(X, eager_only=True, pass_through=True)
    if isinstance(frame, nw.DataFrame):
        return pd.DataFrame({name: _as_pandas(frame[name]) for name in frame.columns})
    return check_array(X, accept_sparse="csr", dtype=np.float64, order="C", ensure_all_finite=False)


def frame_of(X: Features) -> _core.Frame:
    frame = _core.Frame()
    X = checked(X)
    if isinstance(X, pd.DataFrame):
        named = any(isinstance(name, str) for name in X.columns)
        if named and not all(isinstance(name, str) for name in X.columns):
            raise DataError("only some of the columns have a string as their name; rename the rest")
        for name, cells in X.items():
            _add_column(frame, name if named else "", cells)
        return frame
    if isinstance(X, np.ndarray):
        frame.set_dense(X)
        return frame
    rows = sparse.csr_array(X, copy=True)
    rows.sum_duplicates()
    frame.set_sparse(rows.data, _codes(rows.indices), _codes(rows.indptr), rows.shape[1])
    return frame


def plain_labels(y: ArrayLike) -> NDArray[Any]:
    if isinstance(y, pd.Series) and not isinstance(y.dtype, np.dtype):
        y = y.astype(object).infer_objects().to_numpy()  # Else nullable numbers can be objects.
    labels: NDArray[Any] = column_or_1d(y, warn=True)
    return labels


class Classes:
    """The caller's distinct labels in order, and the texts under which the library knows them."""

    def __init__(self, labels: NDArray[Any]) -> None:
        self.labels = labels
        self.names = [str(label) or '""' for label in labels]  # Empty text would be missing.

    def named(self, names: list[str]) -> NDArray[Any]:
        return self.labels[[self.names.index(name) for name in names]]


class Labelled:
    """Examples with their labels and weights."""

    def __init__(self, X: Features, y: ArrayLike, sample_weight: ArrayLike | None) -> None:
        self.frame = frame_of(X)
        self.labels = plain_labels(y)
        codes, levels = pd.factorize(self.labels, sort=True)
        if (codes < 0).any():
            raise DataError(f"`y` has no label at position {np.argmax(codes < 0)}; drop that row")
        self.classes = Classes(np.asarray(levels, dtype=self.labels.dtype))
        name = getattr(y, "name", None)
        name = name if isinstance(name, str) and name else "label"
        self.frame.set_labels(name, _codes(codes), self.classes.names)
        if sample_weight is None:
            return
        weights = np.asarray(sample_weight, dtype=np.float64)
        if weights.ndim > 0 and weights.shape != self.labels.shape:
            raise DataError(f"`sample_weight` has shape {weights.shape}; give one for each row")
        if not weights.any():
            raise DataError("`sample_weight` is zero for every row; give some a positive weight")
        self.frame.set_weights(np.ascontiguousarray(np.broadcast_to(weights, self.labels.shape)))

    def keywords(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """With `class_weight` as the library takes it."""
        weights = given.get("class_weight")
        if weights in (None, "balanced"):
            return {**given, "class_weight": weights and [weights]}
        if not isinstance(weights, Mapping) or not all(each > 0 for each in weights.values()):
            raise InputError("`class_weight` must be 'balanced', or a dict of positive weights")
        names = dict(zip(self.classes.labels.tolist(), self.classes.names, strict=True))
        # A fold may lack a class, but then no class should lack a weight.
        if set(weights) - set(names) and set(names) - set(weights):
            raise InputError(f"`class_weight` has a label that is not among {list(names)}")
        listed = [f"{names[label]}={weights[label]}" for label in names if label in weights]
        return {**given, "class_weight": listed}
