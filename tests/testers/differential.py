#!/usr/bin/env python3
"""Differential test of svmip on seeded random small problems.

usage: differential.py SEED COUNT [FIRST]     (problems FIRST .. FIRST + COUNT - 1 of that seed)
It needs numpy, and svmip on PATH. Every third problem has a default RBF or polynomial kernel on
small features.

The true optimum comes from Lemke's method in 120-digit decimals, with branch and bound over the
outlier set and enumeration of feature subsets, so it shares no tolerance with svmip. Each problem
is run by `train`, by a named solver, by `export` + solver + `decode`, and by `update`. A bound is
called wrong only if the true rule, rounded to doubles, still beats it. Failing cases are kept in
./failures. The counts come last, and the exit status is 1 after a wrong answer, crash or hang.
"""

import collections
import decimal
import itertools
import json
import os
import random
import shlex
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from decimal import Decimal as D

import numpy as np

decimal.getcontext().prec = 120
ZERO, INF, GAP, TIME_LIMIT = D(0), D("Infinity"), 1e-4, 1
NORMS = {
    "svm": "l2",
    "svmip1": "l2",
    "svmip2": "l2",
    "lpsvm": "l1",
    "milpsvm-rl": "l1",
    "linfsvm": "linf",
    "linfsvm-rl": "linf",
    "gsvm1": "g1",
    "gsvm1-rl": "g1",
    "gsvm2": "g2",
    "gsvm2-rl": "g2",
    "rsvm": "r",
    "rsvm-rl": "r",
}
SHAPES = [
    "plain",
    "plain",
    "grid",
    "twins",
    "collinear",
    "constant",
    "offset",
    "scaled",
    "mixed",
    "far",
]


def exact(values):
    return np.vectorize(lambda v: D(float(v)), otypes=[object])(values)


@dataclass
class Problem:
    shape: str
    x: np.ndarray
    y: np.ndarray
    weights: np.ndarray
    form: str
    c: float
    kernel: str = "linear"
    gamma: float = 0.5
    margin: str = "soft"
    signs: dict = field(default_factory=dict)
    max_features: int = None
    max_outliers: int = None
    big_m: float = None
    degree: int = 2
    coef0: int = 1

    norm = property(lambda self: NORMS[self.form])
    ramp = property(lambda self: self.form.endswith("-rl") or self.form.startswith("svmip"))
    fixed_m = property(lambda self: self.big_m or (10 if self.form == "rsvm-rl" else None))

    def flags(self):
        words = ["-f", self.form, "-C", repr(self.c), "--weight", "wt", "--scale", "none"]
        if self.kernel != "linear":
            words += ["--kernel", self.kernel, "--gamma", repr(self.gamma)]
        if self.kernel == "poly":
            words += ["--degree", str(self.degree), "--coef0", str(self.coef0)]
        if self.margin != "soft":
            words += ["--margin", self.margin]
        if self.signs:
            words += [
                "--sign",
                ",".join(f"x{j + 1}={'+' if s > 0 else '-'}" for j, s in self.signs.items()),
            ]
        for name in ("max_features", "max_outliers", "big_m"):
            if getattr(self, name) is not None:
                words += ["--" + name.replace("_", "-"), str(getattr(self, name))]
        return words

    def gram(self, a, b):
        if self.kernel == "rbf":
            return np.array([[(-D(self.gamma) * sum((u - v) ** 2)).exp() for v in b] for u in a])
        return (
            a @ b.T
            if self.kernel == "linear"
            else (D(self.gamma) * (a @ b.T) + self.coef0) ** self.degree
        )


def draw_problem(rng):
    form = str(rng.choice(list(NORMS)))
    kernels = form.startswith(("gsvm", "rsvm")) or form in ("svm", "svmip2")
    kernel = str(rng.choice(["linear"] * 4 + ["rbf", "poly"])) if kernels else "linear"
    heavy = kernel != "linear" or NORMS[form] in ("g1", "g2", "r")
    n, d = rng.integers(4, 8 if heavy else 13), rng.integers(1, 5)
    shapes = {*rng.choice(SHAPES, 2 if kernel == "linear" else 1)}
    y = rng.permutation(np.r_[1, -1, rng.choice([-1, 1], n - 2)])
    x = np.round(rng.normal(size=(n, d)) + rng.choice([0, 0.5, 2]) * y[:, None], 3)
    if "grid" in shapes:
        x = rng.integers(-2, 3, (n, d)).astype(float)
    if "twins" in shapes:
        x[np.argmax(y)] = x[np.argmin(y)] + rng.choice([0, 1e-9, 1e-6, 1e-3]) * rng.normal(size=d)
    if "offset" in shapes:
        x[:, : rng.integers(1, d + 1)] += rng.choice([1e3, 1e6])
    if "scaled" in shapes:
        x *= 10.0 ** rng.integers(-6, 7)
    if "mixed" in shapes:
        x *= 10.0 ** rng.integers(-6, 7, d)
    if "far" in shapes:
        x[0] *= 10.0 ** rng.integers(2, 7)
    if "collinear" in shapes:
        x = np.c_[x, -2 * x[:, 0]]
    if "constant" in shapes:
        x = np.c_[x, np.full(n, rng.choice([0, 1, 1000]))]
    weights = rng.choice([0.01, 0.5, 1, 3, 100], n) if rng.random() < 0.25 else np.ones(n)
    c = 10 ** (
        rng.uniform(-1, 0.3) if NORMS[form] == "r" and rng.random() < 0.7 else rng.uniform(-4, 6)
    )
    p = Problem(
        "+".join(sorted(shapes)),
        x,
        y,
        weights,
        form,
        float(f"{c:.2g}"),
        kernel,
        float(rng.choice([0.1, 0.5, 2])),
    )
    if p.norm != "r" and rng.random() < 0.15:
        p.margin = str(rng.choice(["hard", "auto"]))
    has_weights = kernel == "linear" and p.norm != "g2"
    if has_weights and rng.random() < 0.2:
        p.signs = {0: rng.choice([-1, 1])}
    if has_weights and 1 < x.shape[1] < 4 and rng.random() < 0.2:
        p.max_features = 1
    if p.ramp and p.margin == "soft":
        if rng.random() < 0.2:
            p.max_outliers = int(rng.integers(0, 3))
        if form != "svmip2" and rng.random() < 0.3:
            p.big_m = float(rng.choice([3, 3, 10, 1000]))
    if rng.random() < 0.5:
        p.degree, p.coef0 = 3, 0
    return p


def draw_kernel_problem(rng):
    hinges = ["svm", "gsvm1", "gsvm2", "gsvm2", "rsvm"]
    form = str(rng.choice([*hinges, "svmip2", "svmip2", "svmip2", "gsvm1-rl", "gsvm2-rl"]))
    n, d, scale = rng.integers(5, 8), rng.integers(1, 3), 10.0 ** rng.integers(-3, 2)
    y = rng.permutation(np.r_[1, -1, rng.choice([-1, 1], n - 2)])
    x = np.round(np.round(rng.normal(size=(n, d)) + rng.choice([0, 1]) * y[:, None], 2) * scale, 8)
    p = Problem(
        f"x{scale:g}",
        x,
        y,
        np.ones(n),
        form,
        float(rng.choice([1, 10, 1000, 1e5])),
        str(rng.choice(["rbf", "poly"])),
        1 / int(d),
    )
    if rng.random() < 0.5:
        p.degree, p.coef0 = 3, 0
    if form != "rsvm" and rng.random() < 0.3:
        p.margin = str(rng.choice(["hard", "auto"]))
    return p


def lemke(m, q):
    """The z >= 0 that is complementary to m z + q >= 0, or None on a ray."""
    n, noise = len(q), random.Random(0)
    if min(q) >= 0:
        return np.full(n, ZERO)
    q = q + np.array([D(noise.random()) * D("1e-60") for _ in q])  # Against cycling.
    table = np.c_[m, np.full(n, D(1)), q]
    basic, others = list(range(n)), list(range(n, 2 * n + 1))
    row, column = int(np.argmin(q)), n
    for _ in range(100 * n):
        pivot, factors = table[row, column], table[:, column].copy()
        new = -table[row] / pivot
        new[column] = 1 / pivot
        table[:, column] = ZERO
        rows, columns = np.nonzero(factors)[0], np.nonzero(new)[0]
        table[np.ix_(rows, columns)] += np.outer(factors[rows], new[columns])
        table[row] = new
        left, basic[row], others[column] = basic[row], others[column], basic[row]
        if left == 2 * n:
            values = dict(zip(basic, table[:, -1], strict=True))
            return np.array([values.get(n + j, ZERO) for j in range(n)])
        column = others.index((left + n) % (2 * n))
        blocking = [i for i in range(n) if table[i, column] < D("-1e-65")]
        if not blocking:
            return None
        row = min(blocking, key=lambda i: table[i, -1] / -table[i, column])
    raise ArithmeticError("Lemke's method cycled")


class Oracle:
    """The problem in coefficients v: w itself, or a multiplier for each example."""

    def __init__(self, p, hard):
        self.p, self.hard = p, hard
        x = exact(p.x)
        self.y, self.costs = exact(p.y), exact(p.weights) * D(p.c)
        in_w = p.kernel == "linear" and p.norm not in ("g1", "r")
        self.scores = x if in_w else p.gram(x, x)
        self.to_w = exact(np.eye(x.shape[1])) if in_w else x.T
        self.q = self.to_w if in_w else self.scores

    def objective(self, v, b, r):
        f = self.scores @ v
        regulariser = {
            "l2": lambda: v @ self.q @ v / 2,
            "l1": lambda: sum(abs(v)),
            "g1": lambda: sum(abs(v)),
            "linf": lambda: max(abs(v)),
            "g2": lambda: sum(abs(f)),
            "r": lambda: -r,
        }[self.p.norm]()
        return regulariser + self.loss(r - self.y * (f + b))

    def loss(self, shortfalls):
        """Infinite if a limit is missed by more than svmip's stated tolerance."""
        p, slack = self.p, D("1e-5") + D("1e-14") * max(abs(shortfalls))
        if self.hard:
            return ZERO if max(shortfalls) <= slack else INF
        each = [max(s, ZERO) for s in shortfalls]
        if not p.ramp:
            return self.costs @ each
        if p.max_outliers is not None and sum(s > 2 + slack for s in each) > p.max_outliers:
            return INF
        m = D(p.fixed_m or INF)
        if max(each) > m + 2 + slack:
            return INF
        return self.costs @ [min(s, 2) + max(s - m, 0) for s in each]

    def relax(self, kept, given_up, unused):
        """Minimises with the examples in neither set free of charge. Returns value, v, b, r."""
        p, (n, k) = self.p, self.scores.shape
        cost, rows = [D(p.norm in ("l1", "g1"))] * (2 * k) + [ZERO] * 2, []

        def column(price):
            cost.append(D(price))
            return len(cost) - 1

        def at_least(limit, on_v=(), extra=()):
            rows.append(
                (
                    {
                        **dict(enumerate(on_v)),
                        **{k + j: -a for j, a in enumerate(on_v)},
                        **dict(extra),
                    },
                    limit,
                )
            )

        r, t = column(-1) if p.norm == "r" else None, column(1) if p.norm == "linf" else None
        for j in range(k):
            if t:
                at_least(0, extra={t: 1, j: -1, k + j: -1})
            if r:
                at_least(-1, extra={j: -1, k + j: -1})
        for i in range(n):
            if p.norm == "g2":  # |f| = 2 max(f, 0) - f
                at_least(0, -self.scores[i], {column(2): 1})
                for j in range(k):
                    cost[j] -= self.scores[i, j]
                    cost[k + j] += self.scores[i, j]
            if i not in kept and not p.fixed_m:
                continue
            extra = {2 * k: self.y[i], 2 * k + 1: -self.y[i], **({r: -1} if r else {})}
            if not self.hard:
                xi = column(self.costs[i])
                extra[xi] = 1
                if p.ramp and (p.fixed_m or p.max_outliers is not None):
                    at_least(-2, extra={xi: -1})
            at_least(
                (0 if r else 1) - (0 if i in kept else D(p.fixed_m)),
                self.y[i] * self.scores[i],
                extra,
            )
        for j, s in [*p.signs.items(), *itertools.product(unused, (-1, 1))]:
            at_least(D("-1e-45"), int(s) * self.to_w[j])
        size = len(cost)
        m = np.full((size + len(rows),) * 2, ZERO)
        if p.norm == "l2":
            m[: 2 * k, : 2 * k] = np.block([[self.q, -self.q], [-self.q, self.q]])
        for i, (terms, _) in enumerate(rows):
            for j, a in terms.items():
                m[size + i, j], m[j, size + i] = D(a), -D(a)
        z = lemke(m, np.array(cost + [-D(limit) for _, limit in rows]))
        if z is None:
            return (-INF if r and not p.ramp else INF), None, None, None
        v = z[:k] - z[k : 2 * k]
        value = z[:size] @ cost + (v @ self.q @ v / 2 if p.norm == "l2" else 0)
        return (
            value + 2 * sum(self.costs[i] for i in given_up),
            v,
            z[2 * k] - z[2 * k + 1],
            z[r] if r else D(1),
        )

    def solve(self):
        """The optimum, and the objective of that rule rounded to doubles."""
        p, (n, d), best = self.p, self.p.x.shape, (INF, None)
        everyone = frozenset(range(n))
        for unused in itertools.combinations(range(d), d - (p.max_features or d)):
            nodes = [(frozenset() if p.ramp and not self.hard else everyone, frozenset())]
            while nodes:
                kept, given_up = nodes.pop()
                if p.max_outliers is not None and len(given_up) > p.max_outliers:
                    continue
                if p.norm != "r" and 2 * sum(self.costs[i] for i in given_up) >= best[0]:
                    continue
                value, v, b, r = node = self.relax(kept, given_up, unused)
                if value >= best[0]:
                    continue
                if v is None:
                    return -np.inf, -np.inf
                short = r - self.y * (self.scores @ v + b)
                i = max(everyone - kept - given_up, key=short.__getitem__, default=None)
                if i is None or short[i] < D("1e-40"):
                    best = node
                else:
                    nodes += [(kept, given_up | {i}), (kept | {i}, given_up)]
        if best[1] is None:
            return np.inf, np.inf
        value, v, b, r = best
        rounded = (self.objective(exact(v * s), D(float(b * s)), r) for s in (1, D("1.0000001")))
        return float(value), max(float(value), float(min(rounded)))

    def recompute(self, result, rule):
        """The objective of the printed rule, and how far doubles could misjudge it.
        Linear GSVM1 prints no alpha, so its norm is taken as given."""
        p, x, r = self.p, exact(self.p.x), D(rule["unit_margin"])
        if p.kernel == "linear":
            v = exact(result["weights"])
            scores, b, square = x, D(result["intercept"]), v @ v
            used = abs(v) * abs(x).max(axis=0) > D("1e-6")
            if any(used[j] and s * float(v[j]) < 0 for j, s in p.signs.items()):
                return np.inf, 0
            if used.sum() > (p.max_features or len(v)):
                return np.inf, 0
        else:
            v = exact(rule["coefficients"] or [0])
            support = exact([dense(s, p.x.shape[1]) for s in rule["support"]] or p.x[:1])
            scores, b, square = (
                p.gram(x, support),
                D(rule["intercept"]),
                v @ p.gram(support, support) @ v,
            )
        f, error = scores @ v, 1e-15 * float(max(abs(scores) @ abs(v)))
        prices = (0 if self.hard else sum(self.costs)) + {"l2": sum(abs(v)), "g2": len(f)}.get(
            p.norm, 0
        )
        regulariser = {
            "l2": square / 2,
            "l1": sum(abs(v)),
            "linf": max(abs(v)),
            "g2": sum(abs(f)),
            "r": -r,
            "g1": D(rule["regulariser"]) if p.kernel == "linear" else sum(abs(v)),
        }[p.norm]
        return float(regulariser + self.loss(r - self.y * (f + b))), error * float(
            prices
        ) if error < 1e-5 else np.inf


def dense(vector, size):
    full = np.zeros(size)
    full[np.array(vector.get("features", range(1, size + 1)), int) - 1] = vector["values"]
    return full


def judge(oracle, truth, witness, result, rule_path):
    """Verdicts in capitals are failures."""
    status, objective, bound = result["status"], result["objective"], result["bound"]
    expected = {np.inf: "infeasible", -np.inf: "unbounded"}.get(truth)
    if status in ("infeasible", "unbounded"):
        return (
            "right verdict"
            if status == expected
            else "beyond doubles"
            if witness == np.inf
            else "WRONG VERDICT"
        )
    if status == "no_solution":
        return "no solution"
    if expected:
        return "WRONG VERDICT"
    if oracle.hard and any("the margin is soft" in warning for warning in result["warnings"]):
        return (
            "feasible"
            if status == "feasible"
            else "beyond doubles"
            if witness == np.inf
            else "WRONG MARGIN"
        )
    with open(rule_path) as file:
        actual, rounding = oracle.recompute(result, json.load(file)["rules"][0])
    slack = 1.1 * GAP * max(abs(truth), abs(objective)) + 1e-8
    if status == "optimal" and objective > truth + slack:
        return "WRONG OPTIMAL" if objective > witness + slack else "beyond doubles"
    if bound is not None and bound > witness + slack:
        return "WRONG BOUND"
    miss = max(abs(actual - objective), truth - objective)
    if miss > slack:
        gross = status == "optimal" and miss > 0.01 * abs(truth) + 1e-4
        return (
            "WRONG OBJECTIVE" if gross or miss > slack + rounding else "objective off by rounding"
        )
    return status


def write_csv(path, x, y, weights):
    with open(path, "w") as file:
        print(*(f"x{j + 1}" for j in range(x.shape[1])), "wt", "label", sep=",", file=file)
        for row, label, weight in zip(x, y, weights, strict=True):
            print(*map(float, row), float(weight), label, sep=",", file=file)


def plans(p, rng, folder):
    """Yields a route's name and its commands. The last command prints the result."""
    write_csv(f"{folder}/data.csv", p.x, p.y, p.weights)
    limits, last = (
        ["--threads", "1", "--time-limit", str(TIME_LIMIT)],
        ["--json", "-o", "rule.json"],
    )
    train = ["svmip", "train", "data.csv", *p.flags(), *limits, *last]
    yield "train", [train]

    integer = (p.ramp and p.margin != "hard") or p.max_features
    programs = {"scip": "scip", "highs": "highs", "cbc": "cbc", "glpk": "glpsol"}
    able = (
        ["scip"]
        if p.norm == "l2" and integer
        else ["highs", "cbc"]
        if p.norm == "l2"
        else list(programs)
    )
    able = [name for name in able if shutil.which(programs[name])]
    named = str(rng.choice(["cbc"] * 2 + [name.replace("cbc", "cbc-cli") for name in able]))
    yield "solver", [train + ["--solver", named, "--work-dir", "."]]
    if able:
        free = not (p.signs or p.max_features or p.fixed_m or p.max_outliers is not None)
        tighten = ["--tighten", "0.3"] if p.ramp and free and rng.random() < 0.8 else []
        yield (
            "export",
            [
                [
                    "svmip",
                    "export",
                    "data.csv",
                    *p.flags(),
                    *limits,
                    *tighten,
                    "--json",
                    "-o",
                    "model.mps",
                    "--target",
                    str(rng.choice(able)),
                ],
                "solver",
                ["svmip", "decode", "model.mps", "model.sol", "--log", "solver.log", *last],
            ],
        )

    # Start with two wrong rows and without some right ones, then reach the problem in two updates.
    first = sorted({np.argmax(p.y), np.argmin(p.y), *np.flatnonzero(rng.random(len(p.y)) < 0.8)})
    rest, extra = [i for i in range(len(p.y)) if i not in first], rng.integers(len(p.y), size=2)
    write_csv(
        f"{folder}/first.csv",
        p.x[np.r_[extra, first]],
        np.r_[-p.y[extra], p.y[first]],
        p.weights[np.r_[extra, first]],
    )
    write_csv(f"{folder}/rest.csv", p.x[rest], p.y[rest], p.weights[rest])
    update = ["svmip", "update", "state.json", *limits]
    yield (
        "update",
        [
            ["svmip", "train", "first.csv", *p.flags(), *limits, "--state", "state.json"],
            update + ["--remove", "1"] + (["--add", "rest.csv"] if rest else []),
            update + ["--remove", "2", *last],
        ],
    )


def run(commands, folder):
    """Returns the last command's JSON, or else a verdict, and the shell lines that were run."""
    lines, done, warnings = [], None, []
    for command in commands:
        external = command == "solver"
        if external:
            command, warnings = (json.loads(done.stdout)[key] for key in ("command", "warnings"))
        lines.append(shlex.join(command) + (" > solver.log" if external else ""))
        try:
            done = subprocess.run(
                command,
                cwd=folder,
                capture_output=True,
                text=True,
                stdin=subprocess.DEVNULL,
                timeout=TIME_LIMIT + (1 if external else 10),
            )
        except subprocess.TimeoutExpired:
            return "external solver failed" if external else "HANG", lines
        if external:
            with open(f"{folder}/solver.log", "w") as file:
                file.write(done.stdout)
            if not os.path.exists(f"{folder}/model.sol"):
                return "external solver failed", lines
        elif not 0 <= done.returncode <= 4:
            return "CRASH", lines
        elif done.returncode > 2 and "--state" in command:
            return "no first state", lines
        elif done.returncode == 3 and command[1] == "export":
            return {
                "status": "infeasible",
                "objective": None,
                "bound": None,
                "solver": "export",
            }, lines
        elif done.returncode in (1, 2) or (done.returncode and command[1] == "export"):
            return "refused", lines + ["# " + done.stderr.strip().splitlines()[-1]]
    result = json.loads(done.stdout)
    result["warnings"] = warnings + result.get("warnings", [])  # Export says which margin it chose.
    return result if "status" in result else "refused", lines + ["# " + done.stdout.strip()[:1500]]


def main(seed, count, first=0):
    counts = collections.Counter()
    for index in range(first, first + count):
        rng = np.random.default_rng([seed, index])
        p = draw_kernel_problem(rng) if index % 3 == 2 else draw_problem(rng)
        oracle = Oracle(p, hard=p.margin != "soft")
        truth, witness = oracle.solve()
        if p.margin == "auto" and truth == np.inf:
            oracle = Oracle(p, hard=False)
            truth, witness = oracle.solve()
        with tempfile.TemporaryDirectory(dir=".") as folder:
            for route, commands in plans(p, rng, folder):
                result, lines = run(commands, folder)
                found = isinstance(result, dict)
                verdict = (
                    judge(oracle, truth, witness, result, f"{folder}/rule.json")
                    if found
                    else result
                )
                counts[route, verdict] += 1
                if verdict in ("optimal", "right verdict", "no first state"):
                    continue
                got = (
                    [result[key] for key in ("status", "objective", "bound", "solver")]
                    if found
                    else [lines[-1][:200]]
                )
                print(
                    f"{seed}-{index} {route}: {verdict}: {p.shape}",
                    *p.flags(),
                    f"| true {truth:.9g} | got",
                    *got,
                    flush=True,
                )
                if verdict.isupper():
                    kept = shutil.copytree(
                        folder, f"failures/{seed}-{index}-{route}", dirs_exist_ok=True
                    )
                    with open(f"{kept}/run.sh", "w") as file:
                        print(
                            f"# {verdict}; the true optimum is {truth!r}",
                            *lines,
                            sep="\n",
                            file=file,
                        )
    for (route, verdict), number in sorted(counts.items()):
        print(f"{route:7}{verdict:24}{number:6}")
    failures = sum(number for (_, verdict), number in counts.items() if verdict.isupper())
    print(f"{count} problems, {counts.total()} runs, {failures} failures")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])) if len(sys.argv) in (3, 4) else __doc__)
