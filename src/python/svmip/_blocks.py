"""Parts of a model as arrays, to copy into any modelling layer."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse


@dataclass(frozen=True)
class BlockRow:
    name: str
    terms: list[tuple[int, float]]
    """Each column's position and coefficient."""
    lower: float
    upper: float
    condition: tuple[int, int] | None
    """The binary column, and its value, under which alone the row holds."""


class Block:
    """Minimise cost @ x + x @ quadratic @ x / 2, where row_lower <= matrix @ x <= row_upper.

    Attributes
    ----------
    columns : DataFrame
        By position, each one's `name`, `lower`, `upper`, `cost` and whether it is `integer`.
    matrix, quadratic : sparse arrays
    row_names, row_lower, row_upper
        A side that a row lacks is infinite.
    indicators : dict
        For a row that holds only at times: its binary's position, and the value at which it does.
    roles : dict of Series
        The positions of the columns that have each role, by feature name or by example id.
    """

    def __init__(self, parts: Mapping[str, Any]) -> None:
        fields = {name: parts[name] for name in ("lower", "upper", "cost", "integer")}
        self.columns = pd.DataFrame({"name": parts["columns"], **fields})
        size = len(self.columns)
        self.row_names: list[str] = parts["rows"]
        self.row_lower: NDArray[np.float64] = parts["row_lower"]
        self.row_upper: NDArray[np.float64] = parts["row_upper"]
        self.matrix = sparse.csr_array(parts["matrix"], shape=(len(self.row_names), size))
        upper = sparse.csr_array(parts["quadratic"], shape=(size, size))
        self.quadratic = sparse.csr_array(upper + sparse.triu(upper, 1).T)
        self.indicators = {row: (binary, value) for row, binary, value in parts["indicators"]}
        self.roles = {
            role: pd.Series(
                places, list(map(int, names)) if role in ("slacks", "outliers") else names
            )
            for role, (names, places) in parts["roles"].items()
        }

    def rows(self) -> Iterator[BlockRow]:
        """The same rows one by one, for a layer that takes no matrix."""
        starts = self.matrix.indptr
        for i, name in enumerate(self.row_names):
            part = slice(starts[i], starts[i + 1])
            places, values = self.matrix.indices[part].tolist(), self.matrix.data[part].tolist()
            sides = float(self.row_lower[i]), float(self.row_upper[i])
            yield BlockRow(
                name, list(zip(places, values, strict=True)), *sides, self.indicators.get(i)
            )
