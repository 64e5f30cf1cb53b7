"""Runs `svmip solve` beside the cbc program on other people's models, and resumes from FOLDER.

python models.py SVMIP FOLDER SHARED [--threads 1] [--seed 2] [--docs docs/benchmarks.md]
"""

import argparse
import json
import math
import re
import subprocess
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import geometric_mean

from families import generated
from pages import publish

SECONDS = 10
SHIFT = 1
SAMPLES = Path("/usr/share/coin/Data/Sample")
COIN = "atm_5_10_1 exmip1 lseu nw460 p0033 p0201 p0548 retail3 wedding_16"


@dataclass
class Run:
    objective: float = math.inf
    proved: bool = False
    seconds: float = SECONDS


def output_of(*command: object) -> tuple[str, float]:
    start = time.perf_counter()
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    return done.stdout, time.perf_counter() - start


def run_svmip(svmip: Path, model: Path, threads: int) -> Run:
    limits = "--time-limit", SECONDS, "--threads", threads
    text, seconds = output_of(svmip, "solve", model, "--no-recognise", *limits, "--json")
    result = json.loads(text)
    objective = math.inf if result.get("objective") is None else result["objective"]
    return Run(objective, result.get("status") == "optimal", seconds)


def run_cbc(svmip: Path, model: Path, threads: int, solution: Path) -> Run:
    """An answer counts only if it passes svmip's check."""
    solution.unlink(missing_ok=True)
    limits = ["-timeMode", "elapsed", "-seconds", SECONDS] + ["-threads", threads] * (threads > 1)
    _, seconds = output_of("cbc", model, *limits, "-solve", "-solution", solution)
    verdict = solution.read_text().partition("\n")[0] if solution.exists() else ""
    audit = json.loads(output_of(svmip, "audit", model, "--solution", solution, "--json")[0])
    failed = any(
        each["severity"] == "error" and each["code"].startswith("solution")
        for each in audit.get("findings", [])
    )
    if failed or "error" in audit or re.search("no integer|nfeasible", verdict):
        return Run(seconds=seconds)
    return Run(float(verdict.split()[-1]), verdict.startswith("Optimal"), seconds)


def models_in(folder: Path, shared: Path, seed: int) -> dict[str, Path]:
    models = {name: SAMPLES / f"{name}.mps" for name in COIN.split()}
    public = [*shared.glob("data/miplib/*.mps.gz"), *shared.glob("cases/models/no-solution-*")]
    models |= {path.name.split(".")[0]: path for path in sorted(public)}
    for name, text in generated(seed).items():
        models[name] = folder / f"{name}.lp"
        models[name].write_text(text)
    return models


def is_worse(run: Run, other: Run, share: float) -> bool:
    return run.objective > other.objective + share * abs(other.objective) + 1e-6


def table_of(pairs: list[tuple[Run, Run]]) -> str:
    lines = [
        "| | Models | With a solution | Proved | Over 5% worse than the other | Mean time (s) |",
        "|---|---|---|---|---|---|",
    ]
    for name, runs in ("svmip", pairs), ("`cbc`", [pair[::-1] for pair in pairs]):
        proofs = [run.proved and not is_worse(run, other, 2e-4) for run, other in runs]
        times = [run.seconds if p else SECONDS for (run, _), p in zip(runs, proofs, strict=True)]
        mean = geometric_mean(seconds + SHIFT for seconds in times) - SHIFT
        solved = sum(run.objective < math.inf for run, _ in runs)
        worse = sum(is_worse(run, other, 0.05) for run, other in runs)
        lines.append(f"| {name} | {len(runs)} | {solved} | {sum(proofs)} | {worse} | {mean:.2f} |")
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "svmip", "folder", "shared":
        parser.add_argument(name, type=Path)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--only", default="", help="a regular expression on the models' names")
    parser.add_argument("--docs", type=Path)
    args = parser.parse_args()
    folder = args.folder / f"seed-{args.seed}-threads-{args.threads}"
    folder.mkdir(parents=True, exist_ok=True)
    pairs = []
    for name, model in models_in(folder, args.shared, args.seed).items():
        if not re.search(args.only, name):
            continue
        ours, theirs = folder / f"{name}.svmip.json", folder / f"{name}.cbc.json"
        if not ours.exists():
            ours.write_text(json.dumps(asdict(run_svmip(args.svmip, model, args.threads))))
        if not theirs.exists():
            run = run_cbc(args.svmip, model, args.threads, folder / f"{name}.sol")
            theirs.write_text(json.dumps(asdict(run)))
        pair = Run(**json.loads(ours.read_text())), Run(**json.loads(theirs.read_text()))
        pairs.append(pair)
        cells = (f"{r.objective:14.8g} {'proved' * r.proved:6} {r.seconds:5.2f} s" for r in pair)
        print(f"{name:26}", *cells, flush=True)
    publish(f"cbc on {args.threads}", table_of(pairs), args.docs)


if __name__ == "__main__":
    main()
