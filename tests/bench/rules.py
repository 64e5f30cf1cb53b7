"""Times large rules on three databases, and tunes short rules for rare classes.

python rules.py FOLDER [--docs docs/benchmarks.md]

It resumes from FOLDER, and needs svmip on the path, tests/testers on PYTHONPATH, and scikit-learn.
"""

import argparse
import json
import multiprocessing
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from pages import publish
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from stores import all_stores

ROWS = 10_000
COLUMNS = 5


def svmip(*words: object) -> str:
    return subprocess.run(
        ["svmip", *map(str, words)], capture_output=True, text=True, check=True
    ).stdout


def kept(path: Path, work: Callable[[], object]) -> dict[str, float]:
    if not path.exists():
        path.write_text(json.dumps(work()))
    return json.loads(path.read_text())


def large_table(shape: str) -> pd.DataFrame:
    random = np.random.default_rng(1)
    if shape == "20,000 levels":
        codes = np.tile(np.arange(20_000), 3)
        return pd.DataFrame({"code": [f"k{k * 7919 % 100_003}" for k in codes], "label": codes % 2})
    width, classes = (900, 2) if shape == "900 features" else (20, 10)
    labels = np.arange(ROWS) % classes
    x = random.normal(size=(ROWS, width)) + random.normal(size=(classes, width))[labels]
    return pd.DataFrame(x.round(4)).add_prefix("x").assign(label=labels)


def peak_megabytes(process: object) -> float:
    """Since the last call."""
    status = Path(f"/proc/{process}/status").read_text()
    Path(f"/proc/{process}/clear_refs").write_text("5")
    return int(status.partition("VmHWM:")[2].split()[0]) / 1000


def time_query(shape: str, place: int, folder: Path) -> dict[str, float]:
    table = large_table(shape)
    (table if "levels" in shape else table[:1000]).to_csv(folder / "large.csv", index=False)
    flags = ["--categorical", "code"] * ("levels" in shape)
    svmip("train", folder / "large.csv", "-f", "svm", *flags, "-o", folder / "large.json")
    query = svmip("deploy", folder / "large.json", "--to", "sql", "--id", "row")
    with all_stores() as stores:
        store = stores[place]
        store.load_frame(table[:ROWS].reset_index(names="row"))
        process = store.rows("SELECT pg_backend_pid()")[0][0] if place == 2 else "self"
        peak_megabytes(process)
        start = time.perf_counter()
        labels = [int(row[2]) for row in sorted(store.rows(query))]
        seconds = time.perf_counter() - start
        assert np.mean(labels == table["label"][:ROWS]) > 0.9
        return {"seconds": seconds, "megabytes": peak_megabytes(process)}


def database_table(folder: Path) -> str:
    lines = ["| Rule | SQLite | DuckDB | PostgreSQL |", "|---|---|---|---|"]
    for shape in "900 features", "ten classes", "20,000 levels":
        cells = []
        for place in range(3):
            with multiprocessing.Pool(1) as pool:  # So that each has its own peak of memory.
                task = time_query, (shape, place, folder)
                run = kept(folder / f"{shape}-{place}.json", lambda p=pool, t=task: p.apply(*t))
            cells.append(f"{run['seconds']:.1f} s, {run['megabytes']:.0f} MB")
        lines.append(f"| {shape} | {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


def rare_table(share: float, seed: int) -> pd.DataFrame:
    """Twelve mixed columns, of which six bear on the label."""
    random, rows = np.random.default_rng(seed), 12_000
    table = pd.DataFrame(random.normal(size=(rows, 5))).add_prefix("n").round(3)
    table["amount"] = random.lognormal(8, 1, rows).round()
    table["visits"] = random.poisson(2, rows)
    for k in range(3):
        table[f"flag{k}"] = random.random(rows) < 0.1 + 0.15 * k
    for k in range(2):
        table[f"kind{k}"] = random.choice(list("abcde"), rows)
    numbers = table[["n0", "n1", "amount", "visits", "flag1"]].astype(float)
    score = ((numbers - numbers.mean()) / numbers.std()) @ random.uniform(0.3, 1, 5)
    score += table["kind0"].map(dict(zip("abcde", random.normal(size=5), strict=True)))
    score += random.logistic(size=rows)
    return table.assign(label=(score > score.quantile(1 - share)).astype(int))


def logistic_auc(table: pd.DataFrame, training: int) -> float:
    """With the columns that forward selection takes by the training AUC."""
    y = table["label"].to_numpy()

    def scores(columns: list[str]) -> np.ndarray:
        x = pd.get_dummies(table[columns]).astype(float)
        x = (x - x[:training].mean()) / x[:training].std()
        return LogisticRegression().fit(x[:training], y[:training]).decision_function(x)

    chosen: list[str] = []
    for _ in range(COLUMNS):
        rest = [name for name in table.columns[:-1] if name not in chosen]
        chosen.append(
            max(rest, key=lambda n: roc_auc_score(y[:training], scores([*chosen, n])[:training]))
        )
    return roc_auc_score(y[training:], scores(chosen)[training:])


def compare_rare(share: float, seed: int, folder: Path) -> dict[str, float]:
    table, training = rare_table(share, seed), 2000
    table[:training].to_csv(folder / "train.csv", index=False)
    table[training:].to_csv(folder / "test.csv", index=False)
    start = time.perf_counter()
    svmip(
        "tune", folder / "train.csv", "--auto", "--max-columns", COLUMNS, "-o", folder / "rare.json"
    )
    seconds = time.perf_counter() - start
    ours = json.loads(svmip("diagnose", folder / "rare.json", folder / "test.csv", "--json"))["auc"]
    return {"ours": ours, "theirs": logistic_auc(table, training), "seconds": seconds}


def rare_class_table(folder: Path) -> str:
    lines = ["| Positives | svmip | Logistic regression | Time to tune |", "|---|---|---|---|"]
    for seed, share in enumerate([0.03, 0.05, 0.08, 0.12, 0.15]):
        run = kept(folder / f"rare-{seed}.json", lambda p=share, s=seed: compare_rare(p, s, folder))
        lines.append(
            f"| {share:.0%} | {run['ours']:.3f} | {run['theirs']:.3f} | {run['seconds']:.0f} s |"
        )
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--docs", type=Path)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    publish("databases", database_table(args.folder), args.docs)
    publish("rare classes", rare_class_table(args.folder), args.docs)
