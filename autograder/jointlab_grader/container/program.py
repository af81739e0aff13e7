"""Finds Docker or Podman, or says what to install or start."""

import shutil
import subprocess
import sys

from jointlab_grader.model.errors import UsageError

_ANSWER_SECONDS = 60  # Docker Desktop may have to wake its virtual machine
_ON_LINUX = sys.platform == "linux"
_HOW_TO_START = {
    "docker": (
        "Start it with `sudo systemctl start docker`, and join the group `docker`"
        if _ON_LINUX
        else "Start Docker Desktop"
    ),
    "podman": (
        "See what `podman info` says"
        if _ON_LINUX
        else "Run `podman machine start` (the first time, `podman machine init` before it)"
    ),
}
_WHAT_TO_INSTALL = (
    "Install Podman or Docker from your system's packages"
    if _ON_LINUX
    else "Install Docker Desktop (docker.com) or Podman (podman.io), and start it"
)


def running_program(obstacle: str) -> str:
    """The path of the first that can run a container. `obstacle` is why one is needed."""
    problems = []
    for name in _HOW_TO_START:
        if path := shutil.which(name):
            problem = _problem(name, path)
            if problem is None:
                return path
            problems.append(problem)
    advice = ". ".join(problems) or f"Neither Docker nor Podman was found. {_WHAT_TO_INSTALL}"
    raise UsageError(
        f"notebooks are graded in a container here, since {obstacle}. {advice}. "
        "Then run the same command again."
    )


def _problem(name: str, path: str) -> str | None:
    try:
        info = subprocess.run(
            [path, "info"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_ANSWER_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return f"{name.title()} did not answer within {_ANSWER_SECONDS} seconds. Restart it"
    if info.returncode:
        said = info.stderr.strip().partition("\n")[0]
        return f"{name.title()} is installed, but not ready ({said}). {_HOW_TO_START[name]}"
    if "OSType: windows" in info.stdout:
        return "Docker is set to Windows containers. Switch it to Linux containers"
    return None
