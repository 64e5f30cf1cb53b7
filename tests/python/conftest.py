import importlib.util
import json
import os
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def need():
    """Skips the test without these packages or that program, unless nothing may be skipped."""

    def check(*packages, program=None):
        absent = [name for name in packages if importlib.util.find_spec(name) is None]
        absent += [program] if program and shutil.which(program) is None else []
        if absent:
            (pytest.fail if "SVMIP_NO_SKIPS" in os.environ else pytest.skip)(f"needs {absent}")

    return check


@pytest.fixture
def program(tmp_path, monkeypatch, need):
    """Runs the svmip on PATH in a scratch folder, and returns its JSON."""
    need(program="svmip")
    monkeypatch.chdir(tmp_path)

    def run(command):
        done = subprocess.run(["svmip", *command.split(), "--json"], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.fixture
def points():
    """Two overlapping classes in the plane, whose first three labels are wrong and far out."""
    random = np.random.default_rng(1)
    y = np.arange(60) % 2
    X = random.normal(size=(60, 2)) + 2.5 * y[:, None]
    X[:3], y[:3] = X[:3] + 9, 0
    return X, y


@pytest.fixture
def loans():
    """A table with a category, a truth value, missing cells and words as labels."""
    random = np.random.default_rng(2)
    table = pd.DataFrame(
        {
            "income": random.normal(50, 10, 80).round(1),
            "region": random.choice(["north", "south", "east"], 80),
            "children": pd.array(random.integers(0, 4, 80), dtype="Int64"),
            "owner": random.random(80) < 0.5,
            "grade": pd.Categorical(random.choice(["a", "b"], 80)),
        }
    )
    score = table["income"] - 50 + 8 * (table["region"] == "south") + random.normal(0, 3, 80)
    for row, column in enumerate(["income", "region", "children", "grade"]):
        table.loc[row, column] = None
    return table, pd.Series(np.where(score > 2, "repaid", "lost"), name="outcome")
