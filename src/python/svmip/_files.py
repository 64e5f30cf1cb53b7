"""Anybody's MPS or LP file: auditing, solving, explaining and comparing."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeAlias, TypeVar, Unpack

import pandas as pd

from . import _core
from ._errors import in_python, show_notices
from ._keywords import Encoding, Path, SolverKeywords, documented, showing
from ._rule import Rule

Status: TypeAlias = Literal["optimal", "feasible", "infeasible", "unbounded", "no_solution"]
Proof: TypeAlias = Literal["checked", "solver"]
Typed = TypeVar("Typed")


@dataclass(frozen=True, eq=False)
class Summary:
    """How a solve ended."""

    status: Status
    stopped: str
    proof: Proof | None
    objective: float | None
    bound: float | None
    gap: float | None
    solver: str
    core_hours: float | None
    """What the rest of a proof would take, by a sample of a search that was stopped."""


@dataclass(frozen=True)
class ModelSize:
    kind: str
    rows: int
    columns: int
    nonzeros: int
    integers: int
    indicators: int
    sets: int
    semicontinuous: int
    quadratic_rows: int


@dataclass(frozen=True, eq=False)
class Audit:
    size: ModelSize
    findings: pd.DataFrame
    """Every error and warning, and a note of each code for each family. `count` is by code."""
    families: pd.DataFrame
    """The rows, and the columns, whose names differ only in their indices."""
    passed: bool
    """Whether nothing is as grave as `fail_on`."""
    errors: int
    warnings: int
    ranges: dict[str, list[float]]
    """The least and the largest size of each kind of number."""
    recognised: dict[str, Any] | None
    """As for a `Solution`."""
    json: str = field(repr=False)
    """All of it as text, to save as a baseline."""


@dataclass(frozen=True, eq=False)
class Solution(Summary):
    values: pd.Series | None
    """By column."""
    duals: pd.Series | None
    """By row. Only the checked optimum of a continuous model has them, and reduced costs."""
    reduced_costs: pd.Series | None
    recognised: dict[str, Any] | None
    """The `regulariser`, `loss`, `examples`, `features` and `big_m` of a classifier."""
    rule: Rule | None
    """Of such a model, if it has the features themselves."""


@dataclass(frozen=True, eq=False)
class Conflict:
    """Rows and bounds that cannot all hold. Printing it writes them out."""

    rows: list[str]
    bounds: pd.DataFrame
    sets: list[str]
    semicontinuous: list[str]
    integers: list[str]
    lines: list[str]
    families: pd.DataFrame
    irreducible: bool
    proof: Proof

    def __str__(self) -> str:
        return "\n".join(self.lines)


@dataclass(frozen=True, eq=False)
class Repair:
    changes: pd.DataFrame
    total: float
    least: bool


@dataclass(frozen=True, eq=False)
class Ray:
    steps: pd.DataFrame
    slope: float


@dataclass(frozen=True)
class Condition:
    number: float
    rows: list[str]
    """With `columns`, what makes the number large. Both are empty if it is not."""
    columns: list[str]


@dataclass(frozen=True, eq=False)
class Explanation(Summary):
    conflict: Conflict | None
    repair: Repair | None
    ray: Ray | None
    condition: Condition | None
    recognised: dict[str, Any] | None


def typed(result: type[Typed], record: Mapping[str, Any], /, **own: Any) -> Typed:
    """A result whose fields are the library's keys of the same names, but for its `own`."""
    names = [each.name for each in fields(result)]  # type: ignore[arg-type]
    return result(**{name: own[name] if name in own else record.get(name) for name in names})


def _table(records: list[Any], columns: str) -> pd.DataFrame:
    return pd.DataFrame(records, columns=columns.split())


def audit(
    path: Path,
    *,
    target: str | None = None,
    solution: Path | None = None,
    manifest: Path | None = None,
    feasibility: float | None = None,
    fail_on: Literal["error", "warning"] = "error",
    ignore: Sequence[str] | None = None,
    baseline: Path | None = None,
    sarif: Path | None = None,
    report: Path | None = None,
) -> Audit:
    """Finds what is wrong with a model file.

    Parameters
    ----------
    path
        MPS or LP, which may be gzipped.
    target
        A solver, for what it would reject or misread.
    solution
        A solution file to check too.
    manifest
        By default, the one beside the model if there is one.
    fail_on
        The least severity at which the audit has not `passed`.
    ignore
        Findings to leave out, each as "code" or "code:family".
    baseline
        The `json` of an earlier audit, in a file. Its findings are left out.
    sarif, report
        Where to save the findings as SARIF, and the review as HTML.
    feasibility
        How far a row or a bound may be missed before the model is infeasible (1e-7).

    Examples
    --------
    >>> text = "min\\n x + y\\nst\\n low: x + y >= 3\\n high: x + y <= 2\\nend\\n"
    >>> _ = pathlib.Path("m.lp").write_text(text)
    >>> svmip.audit("m.lp").findings["code"].tolist()
    ['conflicting-rows']
    """
    keywords = {"target": target, "solution": solution, "manifest": manifest}
    gate = {"fail_on": fail_on, "ignore": ignore, "baseline": baseline, "sarif": sarif}
    found = _core.audit(path, {**keywords, **gate, "feasibility": feasibility, "report": report})
    text = json.dumps(found)
    show_notices(found)
    for each in found["findings"]:
        each["message"] = each["message"].removeprefix(f"{each['place']}: ")
        each["remedy"] = in_python(each["remedy"])
        each["count"] = found["counts"][each["code"]]
    findings = _table(
        found["findings"], "code severity place message value remedy count family in_family line"
    )
    families = _table(found["families"], "name kind count form example")
    counts = found["severities"]
    return Audit(
        typed(ModelSize, found),
        findings,
        families,
        found["passed"],
        counts["error"],
        counts["warning"],
        found["ranges"],
        found["recognised"],
        text,
    )


def convert(
    source: Path,
    destination: Path,
    *,
    encoding: Encoding | None = None,
    big_m: float | None = None,
    target: str | None = None,
    tighten: bool = False,
) -> ModelSize:
    """Writes an equivalent model that every solver reads alike.

    Parameters
    ----------
    source, destination
        MPS or LP, by their endings.
    encoding
        "bigm" lowers indicators and sets, "indicator" replaces each big-M, and "sos1" turns
        indicators into sets.
    big_m
        For the indicators whose rows the bounds give no M for.
    target
        A solver that must read the result correctly.
    tighten
        Lower each big-M to what the bounds and rows need.

    Examples
    --------
    >>> text = "min\\n x + y\\nst\\n low: x + y >= 3\\n high: x <= 2\\nend\\n"
    >>> _ = pathlib.Path("m.lp").write_text(text)
    >>> svmip.convert("m.lp", "m.mps").rows
    2
    """
    keywords = {"encoding": encoding, "big_m": big_m, "target": target, "tighten": tighten}
    made = _core.convert(source, destination, keywords)
    show_notices(made)
    return typed(ModelSize, made)


@documented(SolverKeywords)
def solve(
    path: Path,
    *,
    relax: bool = False,
    big_m: float | None = None,
    start: Path | None = None,
    feasibility: float | None = None,
    no_recognise: bool = False,
    checkpoint: Path | None = None,
    shard: str | None = None,
    **settings: Unpack[SolverKeywords],
) -> Solution:
    """Solves a model file, and checks the answer.

    Parameters
    ----------
    path
        MPS or LP, which may be gzipped.
    relax
        Solve the continuous relaxation.
    big_m
        For unbounded indicator rows, if an external solver needs an M.
    start
        A solution file, which may be partial.
    no_recognise
        Treat a classifier as a general model.
    checkpoint, shard
        As for `train`, if the model is a classifier that svmip recognises.
    feasibility
        How far a row or a bound may be missed before the model is infeasible (1e-7).
    {parameters}

    Examples
    --------
    >>> text = "min\\n x + y\\nst\\n low: x + y >= 3\\n high: x <= 2\\nend\\n"
    >>> _ = pathlib.Path("m.lp").write_text(text)
    >>> svmip.solve("m.lp").objective
    3.0
    """
    options = {"relax": relax, "big_m": big_m, "start": start, "feasibility": feasibility}
    search = {"no_recognise": no_recognise, "checkpoint": checkpoint, "shard": shard}
    with showing({**settings, **options, **search}) as keywords:
        found = _core.solve(path, keywords)
    show_notices(found)
    series: dict[str, Any] = {
        name: pd.Series(found[name], found[index]) if len(found[name]) > 0 else None
        for name, index in (("values", "columns"), ("duals", "rows"), ("reduced_costs", "columns"))
    }
    return typed(Solution, found, rule=found["rule"] and Rule(found["rule"]), **series)


@documented(SolverKeywords)
def explain(
    path: Path,
    *,
    conflict: Path | None = None,
    repaired: Path | None = None,
    relax: bool = False,
    protect: Sequence[str] | None = None,
    feasibility: float | None = None,
    **settings: Unpack[SolverKeywords],
) -> Explanation:
    """Says why a model is infeasible, unbounded or badly conditioned.

    Parameters
    ----------
    path
        MPS or LP, which may be gzipped.
    conflict, repaired
        Where to save those two models, if it is infeasible.
    relax
        Explain the continuous relaxation.
    protect
        Families of rows or columns that the repair must leave as they are.
    feasibility
        How far a row or a bound may be missed before the model is infeasible (1e-7).
    {parameters}

    Examples
    --------
    >>> text = "min\\n x + y\\nst\\n low: x + y >= 3\\n high: x + y <= 2\\nend\\n"
    >>> _ = pathlib.Path("m.lp").write_text(text)
    >>> svmip.explain("m.lp").conflict.rows
    ['low', 'high']
    """
    outputs = {"conflict": conflict, "repaired": repaired, "feasibility": feasibility}
    with showing({**settings, **outputs, "relax": relax, "protect": protect}) as keywords:
        found = _core.explain(path, keywords)
    show_notices(found)
    parts: dict[str, Any] = {}
    if part := found.get("conflict"):
        parts["conflict"] = typed(
            Conflict,
            part,
            bounds=_table(part["bounds"], "column side value"),
            families=_table(part["families"], "name kind count defaults"),
        )
    if part := found.get("repair"):
        changes = [
            [item, each[item], each["side"], each["from"], each["to"], each["family"]]
            for each in part["changes"]
            for item in each.keys() & {"row", "column"}
        ]
        parts["repair"] = typed(
            Repair, part, changes=_table(changes, "item name side before after family")
        )
    if part := found.get("ray"):
        steps = [
            [each["column"], part[each["column"]], each["side"], each["stops_all"], each["family"]]
            for each in found["missing_bounds"]
        ]
        parts["ray"] = Ray(
            _table(steps, "column step missing_bound stops_all family"), found["slope"]
        )
    if part := found.get("ill_conditioned"):
        parts["condition"] = typed(Condition, part, number=found["condition"] or float("inf"))
    return typed(Explanation, found, **parts)


def diff(
    first: Path, second: Path, *, tolerance: float | None = None, structure: bool = False
) -> pd.DataFrame:
    """What would turn the first model into the second. It is empty if they are the same.

    Parameters
    ----------
    first, second
        MPS or LP, which may be gzipped.
    tolerance
        The relative difference up to which numbers are equal (1e-15).
    structure
        Compare the families and their signs, and not the numbers.

    Examples
    --------
    >>> text = "min\\n x + y\\nst\\n low: x + y >= 3\\n high: x <= 2\\nend\\n"
    >>> _ = pathlib.Path("m.lp").write_text(text)
    >>> svmip.diff("m.lp", "m.lp").empty
    True
    """
    found = _core.diff(first, second, {"tolerance": tolerance, "structure": structure})
    show_notices(found)
    return _table(found["differences"], "change item name part before after family").fillna("")
