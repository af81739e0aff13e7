"""A slip that costs marks must show in the public check, while it can still be mended."""

import runpy

import numpy as np
import pytest
from otter import test_files

from jointlab.verdict import WrongAnswer
from jointlab_grader.authoring.samples import written_samples
from jointlab_grader.model.course import PACKAGED

HOMEWORK = PACKAGED.homework("hw3_transforms")
SLIPS = [
    sample
    for question in HOMEWORK.automatic
    for sample in written_samples(HOMEWORK, question.name)
    # Plots are held to the same rules in public as in the hidden tests.
    if sample.cause and not question.name.startswith("plot_")
]


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("slip", SLIPS, ids=lambda s: f"{s.question}: {s.cause}: {s.title}")
def test_the_public_check_fails(slip):
    public = runpy.run_path(str(HOMEWORK.blank_notebook.parent / "tests" / f"{slip.question}.py"))
    (check,) = (each for each in public.values() if isinstance(each, test_files.test_case))
    env = {"np": np}
    exec(slip.code, env)
    with pytest.raises(WrongAnswer) as verdict:
        check.test_func(env)
    assert "NameError" not in verdict.value.problem
