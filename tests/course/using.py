"""Uses a course as its author and its students would."""

import json
import zipfile

from jointlab_grader.authoring.samples import as_work, notebook_with
from jointlab_grader.cli import main
from jointlab_grader.model.course import Course
from jointlab_grader.model.sample import Sample
from toy import LINES


def refusal(capsys, command):
    capsys.readouterr()
    assert main(command.split()) == 2
    (line,) = capsys.readouterr().err.splitlines()
    return line


def built_with(root, settings, name=LINES):
    (root / "solutions" / name / "settings.toml").write_text(settings, encoding="utf-8")
    assert main(["build", name, "--course", str(root)]) == 0
    return Course(root).homework(name)


def solved(homework, **answers):
    samples = [Sample(question, "", code) for question, code in answers.items()]
    return notebook_with(homework, samples, "A synthetic answer.")


def marks(grader, homework, notebook):
    result = grader.grade(homework, as_work(notebook), pictures=False)
    assert result.message == ""
    return {mark.name: mark for mark in result.marks}


def earned(grader, homework, notebook):
    return {name: mark.earned for name, mark in marks(grader, homework, notebook).items()}


def blank(homework):
    return json.loads(homework.blank_notebook.read_bytes())


def text_of(homework):
    return "\n".join(cell.source for cell in homework.blank_cells)


def contents(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
