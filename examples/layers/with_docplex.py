"""A classifier under your own constraints, and the cheapest change that flips it, in docplex."""

import math

from docplex.mp.dvar import Var
from docplex.mp.model import Model
from loans import APPLICANT, EFFORT, X, y

import svmip


def copied(block: svmip.Block) -> tuple[Model, list[Var]]:
    model = Model()
    x = [
        model.binary_var(each.name)
        if each.integer
        else model.continuous_var(max(each.lower, -1e20), min(each.upper, 1e20), each.name)
        for each in block.columns.itertuples()
    ]
    for row in block.rows():
        terms = model.sum(value * x[j] for j, value in row.terms)
        for sign, limit in (1, row.lower), (-1, row.upper):
            if math.isfinite(limit) and row.condition:
                model.add_indicator(
                    x[row.condition[0]], sign * terms >= sign * limit, row.condition[1]
                )
            elif math.isfinite(limit):
                model.add_constraint(sign * terms >= sign * limit)
    model.minimize(model.dot(x, block.columns["cost"].tolist()))
    return model, x


# The ramp loss, with debt weighing no more than income.
training = svmip.OpenModel(X, y, formulation="milpsvm-rl")
model, x = copied(training)
weight = training.roles["weights"]
model.add_constraint(x[weight["income"]] + x[weight["debt"]] == model.continuous_var(name="room"))
model.solve()
values = {each.name: each.solution_value for each in model.iter_variables()}
result = training.decode(values, model.solve_details.best_bound)
print(result.status, result.added_columns, result.rule, sep="\n")

block = result.rule.block()
model, x = copied(block)
features = block.roles["features"].items()
model.add_constraint(x[block.roles["score"].item()] >= 0.01)
model.minimize(model.sum(EFFORT[name] * model.abs(x[j] - APPLICANT[name]) for name, j in features))
model.solve()
changed = {name: x[j].solution_value for name, j in block.roles["features"].items()}
print(changed)
