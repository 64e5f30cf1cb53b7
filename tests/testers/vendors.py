"""Holds svmip's reading and writing of model files against Gurobi's and CPLEX's.

usage: vendors.py SEED COUNT      (needs gurobipy, cplex, and svmip on PATH)

Each vendor builds COUNT small random models and writes them as LP and MPS. What it makes of its own
file is compared with `svmip solve`, with what it makes of `svmip convert`'s output, and with
`svmip audit --solution` on its solutions and starts. The exit status is 1 after any silent
difference or refusal, and those files are kept in ./vendor-failures.
"""

import collections
import dataclasses
import json
import math
import pathlib
import random
import re
import shutil
import subprocess
import sys
import tempfile

import cplex
import gurobipy as gp

INF = math.inf
ENV = gp.Env(
    params={
        "OutputFlag": 0,
        "Threads": 1,
        "MIPGap": 0,
        "TimeLimit": 10,
        "DualReductions": 0,
        "IntegralityFocus": 1,
    }
)
NAMES = ["x{}"] * 5 + ["x[{},a]", "x_-{}", "flow({})", "a.b{}"]
ROW_NAMES = ["r{}"] * 5 + ["in-out{}", "t={}", "r[{},b]", "same"]


@dataclasses.dataclass
class Model:
    columns: list  # lower, upper, kind, cost
    rows: list  # terms, kind, side, width
    indicators: list  # binary, value, row
    sets: list
    q: dict  # The whole symmetric Q of x'Qx / 2.
    constant: float
    sense: int
    names: list
    row_names: list
    extras: random.Random  # For what only one vendor has.


def draw(seed):
    """A model around a planted point, so that most have an optimum."""
    r = random.Random(seed)

    def number():
        size = r.choice([r.randint(1, 9), round(r.uniform(0.1, 9), 2), r.uniform(0.1, 9)])
        return size * r.choice([-1, 1])

    kinds = r.choice(["C", "CCI", "CCIB", "CCIBB", "CCIBS", "CIBSN"])
    columns, point, sense = [], [], r.choice([1, -1])
    for kind in r.choices(kinds, k=r.randint(2, 8)):
        a, b = sorted([number(), number()])
        odd = [
            (0, INF),
            (-INF, INF),
            (a, INF),
            (-INF, b),
            (0, abs(b)),
            (-abs(a), 0),
            (round(a),) * 2,
        ]
        lo, up = r.choice(odd + [(a, b + 1)] * 4)
        if kind == "B":
            lo, up = r.choice([(0, 1)] * 8 + [(0, 0), (1, 1)])
        if kind in "SN":
            lo, up = r.choice(
                [(abs(a), abs(a) + abs(b) + 1)] * 4 + [(abs(a), INF), (0, abs(b)), (2, 2)]
            )
        ends = (math.ceil(max(lo, -99)), math.floor(min(up, 99))) if kind in "IBN" else (lo, up)
        point.append(min(max(r.choice([0, r.randint(-4, 4)]), ends[0]), ends[1]))
        columns.append((lo, up, kind, r.choice([0, number(), number(), number()])))
    every = range(len(columns))

    def row(senses, least=0):
        terms = {j: number() for j in r.sample(every, r.randint(least, min(4, len(columns))))}
        at, kind = sum(v * point[j] for j, v in terms.items()), r.choice(senses)
        return terms, kind, at + {"L": 1, "E": 0}.get(kind, -1) * abs(number()), abs(number()) + 9

    rows = [row("LLGGER") for _ in range(r.randint(0, 6))]
    for j, (lo, up, _, _) in enumerate(columns):
        if up - lo == INF and r.random() < 0.85:
            side = ({j: 1}, "L", 20, 0) if up == INF else ({j: 1}, "G", -20, 0)
            rows.append(r.choice([({j: 1}, "R", -20, 40), side]))
    binaries = [j for j in every if columns[j][2] == "B"]
    indicators = [(j, r.randint(0, 1), row("LGE", 1)) for j in binaries if r.random() < 0.5]
    sizes = [r.randint(1, min(4, len(columns))) for _ in range(r.choice([0, 0, 0, 1, 2]))]
    sets = [(r.randint(1, 2), r.sample(every, k), r.sample(range(-3, 9), k)) for k in sizes]
    q = collections.Counter()
    for _ in range(r.choice([0, 0, 0, 1, 3])):
        square = {j: r.choice([-2, -1, 0.5, 1, 3]) for j in r.sample(every, r.randint(1, 2))}
        for i in square:
            q.update({(i, j): sense * square[i] * square[j] for j in square})
    name, row_name = r.choice(NAMES), r.choice(ROW_NAMES)
    return Model(
        columns,
        rows,
        indicators,
        sets,
        {k: v for k, v in q.items() if v},
        r.choice([0, 0, number()]),
        sense,
        [name.format(j) for j in every],
        [row_name.format(i) for i in range(len(rows))],
        r,
    )


def add_general(m, x, model):
    r = model.extras
    bounded = [x[j] for j, c in enumerate(model.columns) if c[1] - c[0] < INF]
    binaries = [x[j] for j, c in enumerate(model.columns) if c[2] == "B"]
    kind = r.choice(["max", "min", "abs", "and", "or", "norm", "pwl", "cost"] + ["none"] * 12)
    pool = binaries if kind in ("and", "or") else bounded
    if kind == "none" or not pool:
        return
    some = r.sample(pool, r.randint(1, min(3, len(pool))))
    xs = sorted(r.sample(range(-6, 7), r.randint(2, 4)))
    if len(xs) == 4 and kind == "pwl" and r.random() < 0.5:
        xs[2] = xs[1]  # A jump.
    ys = [r.randint(-5, 5) for _ in xs]
    if kind == "cost":
        m.setPWLObj(some[0], xs, ys)
        return
    top = m.addVar(-30, r.choice([3, 30]), r.choice([-2, 1]), name="top")
    {
        "max": lambda: m.addGenConstrMax(top, some, r.choice([None, 1.5])),
        "min": lambda: m.addGenConstrMin(top, some, r.choice([None, -1.5])),
        "abs": lambda: m.addGenConstrAbs(top, some[0]),
        "and": lambda: m.addGenConstrAnd(top, some),
        "or": lambda: m.addGenConstrOr(top, some),
        "norm": lambda: m.addGenConstrNorm(top, some, r.choice([1, INF])),
        "pwl": lambda: m.addGenConstrPWL(some[0], top, xs, ys),
    }[kind]()


def gurobi_write(model, path):
    with gp.Model("m", ENV) as m:
        x = [
            m.addVar(c[0], c[1], 0, c[2], name)
            for c, name in zip(model.columns, model.names, strict=True)
        ]
        relation = {"L": "<", "G": ">", "E": "="}

        def total(terms):
            return gp.LinExpr([(v, x[j]) for j, v in terms.items()])

        for (terms, kind, side, width), name in zip(model.rows, model.row_names, strict=True):
            if kind == "R":
                m.addRange(total(terms), side, side + width, name if name != "same" else "")
            else:
                m.addLConstr(total(terms), relation[kind], side, name).Lazy = model.extras.choice(
                    [0] * 12 + [1, 2, 3]
                )
        if model.extras.random() < 0.1:
            m.addLConstr(0 * x[0], "<", 1, "cut").Lazy = -1
        for j, on, (terms, kind, side, _) in model.indicators:
            m.addGenConstrIndicator(x[j], on, total(terms), relation[kind], side, f"i{j}")
        for kind, members, weights in model.sets:
            m.addSOS(kind, [x[j] for j in members], weights)
        squares = sum(v / 2 * x[i] * x[j] for (i, j), v in model.q.items())
        m.setObjective(
            total({j: c[3] for j, c in enumerate(model.columns)}) + model.constant + squares,
            model.sense,
        )
        add_general(m, x, model)
        m.write(path)


def gurobi_solve(path, saves=False, point=None):
    """The optimum or the verdict, and the roles of the rows."""
    with gp.read(path, ENV) as m:
        for x in m.getVars() if point else ():
            m.addConstr(x == point[x.VarName])
        m.optimize()
        for suffix in [".sol", ".json"] + [".mst"] * m.IsMIP if saves and m.Status == 2 else ():
            m.write(path + suffix)
        verdict = {3: "infeasible", 5: "unbounded"}.get(m.Status, "undecided")
        return m.ObjVal if m.Status == 2 else verdict, sorted(
            row.Lazy for row in m.getConstrs() if row.Lazy
        )


def quiet_cplex():
    m = cplex.Cplex()
    for silence in m.set_log_stream, m.set_results_stream, m.set_warning_stream, m.set_error_stream:
        silence(None)
    m.parameters.threads.set(1)
    m.parameters.timelimit.set(10)
    m.parameters.mip.tolerances.mipgap.set(0)
    return m


def cplex_write(model, path):
    r = model.extras
    with quiet_cplex() as m:
        lo, up, kinds, costs = zip(*model.columns, strict=True)
        names = r.choice([model.names] * 9 + [[f"long name {j}" for j in range(len(lo))]])
        discrete = set(kinds) != {"C"}
        m.variables.add(
            costs,
            [max(v, -1e20) for v in lo],
            [min(v, 1e20) for v in up],
            "".join(kinds) * discrete,
            names,
        )

        def pair(terms):
            return [list(terms), list(terms.values())]

        for i, (terms, kind, side, width) in enumerate(model.rows):
            name = f"r{i}" if model.row_names[i] == "same" else model.row_names[i]
            if discrete and terms and kind != "R" and r.random() < 0.15:
                m.linear_constraints.advanced.add_lazy_constraints(
                    [pair(terms)], kind, [side], [name]
                )
            else:
                m.linear_constraints.add(
                    [pair(terms)], kind, [side], [width * (kind == "R")], [name]
                )
        if "B" in kinds and r.random() < 0.2:
            m.linear_constraints.advanced.add_user_cuts(
                [pair({kinds.index("B"): 1})], "L", [2], ["cut"]
            )
        ways = m.indicator_constraints.type_
        for j, on, (terms, kind, side, _) in model.indicators:
            way = r.choice([ways.if_] * 4 + [ways.iff, ways.onlyif])
            m.indicator_constraints.add(pair(terms), kind, side, j, 1 - on, f"i{j}", way)
        for k, (kind, members, weights) in enumerate(model.sets):
            m.SOS.add(str(kind), [members, weights], f"set{k}")
        if model.q:
            m.objective.set_quadratic_coefficients(
                [(i, j, v) for (i, j), v in model.q.items() if i <= j]
            )
        m.objective.set_sense(model.sense)
        m.objective.set_offset(model.constant)
        m.write(path)


def cplex_solve(path, saves=False, point=None):
    with quiet_cplex() as m:
        m.read(path)
        special = m.linear_constraints.advanced
        roles = [special.get_num_lazy_constraints(), special.get_num_user_cuts()]
        if roles[0] > 0:  # CPLEX can return a point that breaks a lazy row, so they become plain.
            plain = pathlib.Path(path).with_stem("plain")
            headings = r"(?m)^(Lazy Constraints|User Cuts|LAZYCONS|USERCUTS)\n"
            plain.write_text(re.sub(headings, "", pathlib.Path(path).read_text()))
            m.read(str(plain))
        for j, name in enumerate(m.variables.get_names() if point else ()):
            m.linear_constraints.add([[[j], [1]]], "E", [point[name]])
        m.solve()
        status = m.solution.get_status()
        if status not in (1, 101, 102):
            verdicts = {3: "infeasible", 103: "infeasible", 2: "unbounded", 118: "unbounded"}
            return verdicts.get(status, "undecided"), roles
        if saves:
            m.solution.write(path + ".sol")
            if status > 100 and m.MIP_starts.get_num() > 0:
                m.MIP_starts.write(path + ".mst", 0, 0)
        return m.solution.get_objective_value(), roles


def attempt(call, *arguments):
    try:
        return call(*arguments)
    except (gp.GurobiError, cplex.exceptions.CplexError) as error:
        return f"refused: {str(error).strip()}", None


def svmip(*words):
    out = subprocess.run(["svmip", *words, "--json"], capture_output=True, text=True, timeout=60)
    return (
        json.loads(out.stdout)
        if out.stdout
        else {"error": f"exit {out.returncode}: {out.stderr[-200:]}"}
    )


def is_better(path, solve, got, wanted):
    """Whether the vendor accepts svmip's point, and so has missed the optimum itself."""
    lines = pathlib.Path(path + ".ours").read_text().splitlines()[2:]
    point = {name: float(value) for name, _, value in (line.rpartition(" ") for line in lines)}
    maximises = re.search(r"(?m)^(Maximize|OBJSENSE\s+MAX)", pathlib.Path(path).read_text())
    beats = wanted == "infeasible" or wanted != "unbounded" and (got > wanted) == bool(maximises)
    return beats and kind_of(attempt(solve, path, False, point)[0], got) == "agree"


def comparisons(path, solve, flags):
    """Yields a check, its file, what came and what the vendor makes of its own file."""
    wanted, roles = attempt(solve, path, True)
    if str(wanted).startswith(("refused", "undecided")):
        return
    out = svmip("solve", path, "--time-limit", "5", "-o", path + ".ours")
    status = out.get("status") or f"refused: {out['error']}"
    known = {"optimal": out.get("objective"), "feasible": "undecided", "no_solution": "undecided"}
    got = known.get(status, status)
    if (
        status == "optimal"
        and kind_of(got, wanted) == "differ"
        and is_better(path, solve, got, wanted)
    ):
        yield "solve", path, "better", wanted
        return
    yield "solve", path, got, wanted
    for copy in path + ".out.lp", path + ".out.mps":
        out = svmip("convert", path, copy, *flags)
        got, kept = (f"refused: {out['error']}", None) if "error" in out else attempt(solve, copy)
        yield "convert", copy, got if kept in (None, roles) else f"the roles {kept}", wanted
    for solution in filter(
        pathlib.Path.exists, (pathlib.Path(path + s) for s in (".sol", ".json", ".mst"))
    ):
        out = svmip("audit", path, "--solution", str(solution))
        errors = [
            f"{f['code']}: {f['message']}"
            for f in out.get("findings", [])
            if f["severity"] == "error"
        ]
        error = out.get("error") or next(iter(errors), None)
        yield "audit", str(solution), f"refused: {error}" if error else "ok", "ok"


def kind_of(got, wanted):
    numbers = not isinstance(got, str) and not isinstance(wanted, str)
    if math.isclose(got, wanted, rel_tol=2e-4, abs_tol=1e-4) if numbers else got == wanted:
        return "agree"
    if got == "better":
        return got

    return (
        "refused"
        if str(got).startswith("refused")
        else "undecided"
        if got == "undecided"
        else "differ"
    )


def main(first, count):
    counts = collections.Counter()
    vendors = ("gurobi", gurobi_write, gurobi_solve), ("cplex", cplex_write, cplex_solve)
    for seed in range(first, first + count):
        for vendor, write, solve in vendors:
            flags = ["--target", vendor] * (seed % 2)
            with tempfile.TemporaryDirectory() as folder:
                for form in "lp", "mps":
                    path = f"{folder}/{vendor}{seed}.{form}"
                    if attempt(write, draw(seed), path):
                        continue
                    for check, file, got, wanted in comparisons(path, solve, flags):
                        kind = kind_of(got, wanted)
                        counts[check, kind] += 1
                        if kind != "agree":
                            print(
                                kind,
                                check,
                                pathlib.Path(file).name,
                                "gives",
                                got,
                                "for",
                                wanted,
                                flush=True,
                            )
                            shutil.copytree(folder, "vendor-failures", dirs_exist_ok=True)
    print(", ".join(f"{check} {kind} {n}" for (check, kind), n in sorted(counts.items())))
    return int(not counts or any(kind in ("differ", "refused") for _, kind in counts))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])) if len(sys.argv) == 3 else __doc__)
