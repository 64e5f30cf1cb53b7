"""A classifier under your own constraints, and the cheapest change that flips it, in gurobipy."""

import gurobipy as gp
from loans import APPLICANT, EFFORT, X, y

import svmip


def copied(block: svmip.Block) -> tuple[gp.Model, list[gp.Var]]:
    model = gp.Model(env=gp.Env(params={"OutputFlag": 0}))
    x = [
        model.addVar(each.lower, each.upper, each.cost, "I" if each.integer else "C", each.name)
        for each in block.columns.itertuples()
    ]
    for row in block.rows():
        terms = gp.quicksum(value * x[j] for j, value in row.terms)
        for side, limit in (terms >= row.lower, row.lower), (terms <= row.upper, row.upper):
            if abs(limit) < gp.GRB.INFINITY and row.condition:
                model.addGenConstrIndicator(x[row.condition[0]], row.condition[1], side)
            elif abs(limit) < gp.GRB.INFINITY:
                model.addConstr(side)
    return model, x


# The ramp loss, with debt weighing no more than income.
training = svmip.OpenModel(X, y, formulation="milpsvm-rl")
model, x = copied(training)
weight = training.roles["weights"]
room = model.addVar(name="room")
model.addConstr(x[weight["income"]] + x[weight["debt"]] == room)
model.optimize()
result = training.decode({each.VarName: each.X for each in model.getVars()}, model.ObjBound)
print(result.status, result.added_columns, result.rule, sep="\n")

block = result.rule.block()
model, x = copied(block)
model.addConstr(x[block.roles["score"].item()] >= 0.01)
for name, j in block.roles["features"].items():
    change = model.addVar(obj=EFFORT[name])
    model.addConstrs(change >= sign * (x[j] - APPLICANT[name]) for sign in (1, -1))
model.optimize()
changed = {name: x[j].X for name, j in block.roles["features"].items()}
print(changed)
