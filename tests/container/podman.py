"""A real Podman of the tests' own, for root on a machine that reaches no registry of images.

Its base image is made with debootstrap. All that it stores stays in one folder.
"""

import os
import shutil
import subprocess
import sys

from release.container import CERTIFICATES, bootstrap, copy_root, refuse_landlock

BASE_IMAGE = "docker.io/library/ubuntu:22.04"
_UBUNTU_MIRROR = "http://archive.ubuntu.com/ubuntu"
_SETTINGS = {
    "CONTAINERS_CONF": """
        [containers]
        netns = "host"  # for the build; grading asks for none
        [engine]
        runtime = "runc"
        cgroup_manager = "cgroupfs"
        events_logger = "none"
        tmp_dir = "{folder}/tmp"
    """,
    "CONTAINERS_STORAGE_CONF": """
        [storage]
        driver = "overlay"
        graphroot = "{folder}/images"
        runroot = "{folder}/run"
    """,
    "CONTAINERS_REGISTRIES_CONF": """
        [[registry]]
        location = "docker.io"
        blocked = true
    """,
}
# Podman would ask for higher limits than a machine may allow.
_WRAPPER = """#!/bin/sh
PATH='{path}'
case $1 in build | run)
    verb=$1
    shift
    set -- "$verb" --ulimit=nofile=4096:4096 --ulimit=nproc=4096:4096 "$@"
esac
exec podman "$@"
"""


def is_possible():
    return os.geteuid() == 0 and all(map(shutil.which, ("podman", "runc", "debootstrap")))


class Podman:
    def __init__(self, folder):
        self.folder = folder
        (folder / "bin").mkdir(parents=True, exist_ok=True)
        (folder / "bin/podman").write_text(_WRAPPER.format(path=os.environ["PATH"]))
        (folder / "bin/podman").chmod(0o755)
        self.environment = {**os.environ, "PATH": str(folder / "bin")}  # and so no Docker
        for name, text in _SETTINGS.items():
            self.environment[name] = str(folder / name)
            (folder / name).write_text(text.format(folder=folder))
        if BASE_IMAGE not in self("images", "--format={{.Repository}}:{{.Tag}}"):
            self._import_base()

    def __call__(self, *arguments):
        return subprocess.check_output(["podman", *arguments], env=self.environment, text=True)

    def _import_base(self):
        base, root, archive = (self.folder / name for name in ("jammy", "root", "base.tar"))
        if not base.exists():
            bootstrap(base, "jammy", _UBUNTU_MIRROR)
        copy_root(base, root)
        subprocess.run(["tar", "-cf", archive, "-C", root, "."], check=True)
        trust = [f"--change=ENV {name}={CERTIFICATES}" for name in ("SSL_CERT_FILE", "PIP_CERT")]
        self("import", "--quiet", *trust, archive, BASE_IMAGE)
        shutil.rmtree(root)

    def start_jointlab(self, *arguments, landlock=False):
        """Without Landlock, the container has none either: it inherits the refusal."""
        return subprocess.Popen(
            [sys.executable, "-m", "jointlab_grader", *map(str, arguments)],
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            preexec_fn=None if landlock else refuse_landlock,
            start_new_session=True,
        )
