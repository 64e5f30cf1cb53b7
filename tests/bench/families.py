"""Seeded families of the integer models that people commonly write, as LP files."""

import itertools
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from random import Random

Terms = Iterable[tuple[float, str]]


def text_of(terms: Terms) -> str:
    return "\n ".join(f"{value:+.10g} {name}" for value, name in terms)


@dataclass
class Model:
    """A minimisation."""

    costs: dict[str, float] = field(default_factory=dict)
    rows: list[str] = field(default_factory=list)
    bounds: list[str] = field(default_factory=list)
    integers: list[str] = field(default_factory=list)
    sets: list[str] = field(default_factory=list)

    def column(self, cost: float = 0, upper: float = math.inf, whole: bool = False) -> str:
        name = f"x{len(self.costs)}"
        self.costs[name] = cost
        if upper < math.inf:
            self.bounds.append(f"0 <= {name} <= {upper}")
        if whole:
            self.integers.append(name)
        return name

    def binary(self, cost: float = 0) -> str:
        return self.column(cost, 1, whole=True)

    def row(self, terms: Terms, relation: str, side: float) -> None:
        self.rows.append(f"r{len(self.rows)}: {text_of(terms)} {relation} {side:.10g}")

    def ordered_set(self, kind: int, names: Iterable[str]) -> None:
        members = " ".join(f"{name}:{k + 1}" for k, name in enumerate(names))
        self.sets.append(f"s{len(self.sets)}: S{kind}:: {members}")

    def text(self) -> str:
        objective = text_of((cost, name) for name, cost in self.costs.items())
        lines = ["Minimize", f"obj: {objective}", "Subject To", *self.rows]
        for heading, part in (
            ("Bounds", self.bounds),
            ("Generals", self.integers),
            ("SOS", self.sets),
        ):
            lines += [heading, *part] if part else []
        return "\n".join([*lines, "End\n"])


def ones(names: Iterable[str]) -> list[tuple[float, str]]:
    return [(1, name) for name in names]


def cover(m: Model, r: Random, n: int) -> None:
    x = [m.binary(r.randint(1, 100)) for _ in range(n)]
    for _ in range(n // 3):
        m.row(ones(r.sample(x, n // 30)), ">=", 1)


def independent_set(m: Model, r: Random, n: int) -> None:
    x = [m.binary(-r.randint(1, 20)) for _ in range(n)]
    for pair in itertools.combinations(x, 2):
        if r.random() < 12 / n:
            m.row(ones(pair), "<=", 1)


def knapsacks(m: Model, r: Random, n: int) -> None:
    weights = [[r.randint(1, 1000) for _ in range(n)] for _ in range(5)]
    x = [m.binary(-sum(item) // 5 - r.randint(1, 500)) for item in zip(*weights, strict=True)]
    for row in weights:
        m.row(zip(row, x, strict=True), "<=", sum(row) // 4)


def facilities(m: Model, r: Random, n: int) -> None:
    sites = [(r.random(), r.random()) for _ in range(n)]
    customers = [((r.random(), r.random()), r.randint(5, 35)) for _ in range(3 * n)]
    flows = [[m.column(round(10 * math.dist(at, s), 3)) for s in sites] for at, _ in customers]
    for row, (_, demand) in zip(flows, customers, strict=True):
        m.row(ones(row), "=", demand)
    for out in zip(*flows, strict=True):
        m.row([*ones(out), (-r.randint(100, 260), m.binary(r.randint(300, 700)))], "<=", 0)


def lot_sizing(m: Model, r: Random, n: int) -> None:
    loads: list[list[tuple[float, str]]] = [[] for _ in range(12)]
    for _ in range(n):
        before: list[tuple[float, str]] = []
        for load in loads:
            make, stock = m.column(), m.column(r.randint(1, 4))
            setup = m.binary(r.randint(200, 900))
            m.row([*before, (1, make), (-1, stock)], "=", r.randint(0, 150) if before else 0)
            m.row([(1, make), (-1800, setup)], "<=", 0)
            load += [(1, make), (r.randint(10, 40), setup)]
            before = [(1, stock)]
    for load in loads:
        m.row(load, "<=", 100 * n)


def assignment(m: Model, r: Random, n: int) -> None:
    sizes = [[r.randint(5, 25) for _ in range(n)] for _ in range(n // 8)]
    x = [[m.binary(40 - size + r.randint(0, 10)) for size in row] for row in sizes]
    for job in zip(*x, strict=True):
        m.row(ones(job), "=", 1)
    for row, jobs in zip(sizes, x, strict=True):
        m.row(zip(row, jobs, strict=True), "<=", int(0.7 * sum(row) / len(x)))


def network(m: Model, r: Random, n: int) -> None:
    balances: list[list[tuple[float, str]]] = [[] for _ in range(n)]
    demands = [r.randint(0, 9) for _ in range(n - 1)]
    for a in range(n):
        for b in sorted({(a + 1) % n, *r.sample(range(n), 3)} - {a}):
            flow = m.column(r.randint(1, 5))
            m.row([(1, flow), (-sum(demands), m.binary(r.randint(50, 300)))], "<=", 0)
            balances[a].append((-1, flow))
            balances[b].append((1, flow))
    for terms, demand in zip(balances, [-sum(demands), *demands], strict=True):
        m.row(terms, "=", demand)


def tour(m: Model, r: Random, n: int) -> None:
    towns = [(r.randint(0, 999), r.randint(0, 999)) for _ in range(n)]
    pairs = itertools.permutations(range(n), 2)
    x = {(a, b): m.binary(round(math.dist(towns[a], towns[b]))) for a, b in pairs}
    places = [m.column(upper=n - 1) for _ in towns]
    for town, end in itertools.product(range(n), (0, 1)):
        m.row(ones(name for arc, name in x.items() if arc[end] == town), "=", 1)
    for (a, b), name in x.items():
        if b != 0:
            m.row([(1, places[a]), (-1, places[b]), (n, name)], "<=", n - 1)


def job_shop(m: Model, r: Random, n: int) -> None:
    end = m.column(1)
    machines: list[list[tuple[str, int]]] = [[] for _ in range(n)]
    for _ in range(n):
        starts = [*(m.column() for _ in machines), end]
        for k, machine in enumerate(r.sample(machines, n)):
            machine.append((starts[k], r.randint(1, 20)))
            m.row([(1, starts[k + 1]), (-1, starts[k])], ">=", machine[-1][1])
    big = 20 * n * n
    for machine in machines:
        for (a, first), (b, second) in itertools.combinations(machine, 2):
            order = m.binary()
            m.row([(1, b), (-1, a), (big, order)], ">=", first)
            m.row([(1, a), (-1, b), (-big, order)], ">=", second - big)


def cutting(m: Model, r: Random, n: int) -> None:
    x = [m.column(r.randint(90, 110), 50, whole=True) for _ in range(4 * n)]
    for _ in range(n):
        m.row([(r.randint(1, 5), name) for name in r.sample(x, 12)], ">=", r.randint(20, 90))


def curves(m: Model, r: Random, n: int) -> None:
    """Transport with a concave cost on each arc, by SOS2."""
    ends: list[list[tuple[float, str]]] = [[] for _ in range(2 * n)]
    for a, b in itertools.product(range(n), repeat=2):
        price = r.randint(5, 20)
        shares = [m.column(round(price * (10 * k) ** 0.7, 3), 1) for k in range(6)]
        m.row(ones(shares), "=", 1)
        m.ordered_set(2, shares)
        for end in ends[a], ends[n + b]:
            end += [(10 * k, share) for k, share in enumerate(shares) if k > 0]
    for k, terms in enumerate(ends):
        m.row(terms, "<=" if k < n else ">=", r.randint(35, 50) if k < n else r.randint(15, 35))


def choices(m: Model, r: Random, n: int) -> None:
    """Continuous knapsacks that take one item of each group, by SOS1."""
    x = [m.column(-r.randint(10, 99), 1) for _ in range(4 * n)]
    for k in range(n):
        m.ordered_set(1, x[4 * k : 4 * k + 4])
    for _ in range(8):
        m.row([(r.randint(5, 60), name) for name in x], "<=", 24 * n)


FAMILIES: dict[Callable[[Model, Random, int], None], tuple[int, int]] = {
    cover: (900, 3000),
    independent_set: (80, 400),
    knapsacks: (30, 100),
    facilities: (15, 50),
    lot_sizing: (4, 30),
    assignment: (32, 120),
    network: (20, 100),
    tour: (14, 40),
    job_shop: (6, 10),
    cutting: (15, 80),
    curves: (4, 9),
    choices: (12, 60),
}


def generated(seed: int) -> dict[str, str]:
    """Each family at a size that is soon proved and at one that is not, by name."""
    texts = {}
    for family, sizes in FAMILIES.items():
        for size in sizes:
            model = Model()
            family(model, Random(seed), size)
            texts[f"{family.__name__}-{size}"] = model.text()
    return texts
