"""A classifier under your own constraints, and the cheapest change that flips it, in Pyomo."""

import pyomo.environ as pyo
from loans import APPLICANT, EFFORT, X, y

import svmip


def copied(block: svmip.Block) -> pyo.ConcreteModel:
    assert not block.indicators, "Pyomo has no indicators, so the block needs a big_m"
    model = pyo.ConcreteModel()
    model.x = pyo.Var(range(len(block.columns)))
    for j, each in enumerate(block.columns.itertuples()):
        model.x[j].domain = pyo.Integers if each.integer else pyo.Reals
        model.x[j].bounds = each.lower, each.upper
    model.rows = pyo.ConstraintList()
    for row in block.rows():
        model.rows.add((row.lower, sum(value * model.x[j] for j, value in row.terms), row.upper))
    return model


# The ramp loss, with debt weighing no more than income. No example may miss its margin by over 52.
training = svmip.OpenModel(X, y, formulation="milpsvm-rl", big_m=50)
model = copied(training)
weight = training.roles["weights"]
model.room = pyo.Var(bounds=(0, None))
model.rows.add(model.x[weight["income"]] + model.x[weight["debt"]] == model.room)
model.cost = pyo.Objective(
    expr=sum(cost * model.x[j] for j, cost in training.columns["cost"].items())
)
solved = pyo.SolverFactory("appsi_highs").solve(model)
values = {name: model.x[j].value for j, name in training.columns["name"].items()}
result = training.decode({**values, "room": model.room.value}, solved.problem.lower_bound)
print(result.status, result.added_columns, result.rule, sep="\n")

block = result.rule.block()
model = copied(block)
model.change = pyo.Var(list(EFFORT))
model.rows.add(model.x[block.roles["score"].item()] >= 0.01)
for name, j in block.roles["features"].items():
    for sign in 1, -1:
        model.rows.add(model.change[name] >= sign * (model.x[j] - APPLICANT[name]))
model.cost = pyo.Objective(expr=sum(EFFORT[name] * model.change[name] for name in EFFORT))
pyo.SolverFactory("appsi_highs").solve(model)
changed = {name: model.x[j].value for name, j in block.roles["features"].items()}
print(changed)
