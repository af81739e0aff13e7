"""Runs notebooks' cells in forks of a warm process, with no checks, and prints the seconds each."""

import json
import os
import sys
import time
from pathlib import Path

from jointlab_grader.model.course import DEMO_TAG
from jointlab_grader.worker.libraries import libraries
from jointlab_grader.worker.warm import warm_shell

shell = warm_shell(libraries(), rehearse=True)
notebooks = [json.loads(Path(name).read_bytes()) for name in sys.argv[1:]]
seconds = []
for skipped in (DEMO_TAG, None):
    start = time.perf_counter()
    for notebook in notebooks:
        if os.fork() == 0:
            for cell in notebook["cells"]:
                if cell["cell_type"] == "code" and skipped not in cell["metadata"].get("tags", ()):
                    shell.run("".join(cell["source"]))
            os._exit(0)
        os.wait()
    seconds.append((time.perf_counter() - start) / len(notebooks))
Path("floor.json").write_text(json.dumps(seconds))
