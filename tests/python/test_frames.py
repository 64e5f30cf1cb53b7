"""A table means the same as a data frame and as a file, however either spells its cells."""

import pathlib
import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone

import svmip

pytestmark = pytest.mark.filterwarnings("ignore::svmip.SvmipWarning")


def write_table(cells, labels=("no", "yes")):
    rows = [f"{cells[k % len(cells)]},2020-01-{k + 1:02},{labels[k % 2]}\n" for k in range(24)]
    with open("t.csv", "w") as out:
        out.writelines(["f,day,label\n", *rows])
    return pd.read_csv("t.csv", parse_dates=["day"])


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        (["true", "false"], ("true", "false")),
        (["TRUE", "FALSE", "TRUE", ""], ("0", "1")),
        ([" a", " b", " a", " ?"], ("no", "yes")),
        (["-1", "2", "-3", "4", "?", "5"], ("-1", "+1")),
    ],
)
def test_what_pandas_reads_trains_and_predicts_as_the_file_does(program, cells, labels):
    table = write_table(cells, labels)
    X, y = table[["f", "day"]], table["label"]
    trained = program("train t.csv -f svm -o r.json")
    program("predict r.json t.csv -o p.csv")
    rule = svmip.Rule.load("r.json")
    assert_allclose(rule.decision_function(X), pd.read_csv("p.csv")["decision_value"])
    assert np.mean(rule.predict(X) == y) == trained["accuracy"]
    assert rule.diagnose(X, y).scores["accuracy"] == trained["accuracy"]
    assert_allclose(svmip.train(X, y, formulation="svm").objective, trained["objective"])


def test_a_rules_own_missing_marks_hold_for_frames(program):
    table = write_table(["1", "5", "2", "-999"])
    program("train t.csv -f svm --na=-999 -o r.json")
    program("predict r.json t.csv -o p.csv")
    values = svmip.Rule.load("r.json").decision_function(table)
    assert_allclose(values, pd.read_csv("p.csv")["decision_value"])


@pytest.mark.parametrize("levels", [["1.1", "1.10"], ["NA", "EU"], [3, 4], ["a", "a "]])
def test_declared_categories_stay_apart(levels):
    X, y = pd.DataFrame({"f": pd.Categorical(levels * 10)}), np.array([0, 1] * 10)
    rule = svmip.train(X, y).rule
    for k in (0, 1):
        assert_array_equal(rule.predict(X[k::2]), y[k::2])


def test_a_level_like_a_missing_mark_is_a_level_for_the_program_too(program):
    X = pd.DataFrame({"f": pd.Categorical(["NA", "EU", "EU"] * 8)})
    svmip.train(X, X["f"] == "NA").rule.save("r.json")
    X.to_csv("t.csv", index=False)
    program("predict r.json t.csv -o p.csv")
    assert_array_equal(pd.read_csv("p.csv")["label"], X["f"] == "NA")


def test_truth_values_and_noughts_and_ones_stand_for_each_other():
    truths = pd.DataFrame({"f": [True, False] * 10})
    y = pd.Series([1, 0] * 10, dtype="Int64")
    for trained in (truths, truths.astype(int)):
        for given in (truths, truths.astype(int), truths.to_numpy()):
            predicted = svmip.train(trained, y).rule.predict(given)
            assert predicted.dtype == np.int64
            assert_array_equal(predicted, y)


def test_a_stray_word_among_numbers_is_refused():
    with pytest.raises(svmip.DataError, match="'oops' is not a number"):
        svmip.train(pd.DataFrame({"f": [*range(19), "oops"]}), [0, 1] * 10)


def halves(**columns):
    y = np.repeat([0, 1], 100)
    rng = np.random.default_rng(0)
    return pd.DataFrame({name: make(y, rng) for name, make in columns.items()}), y


def signal(y, rng):
    return rng.normal(4 * y - 2)


@pytest.mark.parametrize(
    "columns",
    [
        {"id": lambda y, rng: np.arange(200), "x": signal},
        {"x": lambda y, rng: signal(y, rng) / 1e4},
        {"income": lambda y, rng: rng.integers(2e4, 9e4, 200), "x": signal},
        {"region": lambda y, rng: np.array(["EU", "NA"])[y]},
        {"code": lambda y, rng: np.array(["01", "001"])[y]},
        {"smoker": lambda y, rng: y == 1},
    ],
)
def test_an_ordinary_frame_needs_no_options(columns):
    X, y = halves(**columns)
    model = svmip.SVMIPClassifier().fit(X, y)
    later = X.assign(id=X["id"] + 200) if "id" in X else X
    assert model.score(later, y) > 0.9
    assert "id" not in model.rule_.feature_names
    assert ("income" in model.rule_.feature_names) == ("income" in X)


def test_an_estimator_pickled_by_an_earlier_release_still_works(need):
    need("numpy._core")  # NumPy 2 wrote its arrays.
    folder = pathlib.Path(__file__).parent.parent / "fixtures" / "v2"
    model = pickle.loads((folder / "members.pickle").read_bytes())
    table = pd.read_csv(folder / "members.csv", dtype={"code": str})
    X, y = table.drop(columns="label"), table["label"]
    expected = np.loadtxt(folder / "members-pickle.expected")
    assert_allclose(model.decision_function(X), expected)
    assert clone(model).fit(X, y).scale_ == "none"
