"""Times explain beside HiGHS's IIS, audit beside its reader, and diff at growing sizes.

python explain.py SVMIP [--docs docs/benchmarks.md]
"""

import argparse
import json
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import highspy
import numpy as np
from pages import publish, timed

ROWS = 10_000
# The elastic filter and then the deletion filter, which is HiGHS's way to an irreducible set.
IRREDUCIBLE = 2 | 4

Rows = Iterator[str]


def terms(values: np.ndarray, columns: np.ndarray) -> str:
    return " ".join(f"{value:+.6g} x{j}" for value, j in zip(values, columns, strict=True))


def planted(random: np.random.Generator) -> tuple[Rows, int, float]:
    """Random rows in a band of 100 columns, and one that contradicts the sum of 20 others."""
    point = random.uniform(0, 10, ROWS)
    values = random.integers(1, 10, (ROWS - 1, 5)) * random.choice([-1, 1], (ROWS - 1, 5))
    columns = np.array([(i + random.choice(100, 5, False)) % ROWS for i in range(ROWS - 1)])
    sides = np.ceil((values * point[columns]).sum(axis=1))
    chosen = random.choice(ROWS - 1, 20, replace=False)
    total = np.bincount(columns[chosen].ravel(), values[chosen].ravel())
    rows = [f"{terms(v, c)} <= {side}" for v, c, side in zip(values, columns, sides, strict=True)]
    rows.append(f"{terms(total[total != 0], total.nonzero()[0])} >= {sides[chosen].sum() + 1}")
    return iter(rows), ROWS, 10


def transport(random: np.random.Generator) -> tuple[Rows, int, float]:
    """Each customer has four sources, and 30 customers share 10 that are too small."""
    half = ROWS // 2
    sources = np.array([random.choice(half if k >= 30 else 10, 4, False) for k in range(half)])
    demands = random.integers(10, 20, half)
    supplies = np.bincount(sources.ravel(), np.repeat(demands, 4), half) / 2
    supplies[:10] = 0.095 * demands[:30].sum()
    rows = [
        f"{terms(np.ones(4), np.arange(4 * k, 4 * k + 4))} >= {demands[k]}" for k in range(half)
    ]
    for source, supply in enumerate(supplies):
        arcs = np.flatnonzero(sources.ravel() == source)
        rows.append(f"{terms(np.ones(len(arcs)), arcs) or '0 x0'} <= {supply}")
    return iter(rows), 4 * half, np.inf


def stock(random: np.random.Generator) -> tuple[Rows, int, float]:
    """Four products share a plant for 2,000 periods, and fall short in the first 200."""
    periods = ROWS // 5
    demands = random.integers(5, 15, (periods, 4))
    capacities = np.full(periods, 60.0)
    capacities[:200] = demands[:200].sum(axis=1) + 1
    demands[199, 0] += 201
    rows = []
    for t in range(periods):
        made = 8 * t + np.arange(4)
        for k in range(4):
            before = f"+ x{made[k] - 4}" if t > 0 else ""
            rows.append(f"x{made[k]} - x{made[k] + 4} {before} = {demands[t, k]}")
        rows.append(f"{terms(np.ones(4), made)} <= {capacities[t]}")
    return iter(rows), 8 * periods, np.inf


def write(path: Path, rows: Rows, columns: int, upper: float) -> None:
    with path.open("w") as out:
        out.write("Minimize\n cost:\n")
        out.writelines(f" + 0 x{j}\n" for j in range(columns))
        out.write("Subject To\n")
        out.writelines(f" c{i}: {row}\n" for i, row in enumerate(rows))
        out.write("Bounds\n")
        out.writelines(f" x{j} <= {upper}\n" for j in range(columns) if upper < np.inf)
        out.write("End\n")


def run(program: str, *words: str | Path) -> dict:
    return json.loads(subprocess.run([program, *words, "--json"], capture_output=True).stdout)


def highs_rows(path: Path) -> int:
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("iis_strategy", IRREDUCIBLE)
    highs.readModel(str(path))
    return len(highs.getIis()[1].row_index_)


def explain_table(program: str, folder: Path) -> Rows:
    yield "| Model | svmip | Rows in its conflict | HiGHS | Rows in its IIS | Ratio |"
    yield "|---|---|---|---|---|---|"
    for family in (planted, transport, stock):
        path = folder / f"{family.__name__}.lp"
        write(path, *family(np.random.default_rng(1)))
        ours, found = timed(lambda path=path: run(program, "explain", path))
        if not (found["conflict"]["irreducible"] and found["repair"]["least"]):
            raise SystemExit(f"{path.name} was not explained in full")
        theirs, size = timed(lambda path=path: highs_rows(path))
        yield (
            f"| {family.__name__} | {ours:.2f} s | {len(found['conflict']['rows'])} "
            f"| {theirs:.2f} s | {size} | {ours / theirs:.2f} |"
        )


def write_plan(path: Path, products: int) -> None:
    """A production plan with a big-M for each product and period, and six nonzeros for each."""
    random, cells = np.random.default_rng(1), [(p, t) for p in range(products) for t in range(50)]
    with path.open("w") as out:
        out.write("Minimize\n cost:\n")
        out.writelines(f" + make({p},{t}) + stock({p},{t}) + 90 on({p},{t})\n" for p, t in cells)
        out.write("Subject To\n")
        for p, t in cells:
            before, need = f"+ stock({p},{t - 1})" * (t > 0), random.integers(10, 99)
            out.write(f" flow({p},{t}): make({p},{t}) - stock({p},{t}) {before} = {need}\n")
        out.writelines(f" link({p},{t}): make({p},{t}) - 900 on({p},{t}) <= 0\n" for p, t in cells)
        for p, t in cells[: 50 * (products // 10)]:
            used = " ".join(f"+ {1 + k / 4} make({10 * p + k},{t})" for k in range(10))
            out.write(f" line({p},{t}): {used} <= 3000\n")
        out.write("Binaries\n")
        out.writelines(f" on({p},{t})\n" for p, t in cells)
        out.write("End\n")


def highs_reads(path: Path) -> None:
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    if highs.readModel(str(path)) == highspy.HighsStatus.kError:
        raise SystemExit(f"HiGHS cannot read {path.name}")


def audit_table(program: str, folder: Path) -> Rows:
    yield "| Model | Nonzeros | `audit` | HiGHS reads it | Ratio |"
    yield "|---|---|---|---|---|"
    write_plan(folder / "plan.lp", 3400)
    run(program, "convert", folder / "plan.lp", folder / "plan.mps")
    run(program, "generate", "twonorm", "-n", "20000", "-d", "50", "-o", folder / "data.csv")
    for name in "svm.lp", "svm.mps":
        flags = "-f", "milpsvm-rl", "--big-m", "100", "--time-limit", "1"
        run(program, "export", folder / "data.csv", *flags, "-o", folder / name)
        (folder / f"{name}.svmip.json").unlink()
    for name in "plan.lp", "plan.mps", "svm.lp", "svm.mps":
        ours, found = timed(lambda name=name: run(program, "audit", folder / name))
        theirs, _ = timed(lambda name=name: highs_reads(folder / name))
        times = f"{ours:.2f} s | {theirs:.2f} s | {ours / theirs:.2f}"
        yield f"| {name} | {found['nonzeros']:,} | {times} |"


def diff_table(program: str, folder: Path) -> Rows:
    yield "| MPS file | `diff` | For each MB |"
    yield "|---|---|---|"
    data, first, second = folder / "data.csv", folder / "a.mps", folder / "b.lp"
    for examples in (5_000, 10_000, 20_000, 40_000):
        run(program, "generate", "twonorm", "-n", str(examples), "-d", "50", "-o", data)
        run(program, "export", data, "-f", "lpsvm", "-o", first)
        run(program, "convert", first, second)
        head, rows, tail = re.split("Subject To\n|Bounds\n", second.read_text())
        turned = "".join(reversed(re.split(r"(?m)^(?= \w+:)", rows)))
        second.write_text(f"{head}Subject To\n{turned.replace('>= 1', '>= 2', 1)}Bounds\n{tail}")
        seconds, found = timed(lambda: run(program, "diff", first, second))
        if len(found["differences"]) != 1:
            raise SystemExit("diff did not find just the one change")
        size = first.stat().st_size / 1e6
        yield f"| {size:.0f} MB | {seconds:.2f} s | {1000 * seconds / size:.0f} ms |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--docs", type=Path)
    arguments = parser.parse_args()
    for name, table in (("explain", explain_table), ("audit", audit_table), ("diff", diff_table)):
        with tempfile.TemporaryDirectory() as folder:
            lines = table(arguments.program, Path(folder))
            publish(name, "".join(f"{line}\n" for line in lines), arguments.docs)


if __name__ == "__main__":
    main()
