"""Plants mistakes in models from three modelling tools, and sees whether svmip names their family.

python reviews.py [SEED [PLANT.py]]

It needs svmip on the path, PuLP and gurobipy, and Pyomo for PLANT.py, which is a third model.
"""

import json
import runpy
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random

import gurobipy
import pulp

KINDS = [
    "M far too large",
    "M too small",
    "M so small that nothing is feasible",
    "units 1,000 times too large",
    "units 1,000 times too small",
    "a missing bound",
    "a sign in one row",
    "a binary left continuous",
    "a family given twice",
    "a bad right-hand side",
    "a bad coefficient",
    "the last period missing",
]
LARGE, SMALL, TINY, BIG_UNIT, SMALL_UNIT, BOUND, SIGN, LOOSE, TWICE, SIDE, ENTRY, LAST = KINDS
LEAST_NAMED = 10


def factor(mistake: str | None) -> float:
    return {BIG_UNIT: 1000, SMALL_UNIT: 0.001}.get(mistake, 1)


def power_plan(path: Path, mistake: str | None, random: Random) -> None:
    """In PuLP, with words and underscores for indices."""
    units = ["coal", "lignite", "gas", "oil", "waste", "peat", "wood", "diesel"]
    hours = range(1, 25)
    size = {u: random.randint(150, 400) for u in units}
    smoke = {u: round(random.uniform(0.3, 1.1), 2) for u in units}
    load = {h: random.randint(600, 1000) for h in hours}
    smoke["oil"] *= 100 if mistake == ENTRY else 1
    load[9] *= 1000 if mistake == SIDE else 1
    plan = pulp.LpProblem("power")
    column = getattr(plan, "add_variable", pulp.LpVariable)
    kind = "Continuous" if mistake == LOOSE else "Integer"
    on = {(u, h): column(f"on_{u}_{h}", 0, 1, kind) for u in units for h in hours}
    output = {(u, h): column(f"output_{u}_{h}", 0) for u in units for h in hours}
    bought = {h: column(f"bought_{h}", None if mistake == BOUND else 0, 50) for h in hours}
    spare = {h: column(f"spare_{h}", None if mistake == BOUND else 0, 80) for h in hours}
    price = {u: random.randint(20, 70) for u in units}
    plan += (
        pulp.lpSum(price[u] * output[u, h] + 900 * on[u, h] for u, h in on)
        + 120 * pulp.lpSum(bought.values())
        + pulp.lpSum(spare.values())
    )
    for h in hours:
        made = pulp.lpSum(output[u, h] for u in units)
        supply = made + (-1 if (mistake, h) == (SIGN, 7) else 1) * bought[h] - spare[h]
        if (mistake, h) != (LAST, hours[-1]):
            plan += supply == load[h], f"meet_load_{h}"
        if mistake == TWICE:
            plan += supply == load[h], f"balance_{h}"
        emitted = pulp.lpSum(factor(mistake) * smoke[u] * output[u, h] for u in units)
        plan += emitted <= 1100, f"max_smoke_{h}"
        for u in units:
            m = {LARGE: 1e7, SMALL: 140, TINY: 65}.get(mistake, size[u])
            plan += output[u, h] <= m * on[u, h], f"max_output_{u}_{h}"
            plan += output[u, h] >= 40 * on[u, h], f"min_output_{u}_{h}"
            if h > 1:
                plan += output[u, h] - output[u, h - 1] <= 120, f"ramp_up_{u}_{h}"
    plan.writeMPS(path)


def depot_plan(path: Path, mistake: str | None, random: Random) -> None:
    """In gurobipy, with brackets."""
    depots, shops, weeks = [f"D{k}" for k in range(6)], range(15), range(8)
    need = {(s, w): random.randint(200, 900) for s in shops for w in weeks}
    minutes = {s: round(random.uniform(0.5, 2), 2) for s in shops}
    minutes[4] *= 60 if mistake == ENTRY else 1
    need[3, 2] *= 1000 if mistake == SIDE else 1
    model = gurobipy.Model()
    rented = model.addVars(depots, weeks, ub=1, obj=4000, vtype="BC"[mistake == LOOSE], name="Rent")
    costs = [random.uniform(1, 5) for _ in range(len(depots) * len(shops) * len(weeks))]
    flow = model.addVars(depots, shops, weeks, obj=costs, name="Flow")
    hired = model.addVars(depots, weeks, ub=600, obj=2, name="ExtraStaff")
    resold = model.addVars(weeks, ub=1e100 if mistake == BOUND else 100, obj=-9, name="Resold")
    direct = model.addVars(weeks, obj=7, name="Direct")
    model.addConstrs((resold[w] <= direct[w] for w in weeks), "Resale")
    served = weeks[:-1] if mistake == LAST else weeks
    for name in ["Serve", "Deliver"][: 1 + (mistake == TWICE)]:
        model.addConstrs((flow.sum("*", s, w) >= need[s, w] for s in shops for w in served), name)
    for d in depots:
        m = {LARGE: 1e6, SMALL: 2000, TINY: 900}.get(mistake, 100 * random.randint(30, 60))
        for w in weeks:
            model.addConstr(flow.sum(d, "*", w) <= m * rented[d, w], f"Throughput[{d},{w}]")
            work = sum(factor(mistake) * minutes[s] * flow[d, s, w] for s in shops)
            sign = -1 if (mistake, d, w) == (SIGN, "D2", 5) else 1
            model.addConstr(work <= 4800 + sign * hired[d, w], f"Picking[{d},{w}]")
    model.write(str(path))


def lot_plan(script: str) -> Callable[[Path, str | None, Random], None]:
    names = "m1e6 m_small m_small_infeasible unit_ship unit_cap_loose no_bound_unbounded sign"
    names += " no_int dup bad_demand bad_hours drop_last"
    build, own = runpy.run_path(script)["build"], dict(zip(KINDS, names.split(), strict=True))

    def write(path: Path, mistake: str | None, random: Random) -> None:
        model = build(own.get(mistake, "none"), random.randrange(1000))
        model.write(str(path), io_options={"symbolic_solver_labels": True})

    return write


def svmip(*words: object) -> dict:
    done = subprocess.run(["svmip", *map(str, words), "--json"], capture_output=True, text=True)
    return json.loads(done.stdout)


def first_three(families: list[str | None]) -> list[str | None]:
    return list(dict.fromkeys(families))[:3]


def warned_of(path: Path) -> list[str | None]:
    findings = svmip("audit", path)["findings"]
    said = dict.fromkeys((f["code"], f["family"]) for f in findings if f["severity"] != "info")
    return [family for _, family in said]


def explained(path: Path) -> list[str | None]:
    found = svmip("explain", path, "--time-limit", 2)
    if "conflict" in found:
        return first_three([each["name"] for each in found["conflict"]["families"]])
    return first_three([each["family"] for each in found.get("missing_bounds", [])])


def main() -> None:
    seed = int(sys.argv[1]) if len(sys.argv) > 1 else 1
    gurobipy.setParam("OutputFlag", 0)
    # Each with the family that holds each kind of mistake.
    plans = {
        "power.mps": (
            power_plan,
            3 * "max_output "
            + "max_smoke max_smoke bought meet_load on balance meet_load max_smoke meet_load",
        ),
        "depots.lp": (
            depot_plan,
            3 * "Throughput " + "Picking Picking Resold Picking Rent Deliver Serve Picking Serve",
        ),
    }
    for script in sys.argv[2:]:
        plans["lots.lp"] = (
            lot_plan(script),
            3 * "setup_link "
            + "truck capacity spot balance setup demand_again demand capacity demand",
        )
    passed = True
    with tempfile.TemporaryDirectory() as folder:
        for name, (write, families) in plans.items():
            path, missed = Path(folder) / name, []
            write(path, None, Random(seed))
            noise = warned_of(path)
            for mistake, family in zip(KINDS, families.split(), strict=True):
                write(path, mistake, Random(seed))
                if family not in warned_of(path)[:3] and family not in explained(path):
                    missed.append(mistake)
            named = len(KINDS) - len(missed)
            print(f"{name}: {len(noise)} warnings when clean, {named} named; missed {missed}")
            passed &= not noise and named >= LEAST_NAMED
    sys.exit(not passed)


if __name__ == "__main__":
    main()
