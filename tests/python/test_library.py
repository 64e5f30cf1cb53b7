import html
import pickle
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import svmip

INFEASIBLE = (
    "min\n x\nst\n demand: x + y >= 10\n cap: x <= 2\n idle: y >= 1\nbounds\n y <= 5\nend\n"
)


@pytest.fixture
def model(tmp_path):
    def write(text, name="m.lp"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


@pytest.mark.parametrize("encoding", ["bigm", "indicator", "sos1"])
def test_an_export_decodes_to_the_trained_optimum(points, tmp_path, encoding):
    X, y = points[0][:24], points[1][:24]
    made = svmip.export(X, y, tmp_path / "m.mps", encoding=encoding, C=2)
    assert made.size.integers == 24
    solved = svmip.solve(tmp_path / "m.mps")
    solved.values.to_csv(tmp_path / "m.sol", sep=" ", header=False)
    assert svmip.audit(tmp_path / "m.mps", solution=tmp_path / "m.sol").errors == 0
    with pytest.warns(svmip.SvmipWarning):
        decoded = svmip.decode(tmp_path / "m.mps", tmp_path / "m.sol")
    assert_allclose(decoded.objective, svmip.train(X, y, C=2).objective, rtol=1e-4)
    assert np.mean(decoded.rule.predict(X) == y) == decoded.accuracy


def test_explain_gives_typed_reasons(model, tmp_path):
    found = svmip.explain(
        model(INFEASIBLE), conflict=tmp_path / "c.mps", repaired=tmp_path / "r.lp"
    )
    assert (found.status, found.conflict.rows) == ("infeasible", ["demand", "cap"])
    assert found.conflict.bounds.to_numpy().tolist() == [["y", "upper", 5]]
    assert str(found.conflict) == "demand: x + y >= 10\ncap: x <= 2\ny <= 5"
    assert pickle.loads(pickle.dumps(found)).repair.total == pytest.approx(3)
    assert svmip.solve(tmp_path / "c.mps").values is None
    assert svmip.explain(tmp_path / "r.lp").condition.number < 10
    ray = svmip.explain(model("max\n x\nst\n x - 2 y <= 1\nend\n")).ray
    assert dict(zip(ray.steps["column"], ray.steps["step"], strict=True)) == {"x": 1, "y": 0.5}


def test_audit_solve_and_diff_give_frames(model, tmp_path):
    assert svmip.audit(model(INFEASIBLE)).findings["code"].tolist() == ["infeasible-bounds"]
    first = model("max\n 3 x + y\nst\n room: 2 x + 2 y <= 5\ngeneral\n x\nend\n")
    relaxed = svmip.solve(first, relax=True)
    assert (relaxed.objective, relaxed.duals["room"], relaxed.reduced_costs["y"]) == (7.5, 1.5, -2)
    svmip.convert(first, tmp_path / "same.mps", target="scip")
    assert svmip.diff(first, tmp_path / "same.mps").empty
    second = model(first.read_text().replace("<= 5", "<= 6"), "other.lp")
    assert svmip.diff(first, second).to_numpy().tolist() == [
        ["changed", "row", "room", "upper", "5", "6", "room"]
    ]
    assert svmip.diff(first, second, structure=True).empty


def test_a_review_is_by_family_and_can_be_accepted(model, tmp_path):
    rows = "".join(f" link({t}): x({t}) - 1e6 on <= 0\n" for t in range(3))
    path = model(f"min\n on\nst\n{rows} cap: x(0) + x(1) + x(2) = 30\nbinary\n on\nend\n")
    found = svmip.audit(path, fail_on="warning", report=tmp_path / "r.html")
    assert found.families["count"].tolist() == [3, 1, 1, 3] and not found.passed
    assert (
        set(found.findings["family"]) == {"link"} and "--" not in (tmp_path / "r.html").read_text()
    )
    (tmp_path / "old.json").write_text(found.json)
    assert svmip.audit(path, fail_on="warning", baseline=tmp_path / "old.json").passed
    with pytest.warns(svmip.SvmipWarning, match="from 1e.06 to 30"):
        svmip.convert(path, tmp_path / "tight.lp", tighten=True)
    assert svmip.audit(tmp_path / "tight.lp", fail_on="warning").passed
    repair = svmip.explain(model(INFEASIBLE), protect=["demand", "y"]).repair
    assert repair.changes["family"].tolist() == ["cap"]


def test_errors_have_their_kinds(model, points, tmp_path):
    with pytest.raises(OSError, match="absent.lp"):
        svmip.audit(tmp_path / "absent.lp")
    with pytest.raises(svmip.FileError, match="m.lp:4"):
        svmip.solve(model("min\n x\nst\n x y >= 1\nend\n"))
    with pytest.raises(TypeError, match="'colour'"):
        svmip.train(*points, colour=1)
    with pytest.raises(svmip.DataError, match="inf"):
        svmip.train(np.where(points[0] > 9, np.inf, points[0]), points[1])
    with pytest.raises(svmip.DataError, match="only some of the columns"):
        svmip.train(pd.DataFrame(points[0], columns=["a", 0]), points[1])


def test_suspects_are_indexed_like_the_data(points):
    X, y = points
    ranked = svmip.suspects(pd.DataFrame(X, index=[f"p{k}" for k in range(60)]), y)
    assert set(ranked.index[:3]) == {"p0", "p1", "p2"}
    assert ranked["score"].is_monotonic_decreasing
    assert_array_equal(ranked["label"], y[ranked["id"] - 1])


@pytest.mark.filterwarnings("ignore::svmip.SvmipWarning")
def test_a_trainer_keeps_the_optimum_of_its_examples(loans, program):
    table, y = loans[0][4:], loans[1][4:]
    trainer = svmip.Trainer(table[:50], y[:50], formulation="lpsvm")
    trainer.solve()
    weights = np.r_[np.ones(50), np.full(26, 2.0)]
    assert trainer.add(table[50:], y[50:], weights[50:]) == list(range(51, 77))
    trainer.remove(np.array([1, 2]))
    with pytest.raises(svmip.InputError):
        trainer.remove([3, 1])
    fresh = svmip.train(table[2:], y[2:], weights[2:], formulation="lpsvm")
    assert_allclose(trainer.solve().objective, fresh.objective)
    trainer.save("t.state")
    program("update t.state --remove 3")
    assert len(svmip.Trainer.load("t.state")) == len(trainer) - 1 == 73


def test_a_rule_shows_its_report_and_deploys(points, tmp_path):
    X, y = points
    table = pd.DataFrame(X, columns=["<b>", "width"])
    rule = svmip.train(table, y).rule
    page = html.unescape(rule._repr_html_())
    assert "<svg" in page and "&lt;b&gt;" in page
    assert "<b>" not in pickle.loads(pickle.dumps(rule))._repr_html_()
    assert_allclose(rule.diagnosis.margins["decision_value"], rule.decision_function(table))
    rule.deploy(tmp_path / "rule.sql", "sql")
    with closing(sqlite3.connect(":memory:")) as database:
        table.to_sql("data", database)
        scored = pd.read_sql((tmp_path / "rule.sql").read_text(), database)
    assert_allclose(scored["decision_value"], rule.decision_function(table))


def test_the_example_notebook_runs(tmp_path, need):
    need("nbclient", "nbformat")
    import nbclient
    import nbformat

    notebook = nbformat.read(Path(__file__).parents[2] / "examples" / "tour.ipynb", as_version=4)

    nbclient.execute(notebook, cwd=tmp_path, extra_arguments=["--HistoryManager.enabled=False"])
    shown = str([cell.get("outputs") for cell in notebook.cells])
    assert "optimal" in shown and "<iframe" in shown and "cannot" in shown


def test_every_option_of_training_is_a_keyword_and_a_parameter():
    in_y = {"label", "positive", "weight"}
    options = set(svmip._core.keywords) - in_y - {"checkpoint", "shard"} | {"progress"}
    assert set(svmip._keywords.TuneKeywords.__annotations__) == options
    training = set(svmip._keywords.TrainKeywords.__annotations__)
    renamed = {"seed", "threads", "random_state", "n_jobs"}
    assert set(svmip.SVMIPClassifier().get_params()) ^ training == renamed
    assert svmip._core.keywords["max_columns"] in svmip.SVMIPClassifier.__doc__


def test_solve_recognises_a_classifier_and_gives_its_rule(tmp_path):
    X, y = [[1.0], [-1.0], [10.0], [2.0], [-2.0]], [1, -1, -1, 1, -1]
    path = tmp_path / "m.lp"
    svmip.export(X, y, path, formulation="milpsvm-rl", C=2)
    found = svmip.solve(path)
    assert (found.solver, found.objective) == ("spatial", pytest.approx(5))
    assert found.recognised == svmip.audit(path).recognised
    assert found.recognised["examples"] == len(y)
    assert found.rule.predict([[3.0], [-3.0]]).tolist() == [1, -1]
    general = svmip.solve(path, no_recognise=True)
    assert (general.recognised, general.rule) == (None, None)
    assert general.objective == pytest.approx(5)
