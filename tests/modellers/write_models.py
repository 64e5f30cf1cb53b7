"""Writes small models with Pyomo and PuLP into a folder, as MPS and LP files.

Each file's name starts with its model's, whose optimum the C++ suite knows.
"""

import sys
from pathlib import Path

import pulp
import pyomo.environ as pyo

BREAKS = [0, 2, 5, 9]
COSTS = [0, 7, 9, 10]


def pyomo_sos1() -> pyo.ConcreteModel:
    model = pyo.ConcreteModel()
    model.x = pyo.Var([1, 2, 3], bounds=(0, 4))
    model.gain = pyo.Objective(expr=sum(k * model.x[k] for k in model.x), sense=pyo.maximize)
    model.room = pyo.Constraint(expr=model.x[1] + model.x[2] + 4 * model.x[3] <= 9)
    model.one = pyo.SOSConstraint(var=model.x, sos=1)
    return model


def pyomo_piecewise() -> pyo.ConcreteModel:
    model = pyo.ConcreteModel()
    model.x = pyo.Var(bounds=(0, 9))
    model.y = pyo.Var()
    model.curve = pyo.Piecewise(
        model.y, model.x, pw_pts=BREAKS, f_rule=COSTS, pw_constr_type="EQ", pw_repn="SOS2"
    )
    model.need = pyo.Constraint(expr=model.x >= 3.5)
    model.cost = pyo.Objective(expr=model.y + 1)
    return model


def pyomo_disc() -> pyo.ConcreteModel:
    model = pyo.ConcreteModel()
    model.x = pyo.Var(bounds=(-5, 5))
    model.y = pyo.Var(bounds=(-5, 5))
    model.disc = pyo.Constraint(expr=model.x**2 + model.x * model.y + model.y**2 <= 3)
    model.cost = pyo.Objective(expr=model.x + model.y)
    return model


def pulp_sos1() -> pulp.LpProblem:
    model = pulp.LpProblem("sos1", pulp.LpMaximize)
    x = {k: pulp.LpVariable(f"x{k}", 0, 4) for k in (1, 2, 3)}
    model += pulp.lpSum(k * x[k] for k in x)
    model += x[1] + x[2] + 4 * x[3] <= 9, "room"
    model.sos1["one"] = {x[k]: k for k in x}
    return model


def pulp_piecewise() -> pulp.LpProblem:
    model = pulp.LpProblem("piecewise")
    shares = [pulp.LpVariable(f"share{k}", 0) for k in range(len(BREAKS))]
    model += pulp.lpDot(COSTS, shares) + pulp.LpVariable("one", 1, 1)
    model += pulp.lpSum(shares) == 1, "whole"
    model += pulp.lpDot(BREAKS, shares) >= 3.5, "need"
    model.sos2["curve"] = dict(zip(shares, BREAKS, strict=True))
    return model


def main(folder: Path) -> None:
    for name, build in (("sos1", pyomo_sos1), ("piecewise", pyomo_piecewise), ("disc", pyomo_disc)):
        for suffix in ("lp", "mps"):
            for labels in (False, True):
                path = folder / f"{name}-pyomo-{labels:d}.{suffix}"
                build().write(str(path), io_options={"symbolic_solver_labels": labels})
    # PuLP leaves its sets out of an MPS file.
    pulp_sos1().writeLP(folder / "sos1-pulp.lp")
    pulp_piecewise().writeLP(folder / "piecewise-pulp.lp")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
