"""Holds `deploy --to sql` against `predict`, on random tables in three databases.

python databases.py SEED TABLES

Each table is stored as the database's CSV reader would, as pandas would, and with narrow types.
`predict` gets the table as the database then holds it. Where it refuses, the query must fail.
"""

import csv
import io
import math
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

import pandas as pd
from stores import FAILURES, Store, all_stores

ROWS = 60
NAMES = ["age", "Income", "select", 'x "y"; --', "größe (cm)", "f0", "c1", "it's", "a,b", "data"]
MARKS = ["", "", "NA", "?", "n/a", "NULL", "NaN", "#N/A"]
TRUTHS = [("0", "1"), ("false", "true"), ("False", "True"), ("f", "t"), ("no", "yes"), ("N", "Y")]
# The levels of training, and further spellings that only new rows have.
LEVELS = [
    (["red", "Green", "dark blue"], ["RED", "green.", "pink"]),
    (["it's", 'a,"b"', "'); DROP TABLE data; --", "100%", "a_b\\"], ["a-b\\", "100"]),
    (["grün", "Éclair", "Größe"], ["GRÜN", "éclair", "grun"]),
    (["1", "2", "3", "10"], ["1.0", "2.00", "+3", "1e1", "7", "1-3", "2e", "-", "e5"]),
    (["1.1", "1.10", "1.2"], ["1.20", "1.100"]),
    (["01", "001", "02", "1"], ["2", "1.0"]),
    (["0.1", "0.25", "-0.5", "1e-05", "0"], ["0.10", "0.00001", "-0", ".25"]),
    (["1-3", "4-6", "7", "7+"], ["7.0", "1"]),
    (["NA", "EU", "AS"], ["na", "eu"]),
    (["a", "A", "b", "."], ["B", "..."]),
    (["1234567890123456", "1234567890123457", "12"], ["1234567890123458"]),
    ([f"z{k:02}é" for k in range(50)], ["z50é", "z0"]),
]

Column = Callable[[bool], tuple[str, float]]


def numbers(r: Random) -> Column:
    unit, centre = 10.0 ** r.choice([-6, 0, 0, 2, 5]), r.choice([0, 0, 50])
    form = r.choice(["{:.3g}", "{!r}", "{:.4E}", "{:.0f}" if unit > 1 else "{:+.8f}"])

    def cell(new: bool) -> tuple[str, float]:
        value = r.gauss(0, 1)
        return form.format(unit * (centre + value)), value

    return cell


def truths(r: Random) -> Column:
    usual, mixed = r.choice(TRUTHS), r.random() < 0.4
    later = r.choice(TRUTHS)

    def cell(new: bool) -> tuple[str, float]:
        value = r.randrange(2)
        return (later if new and mixed else usual)[value], 2 * value - 1

    return cell


def levels(r: Random) -> Column:
    known, others = r.choice(LEVELS)
    effects = {level: r.gauss(0, 1.5) for level in known}
    varied = r.random() < 0.6

    def cell(new: bool) -> tuple[str, float]:
        level = r.choice(others if new and varied and r.random() < 0.3 else known)
        return level, effects.get(level, 0)

    return cell


def svmip(*words: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["svmip", *map(str, words)], capture_output=True, text=True)


def write_csv(path: Path, rows: list[list[object]]) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


def train(r: Random, folder: Path) -> bool:
    """Writes new.csv, rule.json and rule.sql, unless svmip refuses the random table."""
    kinds = {name: r.choice([numbers, truths, levels]) for name in r.sample(NAMES, r.randint(1, 5))}
    columns = {name: kind(r) for name, kind in kinds.items()}
    own_marks = r.random() < 0.15
    marks = {
        name: r.choice(["-999", "-", ""] if own_marks else MARKS)
        for name in columns
        if r.random() < 0.4
    }
    classes = r.choice([["no", "o'clock"], ["0", "1"], ["a", "b", "c", "d"]])
    for file, new in ("train.csv", False), ("new.csv", True):
        rows: list[list[object]] = [["key", *columns, "label"]]
        for i in range(ROWS):
            cells, effects = zip(*(column(new) for column in columns.values()), strict=True)
            shown = [
                marks[n] if n in marks and r.random() < 0.1 else c
                for n, c in zip(columns, cells, strict=True)
            ]
            share = 1 / (1 + math.exp(-sum(effects) - r.gauss(0, 0.5)))
            rows.append(
                [
                    i,
                    *shown,
                    classes[i % len(classes) if i < 12 else int(share * 0.999 * len(classes))],
                ]
            )
        if new and r.random() < 0.05:
            rows[-1][1] = r.choice(["oops", "12kg", "1,5", "."])
        write_csv(folder / file, rows)
    flags = [
        "-f",
        r.choice(["svm", "lpsvm", "svm-sq"]),
        "--scale",
        r.choice(["auto", "standard", "items"]),
        "--threads",
        1,
    ]
    places = [
        k + 2
        for k, kind in enumerate(kinds.values())
        if kind is levels or (kind is truths and r.random() < 0.2)
    ]
    flags += ["--categorical", ",".join(map(str, places))] * bool(places) + [
        "--na=-999,-"
    ] * own_marks
    flags += r.choice([[], ["--probability"], ["--min-recall", 0.8] * (len(classes) == 2)])
    command = "scorecard" if len(classes) == 2 and r.random() < 0.3 else "train"
    if command == "scorecard":
        flags = [flag for flag in flags[4:] if flag != "--probability"]
    rule = folder / "rule.json"
    if svmip(
        command, folder / "train.csv", "--drop", "key", "--label", "label", *flags, "-o", rule
    ).returncode:
        return False
    svmip(
        "deploy", rule, "--to", "sql", "--id", "key", "-o", folder / "rule.sql"
    ).check_returncode()
    return True


def narrowed(frame: pd.DataFrame) -> pd.DataFrame:
    """With 0 and 1 as truth values, and short fractions in single precision."""
    narrow = frame.copy()
    for name, cells in frame.drop(columns=["key", "label"]).select_dtypes("number").items():
        if set(cells.dropna()) == {0, 1}:
            narrow[name] = cells.astype("boolean")
        elif set(cells.dropna()) <= {0.1, 0.25, -0.5, 1e-05, 0}:
            narrow[name] = cells.astype("float32")
    return narrow


def faults_in(store: Store, folder: Path) -> Iterator[str]:
    held = store.rows('SELECT * FROM data ORDER BY CAST("key" AS INTEGER)')
    names = [each[0] for each in store.cursor.description]
    if store.name == "duckdb":  # Its Python package widens a REAL, and so adds digits.
        held = store.rows('SELECT CAST(COLUMNS(*) AS TEXT) FROM data ORDER BY data."key"')
    write_csv(folder / "held.csv", [names, *held])
    layout = "--header", "yes", "--delimiter", "comma", "--decimal", "point", "--new-levels"
    ours = svmip("predict", folder / "rule.json", folder / "held.csv", *layout)
    try:
        theirs = store.rows((folder / "rule.sql").read_text())
    except FAILURES as error:
        if ours.returncode == 0:
            yield f"the query fails: {str(error)[:200]}"
        return
    if ours.returncode != 0:
        yield f"the query gives labels, though {ours.stderr}"
        return
    predicted = list(csv.DictReader(io.StringIO(ours.stdout)))
    for row, (key, value, label, *rest) in zip(predicted, theirs, strict=True):
        expected = [row["decision_value"], row.get("probability"), row.get("points")]
        figures = zip([value, *rest], expected, strict=False)
        if label != row["label"] or any(
            abs(a - float(b)) > 1e-8 * (1 + abs(a)) for a, b in figures
        ):
            yield f"row {held[int(key)]} gets {label} at {value}, and from predict {row}"
            return


def main() -> None:
    seed, tables = map(int, sys.argv[1:])
    counts: Counter[str] = Counter()
    with all_stores() as stores, tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for table in range(seed, seed + tables):
            if not train(Random(table), folder):
                counts["refused in training"] += 1
                continue
            frame = pd.read_csv(folder / "new.csv")
            for store in stores:
                for way, load in {
                    "csv": lambda s=store: s.load_csv(folder / "new.csv"),
                    "pandas": lambda s=store, f=frame: s.load_frame(f),
                    "narrow": lambda s=store, f=frame: s.load_frame(narrowed(f)),
                }.items():
                    load()
                    counts["queries"] += 1
                    for fault in faults_in(store, folder):
                        counts["failures"] += 1
                        print(f"table {table}, {store.name}, {way}: {fault}", flush=True)
    print(f"{tables} tables, {counts['refused in training']} of them refused in training,", end=" ")
    print(f"{counts['queries']} queries, {counts['failures']} failures")
    sys.exit(counts["failures"] > 0 or counts["queries"] == 0)


if __name__ == "__main__":
    main()
