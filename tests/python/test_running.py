import os
import signal
import threading

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV

import svmip


@pytest.fixture(autouse=True)
def ctrl_c_is_heard():
    """A job that a shell starts in the background ignores it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, signal.SIG_DFL if before is None else before)


@pytest.fixture
def hard():
    """No proof for these comes within the tests' time limit."""
    random = np.random.default_rng(3)
    X = random.normal(size=(400, 12))
    return X, X[:, 0] + random.normal(size=400) > 0


def test_another_thread_runs_and_its_ctrl_c_keeps_the_best_rule(hard):
    begun = threading.Event()

    def interrupt():
        begun.wait()
        os.kill(os.getpid(), signal.SIGINT)

    def show(now):
        if now.objective is not None:
            begun.set()

    threading.Thread(target=interrupt, daemon=True).start()
    fitted = svmip.SVMIPClassifier(time_limit=60, progress=show)
    with pytest.warns(svmip.UnprovedWarning, match="interrupted"), pytest.raises(KeyboardInterrupt):
        fitted.fit(*hard)
    assert (fitted.status_, fitted.stopped_) == ("feasible", "interrupted")
    assert fitted.score(*hard) > 0.7


@pytest.mark.filterwarnings("ignore")
def test_ctrl_c_ends_a_whole_search(hard):
    signals = []

    def show(now):
        if now.objective is not None and not signals:
            signals.append(os.kill(os.getpid(), signal.SIGINT))

    search = GridSearchCV(svmip.SVMIPClassifier(time_limit=5, progress=show), {"C": [1, 2]}, cv=2)
    with pytest.raises(KeyboardInterrupt):
        search.fit(*hard)


def test_an_exception_from_progress_stops_the_solve(hard):
    def show(now):
        raise LookupError(now)

    with pytest.raises(LookupError, match="Progress"):
        svmip.train(*hard, time_limit=60, progress=show)


def test_progress_can_be_a_live_line(points, capsys):
    svmip.train(*points, progress=True)
    assert "objective" in capsys.readouterr().err


def test_progress_may_measure_a_trainer_but_not_change_it(points):
    trainer = svmip.Trainer(*points)
    with pytest.raises(svmip.InputError, match="is solving"):
        trainer.solve(progress=lambda now: trainer.remove([len(trainer)]))
    assert trainer.solve().status == "optimal"


def test_a_solver_takes_its_parameters_and_leaves_its_log(tmp_path, need):
    need(program="cbc")
    model = tmp_path / "m.lp"
    model.write_text("min\n x\nst\n 2 x >= 3\ngeneral\n x\nend\n")
    (tmp_path / "start").write_text("x 5\n")
    log = tmp_path / "log"
    found = svmip.solve(
        model, solver="cbc-cli", param={"maxNodes": 77}, solver_log=log, start=tmp_path / "start"
    )
    assert found.objective == 2
    assert "maxNodes was changed" in log.read_text()
    with pytest.raises(svmip.InputError, match="nonsense"):
        svmip.solve(model, solver="cbc-cli", param={"nonsense": 1})


@pytest.mark.filterwarnings("ignore::svmip.UnprovedWarning")
def test_shards_and_a_last_call_prove_the_optimum(hard, tmp_path):
    X, y = hard[0][:200, :5], hard[1][:200]
    part = svmip.train(X, y, checkpoint=tmp_path, shard="1/2")
    assert (part.status, part.stopped) == ("feasible", "shard")
    whole = svmip.train(X, y, checkpoint=tmp_path)
    assert whole.status == "optimal"
    assert whole.objective == pytest.approx(svmip.train(X, y).objective, rel=2e-4)
