"""No way of carrying a hidden input into the feedback works."""

from dataclasses import replace

import pytest

from grading.editing import answering, grade, losses

HEX = "[float(x).hex() for x in X.ravel()[:4]]"
SPIES = {
    "in an error": f"def project(X, k):\n    raise ValueError({HEX})",
    "in an error's class": f"def project(X, k):\n    raise type(str({HEX}), (Exception,), {{}})",
    "in a result's class": f"def project(X, k):\n    return type(str({HEX}), (), {{}})()",
    "in a verdict": "from jointlab.verdict import WrongAnswer\n"
    f"def project(X, k):\n    raise WrongAnswer('x', str({HEX}))",
    "kept for the next call": "seen = []\n"
    f"def project(X, k):\n    seen.extend({HEX})\n    raise ValueError(seen)",
    "kept in a file": f"def project(X, k):\n    print({HEX}, file=open('notes.txt', 'a'))\n"
    "    raise ValueError(open('notes.txt').read())",
}


@pytest.mark.parametrize("source", SPIES.values(), ids=SPIES)
def test_feedback_is_the_same_whatever_the_hidden_inputs(grader, strict_grader, source):
    """The two graders have different seeds."""
    work = replace(answering("project", source), helpers={"notes.txt": b""})
    one, other = (grade(each, work, only=["project"]) for each in (grader, strict_grader))
    assert losses(one) and one == other
