"""Classifiers as other people write them, and the same with one change, against SCIP.

python classifiers.py SEED MODELS

It needs svmip on the path, and PySCIPOpt. A failing model is kept in the current folder.
"""

import json
import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from math import inf, isclose
from pathlib import Path

import pyscipopt

Terms = dict[str, float]
PENALTIES = ["rows", "halves", "equation", "largest", "squares", "none", "gsvm1", "alpha"]


@dataclass
class Row:
    terms: Terms
    sense: str
    side: float
    switch: tuple[str, int] | None = None


@dataclass
class Model:
    bounds: dict[str, tuple[float, float]] = field(default_factory=dict)
    integers: list[str] = field(default_factory=list)
    costs: Terms = field(default_factory=dict)
    squares: dict[tuple[str, str], float] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)

    def column(self, lower: float = 0, upper: float = inf, cost: float = 0) -> str:
        name = f"c{len(self.bounds)}"
        self.bounds[name], self.costs[name] = (lower, upper), cost
        return name

    def binary(self, cost: float = 0) -> str:
        self.integers.append(self.column(0, 1, cost))
        return self.integers[-1]

    def add(
        self, terms: Terms, sense: str, side: float, switch: tuple[str, int] | None = None
    ) -> None:
        self.rows.append(Row(terms, sense, side, switch))

    def text(self, rng: random.Random) -> str:
        """In a random order, with each row and the objective scaled and perhaps negated."""
        names = rng.sample(list(self.bounds), len(self.bounds))
        label = {name: f"v{k}" for k, name in enumerate(names)}

        def written(terms: Terms, factor: float) -> str:
            return " ".join(f"{factor * terms[n]:+.17g} {label[n]}" for n in names if n in terms)

        unit = rng.choice([1, 1, 0.37, 250, -1, -3])
        squares = " ".join(
            f"{unit * value:+.17g} {label[a]} " + ("^2" if a == b else f"* {label[b]}")
            for (a, b), value in self.squares.items()
        )
        lines = ["Minimize" if unit > 0 else "Maximize", f" obj: {written(self.costs, unit)}"]
        lines += [f" + [ {squares} ] / 2"] * bool(squares) + ["Subject To"]
        for k, row in enumerate(rng.sample(self.rows, len(self.rows))):
            factor = rng.choice([1, 1, -1, 0.3, -7])
            sense = row.sense if factor > 0 else {">=": "<=", "<=": ">=", "=": "="}[row.sense]
            switch = f"{label[row.switch[0]]} = {row.switch[1]} -> " if row.switch else ""
            side = factor * row.side + 0.0
            lines.append(f" r{k}: {switch}{written(row.terms, factor)} {sense} {side:.17g}")
        lines.append("Bounds")
        lines += [
            f" {self.bounds[n][0]:.17g} <= {label[n]} <= {self.bounds[n][1]:+.17g}" for n in names
        ]
        return "\n".join([*lines, "Generals", " ".join(label[n] for n in self.integers), "End", ""])


def times(terms: Terms, factor: float) -> Terms:
    return {name: factor * value for name, value in terms.items()}


def weight_in(
    model: Model, penalty: str, limits: tuple[float, float], price: float, shared: str | None
) -> Terms:
    if penalty == "halves":
        return {model.column(0, limits[1], price): 1, model.column(0, -limits[0], price): -1}
    w = model.column(*limits)
    if penalty == "equation":
        model.add({w: 1, model.column(cost=price): -1, model.column(cost=price): 1}, "=", 0)
    elif penalty == "squares":
        model.squares[w, w] = price
    elif penalty != "none":
        size = shared or model.column(cost=price)
        for sign in (1, -1):
            model.add({size: 1, w: sign}, ">=", 0)
    return {w: 1}


def scores_in(
    model: Model, rng: random.Random, penalty: str, x: list, y: list, box: float
) -> list[Terms]:
    """Adds the weights, and gives each example's score in them."""
    if penalty in ("gsvm1", "alpha"):
        kernel = [
            [t * sum(p * q for p, q in zip(a, b, strict=True)) for b, t in zip(x, y, strict=True)]
            for a in x
        ]
        if penalty == "gsvm1":
            kind = rng.choice(["rows", "halves"])
            weights = [weight_in(model, kind, (-inf, inf), 1, None) for _ in x]
        else:
            alpha = [model.column(0, rng.choice([0.3, 5, 5, 5])) for _ in x]
            weights = [{name: 1} for name in alpha]
            for i, a in enumerate(alpha):
                model.squares |= {
                    (a, b): (1 if i == j else 2) * y[i] * kernel[i][j]
                    for j, b in enumerate(alpha[: i + 1])
                }
        x = kernel
    else:
        shared = model.column(cost=1) if penalty == "largest" else None
        positive = rng.random() < 0.2
        weights = [
            weight_in(model, penalty, (0 if positive else -box, box), rng.choice([1, 1, 2]), shared)
            for _ in x[0]
        ]
        if rng.random() < 0.2 and len(weights) > 1:
            uses = [model.binary() for _ in weights]
            model.add(dict.fromkeys(uses, 1), "<=", len(uses) - 1)
            for weight, use in zip(weights, uses, strict=True):
                for sign in (1, -1):
                    model.add({**times(weight, sign), use: -min(box, 20)}, "<=", 0)
    return [
        {
            name: value * entry
            for weight, entry in zip(weights, row, strict=True)
            for name, value in weight.items()
        }
        for row in x
    ]


def classifier(rng: random.Random, penalty: str) -> Model:
    model = Model()
    n, d = (
        (rng.randint(16, 17), rng.randint(1, 2))
        if penalty == "gsvm1"
        else (rng.randint(6, 11), rng.randint(1, 3))
    )
    y = [(-1) ** i for i in range(n)]
    x = [
        [
            round(rng.gauss(0.6 * t, 1) * (6 if rng.random() < 0.12 else 1), 2) or 0.5
            for _ in range(d)
        ]
        for t in y
    ]
    if rng.random() < 0.3:
        x[1] = x[2] = x[0]
    ramp = penalty == "gsvm1" or rng.random() < 0.6
    margin = 1 if ramp else rng.choice([1, 1, 0.01])
    box = rng.choice([1, 3]) if penalty == "none" or rng.random() < 0.25 else inf
    scores = scores_in(model, rng, penalty, x, y, box)
    b = model.column(*rng.choice([(-inf, inf)] * 4 + [(0, inf), (-box, box)]))
    switch = rng.choice(
        ["constant", "by row", "indicator", "complement", "turned"] + ["second row"] * (not ramp)
    )
    cap, c, big_m = rng.choice([2, 2, 1, 3]), rng.choice([0.3, 1, 10]), rng.choice([3, 4, 10, 50])
    room, by_equation = rng.choice([cap, cap, inf, cap + 1]), rng.random() < 0.25
    counted, fixed_slack = rng.random() < 0.3, rng.random() < 0.3
    limited = rng.choice(["", "", "", "by a row", "by a link"])
    count: Terms = {}
    for label, terms in zip(y, scores, strict=True):
        score, cost = {**terms, b: 1}, 1 if counted or label > 0 else 1.5
        if by_equation:
            score = {(f := model.column(-inf, inf)): 1}
            model.add({**terms, b: 1, f: -1}, "=", 0)
        row = times(score, label)
        if ramp or fixed_slack:
            row[slack := model.column(0, room if ramp else 0, c * cost)] = 1
        price = 0 if counted else c * cost * (cap if ramp else 1)
        z = model.binary(-price if switch == "turned" else price)
        count[z] = -1 if switch == "turned" else 1
        if ramp and limited == "by a row":
            model.add({slack: 1}, "<=", cap)
        elif ramp and limited == "by a link":
            model.add({slack: 1, z: count[z] * cap}, "<=", 0 if switch == "turned" else cap)
        own_m = big_m + (rng.choice([0, 1, 9]) if switch == "by row" else 0)
        if switch == "indicator":
            model.add(row, ">=", margin, (z, 0))
        elif switch == "complement":
            model.add({z: 1, (kept := model.binary()): 1}, "=", 1)
            model.add(row, ">=", margin, (kept, 1))
        elif switch == "second row":
            model.add({**row, (slack := model.column()): 1}, ">=", margin)
            model.add({slack: 1, z: -own_m}, "<=", 0)
        else:
            model.add(
                {**row, z: count[z] * own_m}, ">=", margin - (own_m if switch == "turned" else 0)
            )
    turned = n if switch == "turned" else 0
    most = rng.randint(0, n // 2) if rng.random() < 0.35 and penalty != "gsvm1" else n
    if counted:
        errors = model.column(0, max(most, 2), c * (cap if ramp else 1))
        model.integers += [errors] * rng.randint(0, 1)
        model.add({**count, errors: -1}, "=", -turned)
    elif most < n:
        model.add(count, "<=", most - turned)
    return model


def change(model: Model, rng: random.Random) -> None:
    name, row = rng.choice(list(model.bounds)), rng.choice(model.rows)
    lower, upper = model.bounds[name]
    match rng.randrange(9):
        case 0:
            terms = {each: rng.choice([1, -1, 2]) for each in rng.sample(list(model.bounds), 2)}
            model.add(terms, rng.choice([">=", "<=", "="]), rng.choice([0, 0.5, 1]))
        case 1 if name not in model.integers:
            model.bounds[name] = rng.choice(
                [(max(lower, min(upper, 0.2)), upper), (lower, max(lower, 0.2)), (-1, upper)]
            )
        case 1 if upper == 1:
            model.costs[name] += rng.choice([-30, 30])
        case 2:
            model.costs[name] += rng.choice([0.01, 0.5, -0.3])
        case 3:
            row.side += rng.choice([0.01, -0.5, 1])
        case 4:
            row.terms[rng.choice(list(row.terms))] *= rng.choice([1.01, 0.3, -1])
        case 5 if not row.switch:
            row.terms[name] = rng.choice([1, -1])
        case 6:
            model.rows.remove(row)
        case 7 if name not in model.integers:
            model.squares[name, name] = model.squares.get((name, name), 0) + 1
        case _:
            row.sense = rng.choice(["=", "<=" if row.sense == ">=" else ">="])


def by_scip(path: Path, box: float | None = None) -> tuple[str, float | None]:
    scip = pyscipopt.Model()
    scip.hideOutput()
    scip.readProblem(str(path))
    scip.setParams({"limits/time": 10, "limits/gap": 1e-6, "numerics/feastol": 1e-7})
    for column in scip.getVars() if box else []:
        scip.chgVarLb(column, max(column.getLbOriginal(), -box))
        scip.chgVarUb(column, min(column.getUbOriginal(), box))
    scip.optimize()
    status = "optimal" if scip.getStatus() == "gaplimit" else scip.getStatus()
    return status, scip.getObjVal() if status == "optimal" else None


def judge(path: Path, changed: bool, tally: Counter) -> str | None:
    """What is wrong with svmip's answer, if anything."""
    words = ["svmip", "solve", path, "--json", "--time-limit", "10", "--threads", "1"]
    run = subprocess.run(words, capture_output=True, text=True)
    ours = json.loads(run.stdout or "{}")
    if "status" not in ours:
        return f"no answer: {run.stderr}"
    kind = "changed" if changed else "plain"
    tally[f"{kind} and proved by the search"] += (
        ours["solver"] == "spatial" and ours["status"] == "optimal"
    )
    if not changed and ours["recognised"] is None:
        return "it was not recognised"
    status, optimum = by_scip(path)
    # SCIP misses rays that switch indicators off. It follows them once there is a box.
    if status == "optimal" and ours["status"] == "unbounded":
        status = "unbounded" if abs(by_scip(path, 1e5)[1] - optimum) > 10 else status
    if status not in ("optimal", "infeasible"):
        tally["that SCIP left open or unbounded"] += 1
        return (
            f"optimal, where SCIP has {status}"
            if status == "unbounded" and ours["status"] == "optimal"
            else None
        )
    if changed and optimum is not None and ours["status"] == "feasible":
        tally["that the general solver left open"] += 1
        ends = sorted([ours["objective"], optimum if ours["bound"] is None else ours["bound"]])
        return None if ends[0] - 1e-4 <= optimum <= ends[1] + 1e-4 else f"{ends} misses {optimum}"
    if ours["status"] != status or (
        optimum is not None and not isclose(ours["objective"], optimum, rel_tol=2e-4, abs_tol=1e-4)
    ):
        return f"{ours['status']} {ours['objective']} where SCIP has {status} {optimum}"
    return None


def main() -> None:
    seed, count = map(int, sys.argv[1:])
    tally: Counter = Counter()
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        for number in range(seed, seed + count):
            rng = random.Random(number)
            penalty = PENALTIES[number % len(PENALTIES)]
            model = classifier(rng, penalty)
            for changed in (False, True):
                if changed:
                    change(model, rng)
                path = Path(folder) / f"classifier-{number}{'-changed' * changed}.lp"
                path.write_text(model.text(rng))
                if fault := judge(path, changed, tally):
                    failures += 1
                    print(f"{shutil.copy(path, '.')} ({penalty}): {fault}", flush=True)
    counts = "".join(f", {number} {what}" for what, number in sorted(tally.items()))
    print(f"{2 * count} models{counts}, {failures} failures")
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()
