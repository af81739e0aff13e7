"""Installs what Colab lacks. What it has stays as it is, so no restart is needed."""

import importlib
import importlib.metadata
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from packaging.requirements import Requirement

_EDITOR = "jupyterlab"  # Colab is the editor


def install_missing(requirements: Path = Path("requirements.txt")) -> None:
    """Installs the absent libraries in the file, then the absent ones that those need, and so on.

    Left to itself, pip would replace ipywidgets, for otter, with a version that Colab cannot show.
    """
    lines = (line.split("#")[0].strip() for line in requirements.read_text("utf-8").splitlines())
    wanted = [line for line in lines if line and not line.startswith("-")]
    while missing := _absent(wanted):
        print(f"Installing {', '.join(missing)}…", flush=True)
        _pip("--constraint", str(requirements.with_suffix(".pins")), *missing.values())
        importlib.invalidate_caches()
        wanted = [line for name in missing for line in importlib.metadata.requires(name) or ()]
    print("Ready. Run this cell again whenever Colab has restarted or disconnected.")


def _absent(lines: Iterable[str]) -> dict[str, str]:
    """What to ask pip for, by name."""
    absent = {}
    for requirement in map(Requirement, lines):
        applies = not requirement.marker or requirement.marker.evaluate({"extra": ""})
        present = any(importlib.metadata.distributions(name=requirement.name))
        if applies and not present and requirement.name != _EDITOR:
            absent[requirement.name] = str(requirement)
    return absent


def _pip(*arguments: str) -> None:
    command = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", *arguments]
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode:
        problem = "The libraries could not be installed. Wait a minute, and run this cell again."
        raise RuntimeError(f"{problem}\n{run.stderr.strip()}")
