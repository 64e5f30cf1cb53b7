"""Holds `audit --target` against what each real solver makes of model files.

python targets.py FOLDER...

The Python must have gurobipy and cplex, and svmip, scip, highs, cbc and glpsol must be on the path.
A solver that refuses a file, or finds another optimum than svmip, must have an error in the audit.
One of which the audit says that it rejects the file must not solve it.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import cplex
import gurobipy

LARGEST_FILE = 10_000


def output_of(*command: object) -> str:
    words = [str(word) for word in command]
    with tempfile.TemporaryDirectory() as folder:  # HiGHS leaves its log there.
        try:
            done = subprocess.run(words, cwd=folder, capture_output=True, timeout=10)
        except subprocess.TimeoutExpired:
            return ""
    return done.stdout.decode(errors="replace")


def number_in(text: str, pattern: str) -> float | None:
    found = re.search(pattern, text, re.DOTALL)
    return float(found[1]) if found else None


def by_scip(path: Path) -> float | None:
    return number_in(
        output_of("scip", "-f", path), r"optimal solution found.*?Primal Bound +: (\S+)"
    )


def by_highs(path: Path) -> float | None:
    pattern = r"tatus +:? *Optimal.*?(?:Objective value +:|Primal bound) +(\S+)"
    return number_in(output_of("highs", path), pattern)


def by_cbc(path: Path) -> float | None:
    with tempfile.NamedTemporaryFile("r", errors="replace") as solution:
        log = output_of("cbc", path, "-preprocess", "off", "-solve", "-solution", solution.name)
        value = number_in(solution.read(), r"^Optimal - objective value (\S+)")
    # For a QP, the file has only the linear part.
    logged = number_in(log, r"\nOptimal objective (\S+)")
    return logged if value is not None and logged is not None and path.suffix == ".mps" else value


def by_glpk(path: Path) -> float | None:
    form = "--lp" if path.suffix == ".lp" else "--freemps"
    log = output_of("glpsol", form, path, "-w", "/dev/stdout")
    return number_in(log, r"\ns \w+ \d+ \d+ (?:f f|o) (\S+)")


def by_gurobi(path: Path) -> float | None:
    try:
        with gurobipy.Env(params={"OutputFlag": 0}) as env, gurobipy.read(str(path), env) as model:
            model.optimize()
            return model.ObjVal if model.Status == gurobipy.GRB.OPTIMAL else None
    except gurobipy.GurobiError:
        return None


def by_cplex(path: Path) -> float | None:
    model = cplex.Cplex()
    for stream in "log", "error", "warning", "results":
        getattr(model, f"set_{stream}_stream")(None)
    try:
        model.read(str(path))
        model.solve()
        return (
            model.solution.get_objective_value()
            if model.solution.get_status() in (1, 101, 102)
            else None
        )
    except cplex.exceptions.CplexError:
        return None


SOLVERS: dict[str, Callable[[Path], float | None]] = {
    "scip": by_scip,
    "highs": by_highs,
    "cbc": by_cbc,
    "glpk": by_glpk,
    "gurobi": by_gurobi,
    "cplex": by_cplex,
}


def faults_in(path: Path, optimum: float) -> Iterator[str]:
    for name, solve in SOLVERS.items():
        theirs = solve(path)
        agrees = theirs is not None and abs(theirs - optimum) <= 1e-3 * (1 + abs(optimum))
        audit = json.loads(output_of("svmip", "audit", path, "--target", name, "--json"))
        errors = [each["message"] for each in audit["findings"] if each["severity"] == "error"]
        if not agrees and not errors:
            yield f"{name} gives {theirs} for {optimum}, and the audit has no error"
        if agrees:
            yield from (f"it solves the file, though: {e}" for e in errors if " rejects " in e)


def main() -> None:
    files = sorted(path for folder in sys.argv[1:] for path in Path(folder).resolve().rglob("*"))
    checked = failures = 0
    for path in files:
        if path.suffix not in (".lp", ".mps") or path.stat().st_size > LARGEST_FILE:
            continue
        ours = json.loads(output_of("svmip", "solve", path, "--time-limit", 2, "--json"))
        if ours.get("status") != "optimal":
            continue
        checked += 1
        for fault in faults_in(path, ours["objective"]):
            failures += 1
            print(f"{path}: {fault}")
    print(f"{checked} files with an optimum, {len(SOLVERS)} solvers, {failures} failures")
    sys.exit(failures > 0 or checked == 0)


if __name__ == "__main__":
    main()
