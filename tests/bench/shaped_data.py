"""Seeded data of several shapes."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.datasets import dump_svmlight_file
from sklearn.preprocessing import normalize


@dataclass(frozen=True)
class Table:
    kind: str
    rows: int
    columns: int
    classes: int = 2

    def __str__(self) -> str:
        classes = f", {self.classes} classes" if self.classes > 2 else ""
        return f"{self.kind} {self.rows:,} by {self.columns:,}{classes}"

    @property
    def runs(self) -> int:
        return 3 if self.rows <= 5000 else 1

    def arrays(self) -> tuple[np.ndarray | sparse.csr_matrix, np.ndarray]:
        random = np.random.default_rng(7)
        y = np.arange(self.rows) % self.classes
        shape = self.rows, self.columns
        if self.kind == "dense":  # Up to twenty features tell the classes apart.
            means = random.normal(size=(self.classes, self.columns)) * (np.arange(shape[1]) < 20)
            return (means[y] * (0.5 if self.classes == 2 else 1) + random.normal(size=shape)).round(
                4
            ), y
        if self.kind == "spectra":  # Smooth curves, far from 0.
            curves = random.normal(size=shape).cumsum(axis=1) / 20
            return (10 + curves + 0.2 * y[:, None] * np.sin(np.arange(shape[1]) / 200)).round(4), y
        if self.kind == "hashed":  # A quarter of a row's words are its class's own.
            own = 50 * y[:, None] + random.integers(50, size=(self.rows, 5))
            words = np.c_[own, random.integers(3000, size=(self.rows, 15))]
            return self.with_words(random.choice(self.columns, 3000, replace=False)[words]), y
        # Zipf's words, in rows of unit length, with 5% of the labels flipped.
        odds = 1 / np.arange(10, self.columns + 10)
        X = self.with_words(random.choice(self.columns, size=(self.rows, 60), p=odds / odds.sum()))
        X.data = np.log(X.indices + 3.0)
        X = normalize(X)
        X.data = X.data.round(4)
        score = X @ (random.normal(size=self.columns) * (random.random(self.columns) < 0.2))
        return X, ((score > np.median(score)) ^ (random.random(self.rows) < 0.05)).astype(int)

    def with_words(self, words: np.ndarray) -> sparse.csr_matrix:
        places = np.repeat(np.arange(self.rows), words.shape[1]), words.ravel()
        return sparse.csr_matrix((np.ones(words.size), places), (self.rows, self.columns)).sign()

    def save(self, folder: Path, rows: slice = slice(None)) -> str:
        X, y = (each[rows] for each in self.arrays())
        path = str(folder / f"{len(y)}.{'svm' if sparse.issparse(X) else 'csv'}")
        if sparse.issparse(X):
            dump_svmlight_file(X, y, path, zero_based=False)
        else:
            header = ",".join([*(f"f{j}" for j in range(self.columns)), "label"])
            np.savetxt(path, np.c_[X, y], "%.10g", ",", header=header, comments="")
        return path
