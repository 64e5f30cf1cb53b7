#!/usr/bin/env python3
"""Metamorphic test of svmip's ramp and 0-1 proofs, at sizes that reach the vertex bound.

Usage: metamorphic.py SEED COUNT        (needs numpy, and svmip on PATH)

Each of COUNT random problems is solved in several equivalent forms. Every rule found, by any run or
by a random search here, is carried into every form and scored there in exact rationals. A run fails
if a rule beats its bound, if its own rule does not earn its objective, if it says `optimal` with an
open gap, or if it gives no rule. Problem k of a seed is always the same. A failing run's data is
kept in ./metamorphic-failures.

Every fourth problem has a kernel. Its rules are scored on a square root of the Gram matrix, which
its first form takes as linear data.
"""

import collections
import dataclasses
import functools
import json
import pathlib
import shutil
import subprocess
import sys
import tempfile
from fractions import Fraction

import numpy as np
from differential import dense

SECONDS = 1  # for each solve; a bound must be true whenever the search stops
FORMS = 5  # for each problem
BOUND_SLACK = 1e-9  # relative: what rounding may add to a bound
NORMS = {
    "svmip1": "l2",
    "svmip2": "l2",
    "milpsvm-rl": "l1",
    "linfsvm-rl": "linf",
    "gsvm1-rl": "gsvm1",
    "gsvm2-rl": "gsvm2",
    "svm-01": "l2",
    "lpsvm-01": "l1",
    "linfsvm-01": "linf",
}
STYLES = [
    "plain",
    "scales",
    "all-scaled",
    "offset",
    "tails",
    "collinear",
    "duplicates",
    "binary",
    "one-hot",
    "grid",
    "far-points",
    "clusters",
]
KERNEL_STYLES = ["plain", "plain", "duplicates", "binary", "grid", "clusters"]
exact = np.vectorize(Fraction, otypes=[object])


@dataclasses.dataclass
class Form:
    """A problem whose examples are those of the first form under x -> x @ matrix + shift, y -> sign
    * y."""

    formulation: str
    x: np.ndarray
    y: np.ndarray
    weights: np.ndarray
    C: float
    cap: float
    gap: float
    matrix: np.ndarray
    shift: np.ndarray
    sign: int = 1
    name: str = "base"
    seed: int = 1
    threads: int = 1
    big_m: float | None = None
    kernel: tuple = ()  # its flags; svmip then gets `raw`, whose Gram matrix is x @ x.T
    raw: np.ndarray | None = None

    @property
    def norm(self):
        return NORMS[self.formulation]

    @property
    def zero_one(self):
        return self.formulation.endswith("-01")

    def to_base(self, w, b):
        return self.sign * (self.matrix @ w), self.sign * (b + exact(self.shift) @ exact(w))

    def from_base(self, w, b):
        w = self.sign * np.linalg.solve(self.matrix, w)
        return w, self.sign * b - exact(self.shift) @ exact(w)


def distort(rng, x, y, style):
    n, d = x.shape
    if style == "scales":
        x = x * 10 ** (rng.uniform(-1, 1, d) * rng.choice([2, 4, 6]))
    elif style == "all-scaled":
        x = x * 10 ** rng.uniform(-6, 6)
    elif style == "offset":
        x = x + rng.choice([-1, 1], d) * 10 ** rng.uniform(0, 7, d)
    elif style == "tails":
        x = x / np.abs(rng.normal(size=(n, rng.choice([1, d])))) ** rng.choice([1, 2])
    elif style == "collinear":
        x[:, -1] = x[:, :-1] @ rng.normal(size=d - 1) + 10 ** rng.uniform(-13, -1) * x[:, -1]
    elif style == "duplicates":
        x = x[rng.integers(0, n // 4, n)] * (
            1 + rng.choice([0, 0, 1e-12, 1e-8, 1e-5]) * rng.normal(size=(n, d))
        )
    elif style == "binary":
        k = rng.integers(1, d + 1)
        x[:, :k] = x[:, :k] > np.quantile(x[:, :k], rng.choice([0.5, 0.8, 0.97]), axis=0)
    elif style == "one-hot":
        k = rng.integers(2, d + 1)
        x[:, :k] = np.eye(k)[x[:, :k].argmax(axis=1)]
    elif style == "grid":
        x = np.round(x * rng.choice([1, 2, 10]))
    elif style == "far-points":
        x[rng.integers(0, n, 3)] *= 10 ** rng.uniform(2, 7, (3, 1))
    elif style == "clusters":
        k = n // rng.integers(4, 10)
        x[:k] = rng.normal(size=d) * 8 + rng.normal(size=(k, d)) * 10 ** rng.uniform(-6, 0)
        y[:k] = rng.choice([-1, 1])
    return x


def make_problem(rng):
    d = rng.choice([2, 3, 4, 5, 6], p=[0.12, 0.45, 0.28, 0.1, 0.05])
    n = int(40 * (7.5 if d < 5 else 2.5) ** rng.random())
    y = np.where(rng.random(n) < rng.choice([0.5, 0.5, 0.3]), 1, -1)
    x = rng.normal(size=(n, d)) + np.outer(y, rng.normal(size=d)) * rng.choice([0.1, 0.4, 1])
    y[rng.random(n) < rng.choice([0.05, 0.15, 0.3])] *= -1
    styles = rng.choice(STYLES, rng.choice([1, 1, 2, 3]), replace=False)
    for style in styles:
        x = distort(rng, x, y, style)
    y[-2:] = [1, -1]
    weights = [
        np.ones(n),
        rng.integers(1, 4, n).astype(float),
        10 ** rng.uniform(-1, 1, n),
        10 ** rng.uniform(-4, 4, n),
        np.where(rng.random(n) < 0.04, 1e8, 1.0),
    ][rng.choice(5, p=[0.35, 0.2, 0.15, 0.2, 0.1])]
    C = 10 ** rng.uniform(*[(-3, 6), (-1, 2)][rng.integers(2)])
    cap = rng.choice([2, 2, 2, 0.5, 1, 1.5, 3, 10, rng.uniform(0.5, 10)])
    form = Form(
        str(rng.choice(list(NORMS))),
        x,
        y,
        weights,
        float(C),
        float(cap),
        float(rng.choice([1e-7, 1e-7, 1e-4])),
        np.eye(d),
        np.zeros(d),
    )
    if rng.random() < 0.3:
        form.big_m = float(max(cap, 2) * rng.choice([1, 3, 20]))
    return form, "+".join(styles)


def equivalent_forms(rng, base):
    n, d = base.x.shape

    def changed(name, **fields):
        return dataclasses.replace(base, name=name, seed=int(rng.integers(1, 1000)), **fields)

    def mapped(name, matrix, **fields):
        return changed(name, x=base.x @ matrix, matrix=matrix, **fields)

    def picked(name, rows, weights):
        return changed(name, x=base.x[rows], y=base.y[rows], weights=weights)

    order, factor = rng.permutation(n), 2.0 ** int(rng.integers(-10, 11))
    power = {"l2": 2, "gsvm1": 2, "gsvm2": 0}.get(base.norm, 1)
    forms = [
        picked("rows", order, base.weights[order]),
        changed("flip", y=-base.y, sign=-1),
        mapped("columns", np.eye(d)[rng.permutation(d)] * rng.choice([-1, 1], d)),
        mapped("units", np.eye(d) * factor, C=base.C / factor**power),
        changed("threads", threads=2),
    ]
    if base.norm in ("l2", "gsvm1", "gsvm2"):
        forms.append(mapped("rotation", np.linalg.qr(rng.normal(size=(d, d)))[0]))
    if base.norm in ("l1", "l2", "linf"):
        shift = base.x.std(axis=0) * rng.normal(size=d) * 10 ** rng.uniform(0, 3) - base.x.mean(
            axis=0
        )
        forms.append(changed("translation", x=base.x + shift, shift=shift))
        copies = (
            base.weights.astype(int) if set(base.weights) <= {1, 2, 3} else rng.integers(1, 3, n)
        )
        forms.append(
            picked(
                "copies", np.repeat(np.arange(n), copies), np.repeat(base.weights / copies, copies)
            )
        )
    return [base] + [forms[k] for k in rng.permutation(len(forms))[: FORMS - 1]]


def kernel_forms(rng):
    n, d, style = int(rng.integers(20, 70)), int(rng.integers(1, 4)), str(rng.choice(KERNEL_STYLES))
    y = np.r_[np.where(rng.random(n - 2) < 0.5, 1, -1), 1, -1]
    raw = distort(rng, rng.normal(size=(n, d)) + 0.7 * y[:, None] * rng.random(d), y, style)
    gamma, names = float(rng.choice([0.1, 0.5, 2])), ["svmip2", "svmip2", "svm-01"]
    if rng.random() < 0.5:
        kernel = ("--kernel", "rbf", "--gamma", str(gamma))
        gram = np.exp(-gamma * ((raw[:, None] - raw) ** 2).sum(axis=2))
    else:
        kernel = ("--kernel", "poly", "--gamma", str(gamma), "--degree", "2", "--coef0", "1")
        gram, names = (gamma * raw @ raw.T + 1) ** 2, [*names, "gsvm1-rl", "gsvm2-rl"]
    values, vectors = np.linalg.eigh(gram)
    x = (vectors * np.sqrt(abs(values)))[:, values > 1e-14 * values[-1]]
    weights = rng.integers(1, rng.choice([2, 4]), n).astype(float)
    c, cap, rank = 10 ** rng.uniform(-1, 2), float(rng.choice([2, 2, 1, 3])), x.shape[1]
    base = Form(str(rng.choice(names)), x, y, weights, c, cap, 1e-4, np.eye(rank), np.zeros(rank))
    changed = functools.partial(dataclasses.replace, base, kernel=kernel, raw=raw)
    order = rng.permutation(n)
    return [
        base,
        changed(name="kernel", threads=2),
        changed(name="rows", x=x[order], raw=raw[order], y=y[order], weights=weights[order]),
        changed(name="flip", y=-y, sign=-1),
        changed(name="rotation", raw=raw @ np.linalg.qr(rng.normal(size=(d, d)))[0]),
    ], f"{kernel[1]}+{style}"


def write(form, path):
    """Saves the data, and returns the flags of `svmip train` for it."""
    x = form.raw if form.kernel else form.x
    header = ",".join(f"x{j + 1}" for j in range(x.shape[1])) + ",wt,label"
    np.savetxt(
        path,
        np.column_stack([x, form.weights, form.y]),
        "%.17g",
        ",",
        header=header,
        comments="",
    )
    return [
        "-f",
        form.formulation,
        "-C",
        repr(form.C),
        "--weight",
        "wt",
        "--scale",
        "none",
        "--gap",
        repr(form.gap),
        "--seed",
        str(form.seed),
        "--threads",
        str(form.threads),
        "--time-limit",
        str(SECONDS),
        *([] if form.zero_one else ["--cap", repr(form.cap)]),
        *(["--big-m", repr(form.big_m)] if form.big_m else []),
        *form.kernel,
    ]


def with_weights(form, result, rule_path):
    """A kernel's rule, as weights on the square root of its Gram matrix."""
    rule = json.loads(rule_path.read_text())["rules"][0]
    w = exact(np.zeros(form.x.shape[1]))
    for factor, vector in zip(rule["coefficients"], rule["support"], strict=True):
        row = np.abs(form.raw - dense(vector, form.raw.shape[1])).sum(axis=1).argmin()
        w += Fraction(factor) * exact(form.x[row])
    return {**result, "weights": list(w.astype(float)), "intercept": rule["intercept"]}


def train(form, path, flags):
    rule = path.with_suffix(".json")
    try:
        run = subprocess.run(
            ["svmip", "train", path, "--json", "-o", rule, *flags], capture_output=True, timeout=30
        )
        result = json.loads(run.stdout)
        return with_weights(form, result, rule) if form.kernel and rule.exists() else result
    except subprocess.TimeoutExpired:
        return {"error": "still running after 30 s"}
    except ValueError:
        return {"error": f"exit code {run.returncode}: {run.stderr[-200:]}"}


def shortest_alpha(x, w):
    """Rows of x and exact multiples of them that sum to nearly w, with nearly the least L1 norm."""
    size = np.abs(x).max(axis=0) + 1e-300
    u, s, vt = np.linalg.svd(x / size, full_matrices=False)
    rank = max(1, int((s > 1e-14 * s[0]).sum()))
    a, whiten = u[:, :rank].T, vt[:rank] / size / s[:rank, None]
    rows, rest = [], a.copy()
    for _ in range(rank):
        rows.append(int((rest**2).sum(axis=0).argmax()))
        pivot = rest[:, rows[-1]] / np.linalg.norm(rest[:, rows[-1]])
        rest -= np.outer(pivot, pivot @ rest)
    for _ in range(100):  # the simplex method
        alpha = np.linalg.solve(a[:, rows], whiten @ w)
        signs = np.where(alpha < 0, -1, 1)
        price = np.linalg.solve(a[:, rows].T, signs) @ a
        enters = int(np.abs(price).argmax())
        step = signs * np.linalg.solve(a[:, rows], a[:, enters]) * np.sign(price[enters])
        if abs(price[enters]) < 1 + 1e-10 or enters in rows:
            break
        rows[
            int(np.where(step > 1e-11, np.abs(alpha) / np.maximum(step, 1e-11), np.inf).argmin())
        ] = enters
    alpha = exact(np.zeros(rank))
    for _ in range(4):  # refinement
        alpha += exact(
            np.linalg.solve(a[:, rows], whiten @ (exact(w) - alpha @ exact(x[rows])).astype(float))
        )
    return rows, alpha


def objective(form, x, w, b, costs, cap):
    """In the arithmetic of its arguments, for rules in the columns of w. GSVM1's regulariser is
    left out."""
    f = x @ w
    miss = 1 - form.y[:, None] * (f + b)
    loss = costs @ ((miss > 0) * 1 if form.zero_one else np.minimum(np.maximum(miss, 0), cap))
    if form.big_m:
        beyond = np.maximum(miss - type(cap)(form.big_m), 0)
        room = 0 if form.zero_one else cap
        # svmip's own rules may pass the wall by rounding.
        allowed = beyond.max(axis=0) <= room + 1e-7 * form.big_m
        loss = np.where(allowed.astype(bool), loss + costs @ np.minimum(beyond, room), np.inf)
    return (
        loss
        + {
            "l2": lambda: (w * w).sum(axis=0) / 2,
            "l1": lambda: abs(w).sum(axis=0),
            "gsvm1": lambda: 0,
            "linf": lambda: abs(w).max(axis=0),
            "gsvm2": lambda: abs(f).sum(axis=0),
        }[form.norm]()
    )


def score(form, w, b, lifts=(0,)):
    """The exact objective of a real rule: (w, b) times 1 + lift, or under GSVM1 the nearest sum of
    examples."""
    extra = 0
    if form.norm == "gsvm1" and w.any():
        rows, alpha = shortest_alpha(form.x, w)
        w, extra = alpha @ exact(form.x[rows]), abs(alpha).sum()
    factors = 1 + exact(np.array(lifts, float))
    return float(
        min(
            extra * factors
            + objective(
                form,
                exact(form.x),
                np.outer(exact(w), factors),
                b * factors,
                exact(form.weights) * Fraction(form.C),
                Fraction(form.cap),
            )
        )
    )


def random_search(rng, form, w, b):
    """Walks downhill from a rule in doubles. It ignores GSVM1's regulariser, and `score` judges the
    result."""
    centre = np.median(form.x, axis=0)
    x = form.x - centre
    spread = np.append(np.abs(x).mean(axis=0) + 1e-300, 1)
    best = np.append(w, float(b) + centre @ w)
    for _ in range(40):
        steps = rng.normal(size=(len(best), 100)) * 10 ** rng.uniform(-7, 1, 100)
        trials = np.column_stack([best, best[:, None] + steps / np.maximum(spread, 1e-12)[:, None]])
        best = trials[
            :,
            objective(
                form,
                form.x,
                trials[:-1],
                trials[-1] - centre @ trials[:-1],
                form.C * form.weights,
                form.cap,
            ).argmin(),
        ]
    return best[:-1], Fraction(best[-1] - centre @ best[:-1])


def rule_of(result):
    return np.array(result["weights"], float), Fraction(result["intercept"])


def faults(form, result, pool):
    if result.get("weights") is None:
        yield f"no rule: {result.get('error') or result.get('status')}"
        return
    claimed, bound = result["objective"], result["bound"]
    if result["status"] == "optimal":
        if bound is None or claimed - bound > form.gap * 1.001 * claimed + 1e-12:
            yield f"optimal with an open gap: objective {claimed!r}, bound {bound!r}"
        # The square root of a Gram matrix is rounded, and a 0-1 loss could jump with that.
        earned = score(form, *rule_of(result), (0, 1e-7) if form.kernel else (0,))
        if form.norm != "gsvm1" and abs(earned - claimed) > form.gap * claimed + 1e-12:
            yield f"objective {claimed!r}, but the rule earns {earned!r}"
    lifts = (0, 1e-7) if form.zero_one else (0,)
    least = min(score(form, *form.from_base(*rule), lifts) for rule in pool)
    if bound is not None and least < bound * (1 - BOUND_SLACK) - 1e-12:
        yield f"{result['status']} with the bound {bound!r}, but a rule earns {least!r}"


def best_rules(rng, forms, results):
    """The three rules that do best on the first form, in its coordinates."""
    base = forms[0]
    pool = [
        form.to_base(*rule_of(result))
        for form, result in zip(forms, results, strict=True)
        if result.get("weights")
    ]
    pool += [
        random_search(rng, base, *start) for start in pool[:1] + [(np.zeros(base.x.shape[1]), 0)]
    ]
    return sorted(pool, key=lambda rule: score(base, *rule, (1e-7 * base.zero_one,)))[:3]


def main(seed, count):
    counts = collections.Counter(problems=0, solves=0, optimal=0, feasible=0, failures=0)
    with tempfile.TemporaryDirectory() as folder:
        for k in range(count):
            rng = np.random.default_rng([seed, k])
            if k % 4 == 3:
                forms, style = kernel_forms(rng)
            else:
                base, style = make_problem(rng)
                forms = equivalent_forms(rng, base)
            paths = [pathlib.Path(folder, f"{seed}-{k}-{form.name}.csv") for form in forms]
            flags = [write(form, path) for form, path in zip(forms, paths, strict=True)]
            results = [train(*run) for run in zip(forms, paths, flags, strict=True)]
            pool = best_rules(rng, forms, results)
            counts.update(problems=1, solves=len(forms))
            for form, path, words, result in zip(forms, paths, flags, results, strict=True):
                counts[result.get("status", "error")] += 1
                for fault in faults(form, result, pool):
                    counts["failures"] += 1
                    kept = pathlib.Path("metamorphic-failures", path.name)
                    kept.parent.mkdir(exist_ok=True)
                    shutil.copy(path, kept)
                    print(
                        f"FAIL ({style}) {fault}\n  svmip train {kept} {' '.join(words)}",
                        flush=True,
                    )
                path.unlink()
    print(" ".join(f"{name}={number}" for name, number in counts.items()))
    return 1 if counts["failures"] else 0


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(main(int(sys.argv[1]), int(sys.argv[2])))
