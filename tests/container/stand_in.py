"""Answers as Docker or Podman would, and notes each call. It confines by Landlock alone."""

import os
import pickle
import sys
from contextlib import nullcontext
from pathlib import Path


def install(folder, name="docker"):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(f'#!/bin/sh\nexec "{sys.executable}" "{__file__}" "$0" "$@"\n')
    (folder / name).chmod(0o755)


def calls(folder, verb):
    lines = (folder / "calls").read_text().splitlines()
    return [line.split() for line in lines if line.split()[1] == verb]


def _run(files):
    for name, content in pickle.load(sys.stdin.buffer).items():
        (files / name).parent.mkdir(parents=True, exist_ok=True)
        (files / name).write_bytes(content)
    sys.path.insert(0, str(files))
    from jointlab_grader.container import inside

    assert Path(inside.__file__).is_relative_to(files)
    machine = inside.ThisMachine
    inside.sealed = lambda private, scratch: nullcontext()
    inside.ThisMachine = lambda *arguments, separate_user: machine(*arguments)
    inside.serve()


if __name__ == "__main__":
    program, verb, *rest = sys.argv[1:]
    folder = Path(program).parent
    with (folder / "calls").open("a") as log:
        print(Path(program).name, verb, *rest, file=log)
    if verb == "image":
        sys.exit(not (folder / rest[-1]).exists())
    if verb == "build":
        (folder / rest[rest.index("--tag") + 1]).touch()
    if verb == "run":
        _run(folder / f"container-{os.getpid()}")
