"""A classifier under your own constraints, and the cheapest change that flips it, in PySCIPOpt."""

import math

from loans import APPLICANT, EFFORT, X, y
from pyscipopt import Model, Variable, quicksum

import svmip


def copied(block: svmip.Block) -> tuple[Model, list[Variable]]:
    model = Model()
    model.hideOutput()
    x = [
        model.addVar(each.name, "B" if each.integer else "C", each.lower, each.upper, each.cost)
        for each in block.columns.itertuples()
    ]
    for row in block.rows():
        terms = quicksum(value * x[j] for j, value in row.terms)
        for sign, limit in (-1, row.lower), (1, row.upper):
            if math.isfinite(limit) and row.condition:
                binary, value = row.condition
                model.addConsIndicator(sign * terms <= sign * limit, x[binary], value == 1)
            elif math.isfinite(limit):
                model.addCons(sign * terms <= sign * limit)
    return model, x


# The ramp loss, with debt weighing no more than income.
training = svmip.OpenModel(X, y, formulation="milpsvm-rl")
model, x = copied(training)
weight = training.roles["weights"]
room = model.addVar("room")
model.addCons(x[weight["income"]] + x[weight["debt"]] == room)
model.optimize()
values = {each.name: model.getVal(each) for each in [*x, room]}
result = training.decode(values, model.getDualbound())
print(result.status, result.added_columns, result.rule, sep="\n")

block = result.rule.block()
model, x = copied(block)
model.addCons(x[block.roles["score"].item()] >= 0.01)
for name, j in block.roles["features"].items():
    change = model.addVar(obj=EFFORT[name])
    model.addConss([change >= sign * (x[j] - APPLICANT[name]) for sign in (1, -1)])
model.optimize()
changed = {name: model.getVal(x[j]) for name, j in block.roles["features"].items()}
print(changed)
