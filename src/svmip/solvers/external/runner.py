"""Runs a solver's Python package on a model file, for svmip.

usage: svmip-runner.py gurobi|cplex|scip|highs MODEL SOLUTION START|- [NAME=VALUE]...

The log goes to stdout, and the result to SOLUTION as JSON. Ctrl-C ends with the best point so far.
"""

from __future__ import annotations

import sys

del sys.path[0]  # A file beside this one is no solver.

import json
import math
import os
import signal
import time
from collections.abc import Callable
from typing import Any

Record = dict[str, Any]
Parameters = list[tuple[str, str]]


def set_all(parameters: Parameters, set_one: Callable[[str, str], object]) -> None:
    for name, text in parameters:
        try:
            set_one(name, text)
        except Exception as error:
            sys.exit(f"svmip's runner: bad parameter {name}={text}: {error}")


def like(default: object, text: str) -> Any:
    """The text as a value of the parameter's type."""
    if isinstance(default, bool):
        return {"true": True, "1": True, "false": False, "0": False}[text.lower()]
    return type(default)(text)  # type: ignore[call-arg]


def gurobi(path: str, start: str | None, parameters: Parameters) -> Record:
    import gurobipy

    try:
        model = gurobipy.read(path)

        def set_one(name: str, text: str) -> None:
            info = model.getParamInfo(name)
            if info is None:
                raise KeyError("Gurobi has none of that name")
            model.setParam(name, like(info[2], text))

        set_all(parameters, set_one)
        if start:
            model.read(start)
        model.optimize()
    except gurobipy.GurobiError as error:
        sys.exit(f"Error {error.errno}: {error}")
    codes = gurobipy.GRB.Status
    verdicts = {2: "optimal", 3: "infeasible", 4: "infeasible_or_unbounded", 5: "unbounded"}
    record: Record = {
        "status": verdicts.get(model.Status),
        "solver_status": next(n.lower() for n in dir(codes) if getattr(codes, n) == model.Status),
        "seconds": model.Runtime,
        "nodes": model.NodeCount,
        "bound": getattr(model, "ObjBound", None) if model.IsMIP else None,
    }
    if model.SolCount > 0:
        record.update(objective=model.ObjVal, values=[(x.VarName, x.X) for x in model.getVars()])
    return record


def cplex(path: str, start: str | None, parameters: Parameters) -> Record:
    import cplex

    model = cplex.Cplex(path)

    def set_one(name: str, text: str) -> None:
        parameter = model.parameters
        for part in name.split("."):
            parameter = getattr(parameter, part)
        parameter.set(like(parameter.default(), text))

    set_all(parameters, set_one)
    if start:
        model.MIP_starts.read(start)
    began = model.get_time()
    model.solve()
    found = model.solution
    verdicts = {
        "optimal": (1, 101, 102),
        "infeasible": (3, 103),
        "unbounded": (2, 118),
        "infeasible_or_unbounded": (4, 119),
    }
    record: Record = {
        "status": next((k for k, codes in verdicts.items() if found.get_status() in codes), None),
        "solver_status": found.get_status_string(),
        "seconds": model.get_time() - began,
    }
    if "MI" in model.problem_type[model.get_problem_type()]:
        record.update(
            bound=found.MIP.get_best_objective(), nodes=found.progress.get_num_nodes_processed()
        )
    if found.is_primal_feasible():
        values = zip(model.variables.get_names(), found.get_values(), strict=True)
        record.update(objective=found.get_objective_value(), values=list(values))
    return record


def scip(path: str, start: str | None, parameters: Parameters) -> Record:
    import pyscipopt

    model = pyscipopt.Model()
    model.printVersion()
    set_all(parameters, lambda name, text: model.setParam(name, like(model.getParam(name), text)))
    model.readProblem(path)
    if start:
        model.readProblem(start)
    model.optimize()
    status = model.getStatus()
    verdicts = {"gaplimit": "optimal", "inforunbd": "infeasible_or_unbounded"}
    record: Record = {
        "status": status
        if status in ("optimal", "infeasible", "unbounded")
        else verdicts.get(status),
        "solver_status": status,
        "seconds": model.getSolvingTime(),
        "nodes": model.getNTotalNodes(),
        "bound": model.getDualbound(),
    }
    if model.getNSols() > 0:
        best = model.getBestSol()
        values = [(x.name, model.getSolVal(best, x)) for x in model.getVars()]
        record.update(objective=model.getSolObjVal(best), values=values)
    return record


def highs(path: str, start: str | None, parameters: Parameters) -> Record:
    import highspy

    model = highspy.Highs()  # type: ignore[no-untyped-call, unused-ignore]

    def require(status: object, problem: str) -> None:
        if status == highspy.HighsStatus.kError:
            raise ValueError(problem)

    set_all(parameters, lambda *pair: require(model.setOptionValue(*pair), "HiGHS refuses it"))
    require(model.readModel(path), "HiGHS cannot read the model")
    if start:
        model.readSolution(start, 0)
    model.HandleKeyboardInterrupt = True
    began = time.monotonic()
    model.solve()
    status, info = model.modelStatusToString(model.getModelStatus()).lower(), model.getInfo()
    verdicts = ("optimal", "infeasible", "unbounded", "primal infeasible or unbounded")
    record: Record = {
        "status": status.removeprefix("primal ").replace(" ", "_") if status in verdicts else None,
        "solver_status": status,
        "seconds": time.monotonic() - began,
    }
    if info.mip_node_count >= 0:
        record.update(bound=info.mip_dual_bound, nodes=info.mip_node_count)
    if info.primal_solution_status == highspy.kSolutionStatusFeasible:
        values = zip(model.getLp().col_names_, model.getSolution().col_value, strict=True)
        record.update(objective=info.objective_function_value, values=list(values))
    return record


def main(solver: str, path: str, solution: str, start: str, *pairs: str) -> None:
    solve = {"gurobi": gurobi, "cplex": cplex, "scip": scip, "highs": highs}[solver]
    record = solve(path, None if start == "-" else start, [p.partition("=")[::2] for p in pairs])
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    record["status"] = record["status"] or ("feasible" if "values" in record else "no_solution")
    for key in ("bound", "objective"):
        if not math.fabs(record.get(key) or 0) < 1e19:  # Each solver has its own infinity.
            del record[key]
    with open(solution + ".part", "w") as file:
        json.dump({"format": "svmip-run", "solver": solver, **record}, file)
    os.replace(solution + ".part", solution)


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    main(*sys.argv[1:])
