"""Hess and Brooks's models as they ran them: MIPLIB's five files, and their 60 with M = 10.

python paper.py FOLDER DATA [--only REGEX] [--docs docs/benchmarks.md]

It resumes from FOLDER, and needs svmip on the path, with the packages of SCIP and CPLEX.
"""

import argparse
import json
import re
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

import pyscipopt
from pages import publish

Run = Callable[..., dict | None]
# With the best objective that MIPLIB lists, and whether the model fits CPLEX's free edition.
INSTANCES = {
    "gsvm2rl3": ("easy", 0.33652753, True),
    "gsvm2rl5": ("easy", 5.42305353, True),
    "gsvm2rl9": ("open", 7438.18102117, True),
    "gsvm2rl11": ("open", 18121.63764414, False),
    "gsvm2rl12": ("open", 21.90385636, False),
}
FORMULATIONS = {"svmip1": 1, "svmip2": 1, "gsvm1-rl": 1, "gsvm2-rl": 10, "milpsvm-rl": 1}


def cell(result: dict | None) -> str:
    if result is None:
        return ""
    if result.get("status") == "optimal":
        return f"**{result['seconds']:.3g} s**"
    if result.get("objective") is None:
        return "none"
    return f"{100 * (1 - (result['bound'] or 0) / result['objective']):.1f}%"


def accepted_by_scip(model: Path, solution: Path) -> bool:
    scip = pyscipopt.Model()
    scip.hideOutput()
    scip.readProblem(str(model))
    return scip.checkSol(scip.readSolFile(str(solution)), original=True)


def miplib_rows(run: Run, folder: Path, data: Path) -> Iterator[str]:
    yield "| Instance | Listed as | Best known | Objective | svmip | Accepted | SCIP | CPLEX |"
    yield "|---|---|--:|--:|--:|---|--:|--:|"
    for name, (listed, best, fits) in INSTANCES.items():
        model, solution = data / f"miplib/{name}.mps.gz", folder / f"{name}.sol"
        ours = run(f"{name} svmip", "solve", model, "--time-limit", 600, "-o", solution)
        peers = [
            run(f"{name} {peer}", "solve", model, "--time-limit", 60, "--solver", peer)
            if allowed
            else None
            for peer, allowed in (("scip", True), ("cplex", fits))
        ]
        if ours:
            accepted = "yes" if accepted_by_scip(model, solution) else "no"
            yield (
                f"| {name} | {listed} | {best:.8g} | {ours['objective']:.8g} | {cell(ours)} "
                f"| {accepted} | {' | '.join(map(cell, peers))} |"
            )


def sixty_rows(run: Run, _folder: Path, data: Path) -> Iterator[str]:
    yield f"| Set | {' | '.join(f'`{name}`' for name in FORMULATIONS)} |"
    yield "|---|" + "--:|" * len(FORMULATIONS)
    proved = 0
    for name in (f"n{n}d{d}B0" for d in (2, 5, 10) for n in (60, 100, 200, 500)):
        flags = ["--class-weight", "balanced", "--big-m", 10, "--scale", "none", "--time-limit", 60]
        table = data / f"benchmark/{name}.csv"
        results = [
            run(f"{name} {each}", "train", table, "-f", each, "-C", c, *flags)
            for each, c in FORMULATIONS.items()
        ]
        proved += sum(cell(result).startswith("**") for result in results)
        yield f"| {name} | {' | '.join(map(cell, results))} |"
    yield f"| Proved | {proved} of 60 |" + " |" * (len(FORMULATIONS) - 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", default="")
    parser.add_argument("--docs", type=Path)
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)

    def run(name: str, *words: object) -> dict | None:
        path = arguments.folder / f"{name.replace(' ', '-')}.json"
        if not path.exists() and re.search(arguments.only, name):
            command = ["svmip", *map(str, words), "--threads", "2", "--json"]
            path.write_text(subprocess.run(command, capture_output=True, text=True).stdout)
            print(name, cell(json.loads(path.read_text())), flush=True)
        return json.loads(path.read_text()) if path.exists() else None

    for name, rows in (("miplib", miplib_rows), ("sixty", sixty_rows)):
        lines = rows(run, arguments.folder, arguments.data)
        publish(name, "".join(f"{line}\n" for line in lines), arguments.docs)


if __name__ == "__main__":
    main()
