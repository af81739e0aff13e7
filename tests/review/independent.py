"""The synthetic sets of answers in independent_answers.md, as notebooks."""

import re
from pathlib import Path

from jointlab_grader.authoring.samples import notebook_with
from jointlab_grader.model.course import PACKAGED
from jointlab_grader.model.sample import Sample

PCA = PACKAGED.homework("hw4_pca")


def _answers(text):
    _, *pieces = re.split(r"(?m)^## (\w+)\n", text)
    answers = {
        name: re.sub(r"(?m)^```\w*$", "", body).strip()
        for name, body in zip(pieces[::2], pieces[1::2], strict=True)
    }
    choices = re.findall(r"(?m)^((\w+) *=.*)", answers.pop("choices"))
    return answers | {name: line for line, name in choices}


_TEXT = Path(__file__).with_name("independent_answers.md").read_text(encoding="utf-8")
SETS = [_answers(text) for text in re.split(r"(?m)^# Set \d+\n", _TEXT)[1:]]


def notebook(answers):
    samples = [Sample(q.name, "", answers.get(q.name, "")) for q in PCA.automatic]
    return notebook_with(PCA, samples, answers.get(PCA.written[0].name))
