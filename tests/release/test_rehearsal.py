import os
import shutil
import sys

import pytest


@pytest.mark.slow
@pytest.mark.skipif(
    sys.platform != "linux" or os.geteuid() != 0 or not shutil.which("debootstrap"),
    reason="needs root and debootstrap",
)
def test_gradescope_and_otter_grade_in_a_fresh_root(capsys):
    from release.rehearse import main

    main([])
    assert "Both rehearsals passed." in capsys.readouterr().out
