import pytest

from jointlab_grader.grading.grader import Grader
from jointlab_grader.model.config import Config, Limits

TIGHT = Limits(cell_seconds=1, call_seconds=1, memory_mb=150, output_mb=1, disk_mb=5, processes=6)


@pytest.fixture(scope="session")
def grader():
    with Grader(Config(seed=1)) as grader:
        yield grader


@pytest.fixture(scope="session")
def strict_grader():
    with Grader(Config(seed=2, limits=TIGHT)) as grader:
        yield grader
