"""The proofs of scorecards, and `svmip scorecard` beside FasterRisk.

    scorecards.py FOLDER SHARED PEER [--only REGEX] [--docs FILE]

It resumes from FOLDER. PEER is a Python with FasterRisk, and svmip is on the PATH.
"""

import argparse
import json
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from pages import publish
from sklearn.model_selection import train_test_split

TABLES = ["credit", "default", "heart", "sick", "spam"]
ITEM_TABLES = ["adult", "mammo"]
FRESH_SPLITS = 5


def last_json(*words: object) -> tuple[float, dict | list]:
    start = time.monotonic()
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, check=True)
    return time.monotonic() - start, json.loads(done.stdout.splitlines()[-1])


def prove(data: Path, items: int, points: int) -> list:
    limits = ["--max-features", items, "--points", points, "--threads", 2]
    seconds, found = last_json("svmip", "train", data, "-f", "svm-sq", *limits, "--json")
    return [found[key] for key in ("examples", "features", "status", "objective")] + [seconds]


def contest(stem: Path, peer: str, folder: Path) -> list:
    train, test, card = f"{stem}.train.csv", f"{stem}.test.csv", folder / "card.json"
    seconds, found = last_json("svmip", "scorecard", train, "--threads", 2, "-o", card, "--json")
    _, ours = last_json("svmip", "diagnose", card, test, "--json")
    _, (auc, brier, theirs) = last_json(peer, Path(__file__).parent / "faster_risk.py", train, test)
    return [ours["auc"], auc, ours["brier"], brier, seconds, theirs, found["status"] == "optimal"]


def fresh_contest(stem: Path, seed: int, peer: str, folder: Path) -> list:
    read = partial(pd.read_csv, dtype=str, keep_default_na=False)
    table = pd.concat([read(f"{stem}.train.csv"), read(f"{stem}.test.csv")])
    parts = train_test_split(table, test_size=0.3, stratify=table["label"], random_state=seed)
    for name, part in zip(("train", "test"), parts, strict=True):
        part.to_csv(folder / f"fresh.{name}.csv", index=False)
    return contest(folder / "fresh", peer, folder)


def proof_rows(kept: Callable[..., list], shared: Path) -> Iterator[str]:
    yield "| Table | Examples | Items | Status | Objective | Known optimum | Seconds |"
    yield "|---|--:|--:|---|--:|--:|--:|"
    for row in pd.read_csv(shared / "scorecard-optima.csv").itertuples():
        name = Path(row.data).name.split(".")[0]
        if found := kept(f"proof {name}", partial(prove, shared / row.data, row.items, row.points)):
            yield "| {} | {:,} | {} | {} | {:.6f} | {:.6f} | {:.2f} |".format(
                name, *found[:4], row.objective, found[4]
            )


def contest_rows(results: dict[str, list[list]]) -> Iterator[str]:
    yield "| Table | AUC | FasterRisk's | Brier | FasterRisk's | Seconds | FasterRisk's | Proved |"
    yield "|---|" + "--:|" * 7
    rows = {name: runs for name, runs in results.items() if all(runs)}
    means = {"**Mean**": [run for name in TABLES for run in rows.get(name, [])]}
    for name, runs in ({n: rows[n] for n in TABLES if n in rows} | means | rows).items():
        if runs:
            yield "| {} | {:.4f} | {:.4f} | {:.4f} | {:.4f} | {:.1f} | {:.1f} | {} of {} |".format(
                name, *np.mean(runs, axis=0)[:6], sum(run[6] for run in runs), len(runs)
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("shared", type=Path)
    parser.add_argument("peer")
    parser.add_argument("--only", default="", help='searched in "proof|given|fresh TABLE"')
    parser.add_argument("--docs", type=Path)
    arguments = parser.parse_args()
    folder, data = arguments.folder, arguments.shared / "data"
    folder.mkdir(parents=True, exist_ok=True)

    def kept(name: str, work: Callable[..., list]) -> list:
        path = folder / (name.replace(" ", "-") + ".result")
        if not path.exists() and re.search(arguments.only, name):
            path.write_text(json.dumps(work()))
        return json.loads(path.read_text()) if path.exists() else []

    def show(name: str, rows: Iterator[str]) -> None:
        publish(name, "".join(f"{line}\n" for line in rows), arguments.docs)

    show("card-proofs", proof_rows(kept, arguments.shared))
    stems = {n: data / "tabular" / n for n in TABLES} | {
        n: data / "scorecards" / n for n in ITEM_TABLES
    }
    given = {
        n: [kept(f"given {n}", partial(contest, stem, arguments.peer, folder))]
        for n, stem in stems.items()
    }
    show("cards", contest_rows(given))
    fresh = {
        name: [
            kept(
                f"fresh {name} {seed}",
                partial(fresh_contest, stems[name], seed, arguments.peer, folder),
            )
            for seed in range(101, 101 + FRESH_SPLITS)
        ]
        for name in TABLES
    }
    show("fresh-cards", contest_rows(fresh))


if __name__ == "__main__":
    main()
