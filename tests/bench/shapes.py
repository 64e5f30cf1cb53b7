"""Times svmip on data of many shapes, by itself and beside its peers, on one thread.

python shapes.py FOLDER [--only REGEX] [--docs docs/benchmarks.md]

It resumes from FOLDER, and needs svmip as a program and a package, scikit-learn and highspy.
"""

import argparse
import json
import re
import subprocess
import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from pages import publish, timed
from shaped_data import Table
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC, LinearSVC
from threadpoolctl import threadpool_limits

import svmip

# A peer is stopped after this many seconds.
PATIENCE = 60
SHAPES = {
    "tiny": (Table("dense", 30, 5), Table("dense", 300, 5)),
    "tall": (Table("dense", 20_000, 20), Table("dense", 200_000, 20)),
    "wide": (Table("dense", 100, 1_000), Table("dense", 100, 10_000)),
    "sparse": (Table("text", 2_000, 10_000), Table("text", 20_000, 100_000)),
    "hashed": (Table("hashed", 600, 2**20, 20), Table("hashed", 6_000, 2**20, 20)),
    "classes": (Table("dense", 2_000, 20, 10), Table("dense", 20_000, 20, 10)),
}
VERBS = ["train", "predict", "diagnose", "tune", "update", "export"]
SQUARE, FLAT, TEXT = Table("dense", 2000, 1000), SHAPES["wide"][1], Table("text", 6000, 30_000)
BROAD, SPECTRA = Table("dense", 20_000, 200), Table("spectra", 500, 2_000)
CONTESTS = [
    *[(name, "HiGHS", each) for name in ("lpsvm", "linfsvm") for each in (SQUARE, FLAT, TEXT)],
    ("lpsvm", "HiGHS", SHAPES["sparse"][1]),
    *[("svm", "LIBSVM", Table("dense", rows, 20)) for rows in (500, 5_000, 20_000, 100_000)],
    ("svm", "LIBSVM", Table("dense", 5_000, 500)),
    ("svm", "LIBSVM", TEXT),
    *[("svm", "LIBLINEAR", sizes[1]) for sizes in SHAPES.values()],
    *[("svm", "LIBLINEAR", each) for each in (SHAPES["tall"][0], SQUARE, TEXT)],
    ("svm", "LIBLINEAR", Table("dense", 5_000, 100)),
    ("svm", "LIBLINEAR", BROAD),
    ("svm", "LIBLINEAR", SPECTRA),
    *[("svm-sq", "LIBLINEAR", sizes[1]) for sizes in SHAPES.values()],
    *[("svm-sq", "LIBLINEAR", each) for each in (SQUARE, BROAD, SPECTRA)],
    *[("lpsvm-sq", "LIBLINEAR", each) for each in (SHAPES["tall"][1], FLAT, TEXT, BROAD)],
]


def by_highs(table: Table, formulation: str, folder: Path) -> tuple[float, float | None]:
    """The better of its two methods on svmip's export, without the time to read that."""
    import highspy  # Under conda it must come after SciPy.

    path = folder / "for-highs.mps"
    svmip.export(*table.arrays(), path, formulation=formulation, scale="none")
    best: tuple[float, float | None] = (PATIENCE, None)
    for method in ("ipm", "simplex"):
        highs = highspy.Highs()
        for name, value in (("output_flag", False), ("threads", 1), ("solver", method)):
            highs.setOptionValue(name, value)
        highs.readModel(str(path))
        highs.setOptionValue("time_limit", float(best[0]))
        seconds, _ = timed(highs.run, 1)
        if highs.getModelStatus() == highspy.HighsModelStatus.kOptimal and seconds < best[0]:
            best = seconds, highs.getObjectiveValue()
    return best


def by_scikit_learn(table: Table, peer: str, formulation: str) -> tuple[float, float | None]:
    X, y = table.arrays()
    squared, l1 = formulation.endswith("-sq"), formulation.startswith("lp")
    if peer == "LIBSVM":
        seconds, fit = timed(lambda: SVC(gamma="auto", cache_size=2000).fit(X, y), table.runs)
        factors = fit.dual_coef_.toarray()[0] if table.kind == "text" else fit.dual_coef_[0]
        blocks = [X[first : first + 2000] for first in range(0, len(y), 2000)]
        f = np.concatenate([rbf_kernel(x, fit.support_vectors_) @ factors for x in blocks])
        norm = factors @ f[fit.support_] / 2
    else:
        model = LinearSVC(
            "l1" if l1 else "l2", "squared_hinge" if squared else "hinge", random_state=0
        )
        seconds, fit = timed(lambda: model.fit(X, y))
        if table.classes > 2:
            return seconds, None  # It sets each class against the rest, which is another problem.
        w = fit.coef_[0]
        f, norm = X @ w, np.abs(w).sum() if l1 else w @ w / 2
    shortfalls = np.maximum(0, 1 - (2 * y - 1) * (f + fit.intercept_[0]))
    return seconds, norm + (shortfalls**2 if squared else shortfalls).sum()


def contest_rows(kept: Callable[..., list], folder: Path) -> Iterator[str]:
    yield "| Model | Data | svmip | Peer | Its time | Over svmip's | Its objective over svmip's |"
    yield "|---|---|--:|---|--:|--:|--:|"
    for formulation, peer, table in CONTESTS:
        kernel = "rbf" if peer == "LIBSVM" else "linear"

        def ours(
            formulation: str = formulation, kernel: str = kernel, table: Table = table
        ) -> list:
            model = svmip.SVMIPClassifier(formulation, kernel=kernel, scale="none", n_jobs=1)
            seconds, fit = timed(partial(model.fit, *table.arrays()), table.runs)
            return [seconds, fit.objective_, fit.status_]

        name = f"{formulation} {kernel} {table}"
        theirs = partial(by_highs, table, formulation, folder)
        own = kept(f"{name} svmip", ours)
        other = kept(
            f"{name} {peer}",
            theirs if peer == "HiGHS" else partial(by_scikit_learn, table, peer, formulation),
        )
        if own and other:
            over = "over " if peer == "HiGHS" and other[1] is None else ""
            yield (
                f"| `{formulation}`{', RBF' if kernel == 'rbf' else ''} | {table} "
                f"| {own[0]:.3g} s{'' if own[2] == 'optimal' else ', unproved'} | {peer} "
                f"| {over}{other[0]:.3g} s | {over}{other[0] / own[0]:.1f} "
                f"| {f'{other[1] / own[1]:.7f}' if other[1] else ''} |"
            )


def through_program(table: Table, folder: Path) -> list[float | None]:
    data, more = table.save(folder), table.save(folder, slice(table.classes))
    run = partial(subprocess.run, cwd=folder, capture_output=True, check=True)
    model = ["-f", "svm", "--threads", "1"]
    (folder / "state.json").unlink(missing_ok=True)
    run(["svmip", "train", data, *model, "--state", "state.json"])
    commands = [
        ["train", data, *model, "-o", "rule.json"],
        ["predict", "rule.json", data, "-o", "labels.csv"],
        ["diagnose", "rule.json", data],
        ["tune", data, *model],
        ["update", "state.json", "--add", more, "--threads", "1"],
        ["export", data, "-f", "svm", "-o", "model.mps"] if table.classes == 2 else None,
    ]
    return [words and timed(partial(run, ["svmip", *words]), 2)[0] for words in commands]


def through_python(table: Table, folder: Path) -> list[float | None]:
    X, y = table.arrays()
    seconds, result = timed(lambda: svmip.train(X, y, formulation="svm"), 2)
    trainer = svmip.Trainer(X, y, formulation="svm")
    trainer.solve()
    others = [
        lambda: result.rule.predict(X),
        lambda: result.rule.diagnose(X, y),
        lambda: svmip.tune(X, y, formulation="svm"),
        lambda: (trainer.add(X[: table.classes], y[: table.classes]), trainer.solve()),
        partial(svmip.export, X, y, folder / "model.mps", formulation="svm")
        if table.classes == 2
        else None,
    ]
    return [seconds, *(work and timed(work, 2)[0] for work in others)]


def map_rows(kept: Callable[..., list], folder: Path) -> Iterator[str]:
    yield f"| Data | Through | {' | '.join(f'`{verb}`' for verb in VERBS)} |"
    yield "|---|---|" + "--:|" * len(VERBS)
    for shape, tables in SHAPES.items():
        for route, work in (("the program", through_program), ("Python", through_python)):
            usual, large = (
                kept(f"{shape} {each} {route}", partial(work, each, folder)) for each in tables
            )
            cells = [
                f"{1000 * a:.0f} ms, ×{b / a:.1f}" if a else ""
                for a, b in zip(usual, large, strict=False)
            ]  # noqa: RUF001
            name = f"{shape}: {tables[0]}" if work is through_program else ""
            if cells:
                yield f"| {name} | {route} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="")
    parser.add_argument("--docs", type=Path)
    arguments = parser.parse_args()
    folder = arguments.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)

    def path_of(name: str) -> Path:
        return folder / (re.sub(r"\W+", "-", name) + ".result")

    def kept(name: str, work: Callable[[], list]) -> list:
        if not path_of(name).exists() and re.search(arguments.only, name):
            path_of(name).write_text(json.dumps(work()))
            print(time.strftime("%X"), name, path_of(name).read_text(), flush=True)
        return json.loads(path_of(name).read_text()) if path_of(name).exists() else []

    warnings.simplefilter("ignore")
    threadpool_limits(1)
    for name, rows in (("shapes", map_rows), ("peers", contest_rows)):
        publish(name, "".join(f"{line}\n" for line in rows(kept, folder)), arguments.docs)


if __name__ == "__main__":
    main()
