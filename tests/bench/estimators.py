"""Times SVMIPClassifier beside LinearSVC, SVC and the program, in one run.

python estimators.py SVMIP [--docs docs/benchmarks.md]
"""

import argparse
import json
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from pages import publish, timed
from sklearn.svm import SVC, LinearSVC

from svmip import SVMIPClassifier

FEATURES = 20
# Its time grows about as the square of the examples.
MOST_FOR_SVC = 20_000


def twonorm(program: str, examples: int, path: Path) -> tuple[np.ndarray, np.ndarray]:
    size = ["-n", str(examples), "-d", str(FEATURES), "--outliers", "0"]
    subprocess.run([program, "generate", "twonorm", *size, "-o", path], check=True)
    table = pd.read_csv(path, float_precision="round_trip").to_numpy()
    return np.ascontiguousarray(table[:, :-1]), table[:, -1].astype(int)


def objective_of(estimator: LinearSVC | SVC, X: np.ndarray, y: np.ndarray) -> float:
    w = estimator.coef_[0]
    return w @ w / 2 + np.maximum(0, 1 - y * (X @ w + estimator.intercept_[0])).sum()


def peer_rows(program: str, path: Path) -> Iterator[str]:
    yield "| Examples | Estimator | Fit | Its time over svmip's | Its objective over svmip's |"
    yield "|--:|---|--:|--:|--:|"
    for examples in (2_000, 20_000, 200_000):
        X, y = twonorm(program, examples, path)
        ours, fitted = timed(lambda X=X, y=y: SVMIPClassifier("svm").fit(X, y))
        yield f"| {examples:,} | `SVMIPClassifier` | {ours:.3f} s | 1 | 1 |"
        peers = [LinearSVC(loss="hinge", random_state=0), SVC(kernel="linear")]
        for peer in peers[: 2 if examples <= MOST_FOR_SVC else 1]:
            seconds, _ = timed(lambda peer=peer, X=X, y=y: peer.fit(X, y))
            yield (
                f"| | `{type(peer).__name__}` | {seconds:.3f} s | {seconds / ours:.2f} "
                f"| {objective_of(peer, X, y) / fitted.objective_:.5f} |"
            )


def program_rows(program: str, path: Path) -> Iterator[str]:
    yield "| Formulation | `fit` | `svmip train` | Of that, reading | `fit` over the rest |"
    yield "|---|--:|--:|--:|--:|"
    X, y = twonorm(program, 200_000, path)

    def train(formulation: str, *flags: str) -> dict:
        words = [program, "train", path, "-f", formulation, "--json", *flags]
        return json.loads(subprocess.run(words, capture_output=True).stdout)

    for name in ("svm", "lpsvm"):
        ours, fitted = timed(lambda name=name: SVMIPClassifier(name).fit(X, y), 7)
        runs = [train(name) for _ in range(7)]
        if not np.isclose(runs[0]["objective"], fitted.objective_, rtol=1e-9):
            raise SystemExit(f"the objectives of {name} differ")
        whole = min(run["seconds"] for run in runs)
        # An unknown column ends the program as soon as the file has been read.
        reading, _ = timed(lambda name=name: train(name, "--label", "none"), 7)
        rest = whole - reading
        yield f"| `{name}` | {ours:.2f} s | {whole:.2f} s | {reading:.2f} s | {ours / rest:.2f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--docs", type=Path)
    arguments = parser.parse_args()
    for name, rows in (("estimators", peer_rows), ("fit", program_rows)):
        with tempfile.TemporaryDirectory() as folder:
            lines = rows(arguments.program, Path(folder) / "data.csv")
            publish(name, "".join(f"{line}\n" for line in lines), arguments.docs)


if __name__ == "__main__":
    main()
