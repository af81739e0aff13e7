"""A stand-in for a container: a minimal root file system, entered in namespaces of its own.

Every mount is made in a private mount namespace, and so is gone when the command ends.
"""

import errno
import os
import shutil
import ssl
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass

import psutil
import pyseccomp

CERTIFICATES = "/etc/host-certificates.crt"
_PASSED_ON = ("http_proxy", "https_proxy", "no_proxy", "pip_index_url")
_APT_SETTINGS = ("Check-Date", "Check-Valid-Until", "http", "https")


@dataclass
class Run:
    status: int
    output: str
    seconds: float
    cpu_seconds: float
    megabytes: float  # the peak of all processes together, shared pages counted once


def bootstrap(root, suite, mirror):
    command = ["debootstrap", "--variant=minbase", "--components=main", suite, root]
    if suite in ("jammy", "noble"):
        command[2] += ",universe"
    command += [mirror] if mirror else []
    run = subprocess.run(["unshare", "-m", *command], capture_output=True, text=True, timeout=1800)
    assert run.returncode == 0, run.stdout[-1000:] + run.stderr


def claim_memory_limit(root, megabytes):
    """Tells the grader of a limit where a container's control group would. Nothing enforces it."""
    (root / "sys/fs/cgroup").mkdir(parents=True, exist_ok=True)
    (root / "sys/fs/cgroup/memory.max").write_text(str(megabytes * 2**20))


def copy_root(base, root):
    """A copy that reaches package registries as this machine does."""
    subprocess.run(["cp", "--archive", "--one-file-system", base, root], check=True)
    (root / "dev/shm").chmod(0o1777)  # as Docker has it
    shutil.copy(ssl.get_default_verify_paths().cafile, root / CERTIFICATES[1:])
    if shutil.which("apt-config"):
        settings = ["apt-config", "dump", *(f"Acquire::{name}" for name in _APT_SETTINGS)]
        (root / "etc/apt/apt.conf.d/99host").write_bytes(subprocess.check_output(settings))


def refuse_landlock():
    rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    rules.set_attr(pyseccomp.Attr.CTL_NNP, 0)
    rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
    rules.load()


def run_inside(root, *command, landlock=False, timeout=600, look_every=0.02):
    environment = {
        "PATH": "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
        "HOME": "/root",
        "SSL_CERT_FILE": CERTIFICATES,
        "PIP_CERT": CERTIFICATES,
        **{name: value for name, value in os.environ.items() if name.lower() in _PASSED_ON},
    }
    enter = ["unshare", "--mount", "--pid", "--kill-child", "--mount-proc", f"--root={root}"]
    log, started, peak, cpu = root.with_suffix(".log"), time.monotonic(), 0, {}
    with log.open("wb") as output:
        process = psutil.Popen(
            [*enter, "--wd=/autograder", *command],
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            preexec_fn=None if landlock else refuse_landlock,
        )
    try:
        while process.poll() is None:
            if time.monotonic() - started > timeout:
                raise TimeoutError(f"{command} took over {timeout} s")
            peak = max(peak, _sample(process, cpu))
            time.sleep(look_every)
    finally:
        if process.poll() is None:
            process.kill()  # and with it the whole namespace
            process.wait()
    seconds = time.monotonic() - started
    return Run(process.returncode, log.read_text(), seconds, sum(cpu.values()), peak / 2**20)


def _sample(process, cpu):
    """Notes each process's CPU time, and returns their memory."""
    memory = 0
    with suppress(psutil.NoSuchProcess):
        for child in process.children(recursive=True):
            with suppress(psutil.Error):
                cpu[child.pid] = sum(child.cpu_times()[:2])
                memory += child.memory_full_info().pss
    return memory
