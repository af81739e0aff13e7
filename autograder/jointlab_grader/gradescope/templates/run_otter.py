"""Starts jointlab's grader in place of otter's."""

import os
import sys
from pathlib import Path

if __name__ == "__main__":
    source = Path(__file__).resolve().parent
    sys.path.insert(0, str(source / "files"))
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from jointlab_grader.gradescope.entry import main

    main("@HOMEWORK@", source, self_test="--self-test" in sys.argv)
    sys.stdout.flush()
    os._exit(0)  # unloading the libraries would only cost time
