"""Hess and Brooks's models as they ran them: MIPLIB's five files, and their 60 with M = 10.

program.py says how to run it.
"""

from collections.abc import Iterator
from pathlib import Path

import pyscipopt
from program import Bench, cell, proved

# With the best objective that MIPLIB lists, and whether the model fits CPLEX's free edition.
INSTANCES = {
    "gsvm2rl3": ("easy", 0.33652753, True),
    "gsvm2rl5": ("easy", 5.42305353, True),
    "gsvm2rl9": ("open", 7438.18102117, True),
    "gsvm2rl11": ("open", 18121.63764414, False),
    "gsvm2rl12": ("open", 21.90385636, False),
}
FORMULATIONS = {"svmip1": 1, "svmip2": 1, "gsvm1-rl": 1, "gsvm2-rl": 10, "milpsvm-rl": 1}


def accepted_by_scip(model: Path, solution: Path) -> bool:
    scip = pyscipopt.Model()
    scip.hideOutput()
    scip.readProblem(str(model))
    return scip.checkSol(scip.readSolFile(str(solution)), original=True)


def miplib_rows(bench: Bench) -> Iterator[str]:
    yield "| Instance | Listed as | Best known | Objective | svmip | Accepted | SCIP | CPLEX |"
    yield "|---|---|--:|--:|--:|---|--:|--:|"
    for name, (listed, best, fits) in INSTANCES.items():
        model, solution = bench.data / f"miplib/{name}.mps.gz", bench.folder / f"{name}.sol"
        ours = bench.run(f"{name} svmip", "solve", model, "--time-limit", 600, "-o", solution)
        peers = [
            bench.run(
                f"{name} {peer}", "solve", model, "--time-limit", bench.seconds, "--solver", peer
            )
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


def sixty_rows(bench: Bench) -> Iterator[str]:
    yield f"| Set | {' | '.join(f'`{name}`' for name in FORMULATIONS)} |"
    yield "|---|" + "--:|" * len(FORMULATIONS)
    count = 0
    for name in (f"n{n}d{d}B0" for d in (2, 5, 10) for n in (60, 100, 200, 500)):
        flags = [
            "--class-weight",
            "balanced",
            "--big-m",
            10,
            "--scale",
            "none",
            "--time-limit",
            bench.seconds,
        ]
        table = bench.data / f"benchmark/{name}.csv"
        results = [
            bench.run(f"{name} {each}", "train", table, "-f", each, "-C", c, *flags)
            for each, c in FORMULATIONS.items()
        ]
        count += sum(map(proved, results))
        yield f"| {name} | {' | '.join(map(cell, results))} |"
    yield f"| Proved | {count} of 60 |" + " |" * (len(FORMULATIONS) - 1)


if __name__ == "__main__":
    bench = Bench()
    bench.publish("miplib", miplib_rows)
    bench.publish("sixty", sixty_rows)
