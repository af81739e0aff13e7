"""The container's first process. It takes the grader and the course from its input."""

import os
import pickle
import sys
from pathlib import Path

FILES = Path("/autograder/source/files")

if __name__ == "__main__":
    if grader := os.fork():
        # Orphans come to the first process, and stay as zombies unless it waits for them.
        while os.wait()[0] != grader:
            pass
        sys.exit()  # the kernel now ends every other process

    os.umask(0o022)
    for name, content in pickle.load(sys.stdin.buffer).items():
        (FILES / name).parent.mkdir(parents=True, exist_ok=True)
        (FILES / name).write_bytes(content)
    sys.path.insert(0, str(FILES))
    from jointlab_grader.container.inside import serve

    serve()
