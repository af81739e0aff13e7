"""`jointlab mutate`: it finds weak inputs, and the real tests have none."""

import pytest

from jointlab_grader.authoring import mutation
from jointlab_grader.authoring.mutants import mutants
from jointlab_grader.cli import main
from jointlab_grader.model.course import PACKAGED

QUESTIONS = [(hw, name) for hw in PACKAGED.homeworks for name in mutation.function_questions(hw)]


def test_every_kind_of_slip_is_made_once():
    made = {m.change: m.code for m in mutants("y = np.sqrt(X.T.sum(axis=0) - 2)")}
    assert made["X.T → X"] == "y = np.sqrt(X.sum(axis=0) - 2)"
    assert made["axis=0 → axis=1"] == "y = np.sqrt(X.T.sum(axis=1) - 2)"
    assert {
        "y = np.sqrt(X.T.sum(axis=0) + 2)",
        "y = np.sqrt(X.T.sum(axis=0) - 3)",
        "y = np.sqrt(X.T.sum(axis=0))",
        "y = np.sqrt(X.T.sum() - 2)",
        "y = np.sqrt(X.T.mean(axis=0) - 2)",
        "y = X.T.sum(axis=0) - 2",
        "pass",
    } <= set(made.values())


def test_centred_inputs_alone_are_found_to_be_weak(tmp_path, capsys):
    assert main(["init", str(tmp_path)]) == 0
    command = ["mutate", "hw4_pca", "--course", str(tmp_path), "--question", "project"]
    (tmp_path / "autograder/hw4_pca/project.py").write_text(
        "from jointlab_grader.marking import Close, Function\n"
        "from jointlab_grader.marking.inputs import cloud\n"
        "from jointlab_reference.pca import project\n"
        "question = Function('project', project, Close(signs='columns'))\n"
        "question.case('centred', 9, lambda rng: (cloud(rng, 9, 3, shifted=False), 2))\n"
    )
    assert main(command) == 1
    assert "SURVIVED `X - np.mean(X, axis=0) → X`" in capsys.readouterr().out


def test_a_mutant_that_runs_on_is_stopped(monkeypatch):
    monkeypatch.setattr(mutation, "_SECONDS", 0.05)
    code = (
        "def project(X, k, right=project):\n"
        "    for _ in range(3_000_000):\n"
        "        pass\n"
        "    return right(X, k)"
    )
    homework = PACKAGED.homework("hw4_pca")
    assert not mutation._survives(homework, "project", code, 0)
    monkeypatch.undo()
    assert mutation._survives(homework, "project", code.replace("3_000_000", "3"), 0)


@pytest.mark.slow
@pytest.mark.parametrize(("homework", "name"), QUESTIONS, ids=[name for _, name in QUESTIONS])
def test_no_mutant_survives_without_a_reason(homework, name):
    tried = list(mutation.trials(homework, name, seed=1))
    assert tried
    assert [trial.change for trial in tried if trial.is_fault] == []
