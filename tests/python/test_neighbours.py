"""svmip in one process with other solvers, modelling layers and a cluster."""

import runpy
import subprocess
import sys
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import minimize
from sklearn.model_selection import GridSearchCV

import svmip

pytestmark = pytest.mark.filterwarnings("ignore")
EXAMPLES = Path(__file__).parents[2] / "examples/layers"
# Each minimises a whole x with 2 x >= 3.
SOLVES = {
    "svmip": "v = svmip.solve('m.lp').objective",
    "gurobipy": "m = gurobipy.read('m.lp'); m.optimize(); v = m.ObjVal",
    "cplex": "m = cplex.Cplex('m.lp'); m.solve(); v = m.solution.get_objective_value()",
    "highspy": "m = highspy.Highs(); m.readModel('m.lp'); m.run(); v = m.getObjectiveValue()",
    "pyscipopt": "m = pyscipopt.Model(); m.readProblem('m.lp'); m.optimize(); v = m.getObjVal()",
    "mip": "m = mip.Model(solver_name='CBC'); m.read('m.lp'); m.optimize(); v = m.objective_value",
    "pulp": "_, m = pulp.LpProblem.fromMPS('m.mps'); m.solve(); v = m.objective.value()",
}


@pytest.mark.parametrize("order", [1, -1])
def test_every_solver_works_beside_svmip(order, tmp_path, need):
    need(*SOLVES)
    (tmp_path / "m.lp").write_text(
        "min\n o: x\nst\n r: 2 x >= 3\nbounds\n x <= 9\ngeneral\n x\nend\n"
    )
    svmip.convert(tmp_path / "m.lp", tmp_path / "m.mps")
    names = list(SOLVES)[::order]
    solves = [f"{SOLVES[name]}; assert v == 2" for name in 2 * names]
    # Under conda, SciPy needs conda's C++ library, which it gets only if it comes first.
    script = "\n".join([f"import scipy.spatial, {', '.join(names)}", *solves])
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("layer", ["gurobipy", "docplex", "pyscipopt", "pyomo"])
def test_the_examples_keep_their_constraint_and_flip_the_prediction(layer, monkeypatch, need):
    need(layer)
    monkeypatch.syspath_prepend(EXAMPLES)
    found = runpy.run_path(str(EXAMPLES / f"with_{layer}.py"))
    result, changed = found["result"], found["changed"]
    weights = dict(zip(result.rule.feature_names, result.rule.coef[0], strict=True))
    assert (result.status, result.proof) == ("optimal", "solver")
    assert_allclose(weights["income"] + weights["debt"], result.added_columns["room"], atol=1e-6)
    assert result.objective > svmip.train(found["X"], found["y"]).objective + 0.1
    assert_allclose(result.objective, 194 / 13, rtol=2e-4)
    home = "own" if changed["home=own"] > 0.5 else "rent"
    row = pd.DataFrame({"income": [changed["income"]], "debt": [changed["debt"]], "home": [home]})
    assert_allclose(result.rule.decision_function(row), 0.01, atol=1e-5)


def test_an_open_model_has_the_objective_of_training(points):
    model = svmip.OpenModel(*points, formulation="svm")
    cost, squares = model.columns["cost"].to_numpy(), model.quadratic.toarray()
    found = minimize(
        lambda x: cost @ x + x @ squares @ x / 2,
        np.zeros(len(cost)),
        bounds=model.columns[["lower", "upper"]].to_numpy(),
        constraints={"type": "ineq", "fun": lambda x: model.matrix @ x - model.row_lower},
    )
    result = model.decode([*found.x, 7])
    assert (result.status, result.added_columns) == ("feasible", {str(len(cost)): 7})
    assert_allclose(result.objective, svmip.train(*points, formulation="svm").objective, rtol=1e-4)
    assert model.decode(found.x, bound=found.fun + 1).status == "feasible"
    with pytest.raises(svmip.CheckError, match="infeasible"):
        model.decode(np.zeros(len(cost)))


def test_a_rule_is_written_as_rows(loans, tmp_path):
    table, y = loans
    rule = svmip.train(table, y, formulation="svm").rule
    rule.deploy(tmp_path / "rule.lp", "lp")
    text = (tmp_path / "rule.lp").read_text()
    rows = text[text.index("Subject To") :].replace("Subject To", "st\n income = 55\n children = 2")
    (tmp_path / "best.lp").write_text("max\n score\n" + rows)
    levels = [[55], ["north", "south", "east"], [2], [False, True], ["a", "b"]]
    every = pd.MultiIndex.from_product(levels, names=table.columns).to_frame(index=False)
    assert_allclose(
        svmip.solve(tmp_path / "best.lp").objective, rule.decision_function(every).max()
    )


def test_a_search_runs_on_a_dask_cluster(points, need):
    need("distributed")
    from distributed import Client

    search = GridSearchCV(svmip.SVMIPClassifier(n_jobs=1), {"C": [0.5, 5]}, cv=3, n_jobs=2)
    here = search.set_params(n_jobs=1).fit(*points).cv_results_["mean_test_score"]
    cluster = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with Client(host="127.0.0.1", **cluster), joblib.parallel_backend("dask"):
        there = search.set_params(n_jobs=2).fit(*points).cv_results_["mean_test_score"]
    assert_array_equal(here, there)


def test_a_proof_runs_on_a_dask_cluster(tmp_path, need):
    need("distributed")
    command = [sys.executable, EXAMPLES.parent / "proof_dask.py", tmp_path]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert output.startswith("optimal")
    assert len(list(tmp_path.glob("share-1-*.checkpoint"))) == 8
