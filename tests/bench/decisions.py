"""`tune --auto` and `suspects`, beside scikit-learn's logistic regression and cleanlab.

    decisions.py SVMIP DATA [--only REGEX] [--docs FILE]

DATA is the folder that holds tabular/. With --docs, the tables in that Markdown file are rewritten.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from cleanlab.filter import find_label_issues
from cleanlab.rank import get_label_quality_scores
from pages import publish
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss, roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

SETS = ["credit", "default", "heart", "sick", "spam"]
SHARES_FLIPPED = {"none": 0.0, "random": 0.15, "farthest": 0.10}
# A small table gets several draws of random flips, since one would be mostly luck.
FLIPS_TO_JUDGE_BY = 300
MOST_DRAWS = 10


def logistic():
    numbers = make_pipeline(SimpleImputer(), StandardScaler())
    levels = make_pipeline(
        SimpleImputer(strategy="most_frequent"), OneHotEncoder(handle_unknown="ignore")
    )
    columns = make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")),
        (levels, make_column_selector(dtype_exclude="number")),
    )
    return make_pipeline(columns, LogisticRegression(max_iter=5000))


def read(path):
    table = pd.read_csv(path, na_values=["?"]).dropna(axis="columns", how="all")
    return table.drop(columns="label"), table["label"].to_numpy()


def choose_flips(kind, x, y, seed):
    """The farthest are those that a fit to the clean labels puts deepest on their own side."""
    count = round(SHARES_FLIPPED[kind] * len(y))
    if kind == "farthest":
        margins = logistic().fit(x, y).decision_function(x) * (2 * y - 1)
        return np.argsort(-margins)[:count]
    return np.random.default_rng(seed).permutation(len(y))[:count]


def svmip(program, *words):
    done = subprocess.run(
        [program, *map(str, words), "--json"], capture_output=True, text=True, check=True
    )
    return json.loads(done.stdout)


def compare_rules(program, train, test, folder):
    start = time.monotonic()
    tuned = svmip(program, "tune", train, "--auto", "-o", folder / "rule.json")
    seconds = time.monotonic() - start
    ours = svmip(program, "diagnose", folder / "rule.json", test)
    x, y = read(train)
    new_x, new_y = read(test)
    theirs = logistic().fit(x, y).predict_proba(new_x.reindex(columns=x.columns))[:, 1]
    return {
        "Chosen": f"`{tuned['formulation']}`" + " on items" * (tuned["scale"] == "items"),
        "Seconds": seconds,
        "AUC": ours["auc"],
        "Logistic AUC": roc_auc_score(new_y, theirs),
        "Brier": ours["brier"],
        "Logistic Brier": brier_score_loss(new_y, theirs),
    }


def compare_suspects(program, train, flipped, folder):
    """The precision is the share of flipped rows among as many of the likeliest."""
    found = svmip(program, "suspects", train, "-o", folder / "suspects.csv")
    ours = pd.read_csv(folder / "suspects.csv")["id"].to_numpy() - 1
    x, y = read(train)
    folds = StratifiedKFold(5, shuffle=True, random_state=1)
    chances = cross_val_predict(logistic(), x, y, cv=folds, method="predict_proba")
    theirs = np.argsort(get_label_quality_scores(y, chances))
    return {
        "Precision": np.isin(ours[: len(flipped)], flipped).mean(),
        "cleanlab's precision": np.isin(theirs[: len(flipped)], flipped).mean(),
        "Flipped": len(flipped),
        "Estimate": round(found["estimated_mislabelled"]),
        "cleanlab's estimate": int(find_label_issues(y, chances, n_jobs=1).sum()),
    }


def markdown(rows):
    def cell(name, value):
        if not isinstance(value, float):
            return str(value)
        return f"{value:.0f}" if name == "Seconds" else f"{value:.4f}"

    means = {
        name: float(np.mean([row[name] for row in rows])) if isinstance(value, float) else ""
        for name, value in rows[0].items()
    }
    lines = [list(means), ["---"] + ["--:"] * (len(means) - 1)]
    for row in [*rows, means | {"Set": "**Mean**"}]:
        lines.append([cell(name, value) for name, value in row.items()])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def measure(arguments, kind, name, folder):
    stem = arguments.data / "tabular" / name
    x, y = read(f"{stem}.train.csv")
    train = folder / "train.csv"

    def flip(seed):
        flipped = choose_flips(kind, x, y, seed)
        labels = np.where(np.isin(np.arange(len(y)), flipped), 1 - y, y)
        x.assign(label=labels).to_csv(train, index=False)
        return flipped

    row = {"Set": name}
    if re.search(arguments.only, f"{kind} {name} auto"):
        flip(1)
        row |= compare_rules(arguments.program, train, f"{stem}.test.csv", folder)
    if kind != "none" and re.search(arguments.only, f"{kind} {name} suspects"):
        count = min(MOST_DRAWS, -(-FLIPS_TO_JUDGE_BY // len(flip(1)))) if kind == "random" else 1
        draws = [
            compare_suspects(arguments.program, train, flip(seed), folder)
            for seed in range(1, count + 1)
        ]
        for key, first in draws[0].items():
            mean = np.mean([draw[key] for draw in draws])
            row[key] = float(mean) if isinstance(first, float) else round(mean)
    if len(row) > 1:
        print(kind, name, file=sys.stderr)
    return row


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", default="", help='searched in "FLIPS SET auto|suspects"')
    parser.add_argument("--docs", type=Path)
    arguments = parser.parse_args()
    for kind in SHARES_FLIPPED:
        with tempfile.TemporaryDirectory() as folder:
            rows = [measure(arguments, kind, name, Path(folder)) for name in SETS]
        rows = [row for row in rows if len(row) > 1]
        if not rows:
            continue
        publish(f"{kind}-flipped", markdown(rows), arguments.docs)


if __name__ == "__main__":
    main()
