#!/usr/bin/env bash
# Builds the grading image: a Python of its own in @PREFIX@, with pinned libraries.
set -euo pipefail
trap 'echo "jointlab: SET-UP FAILED at line $LINENO of setup.sh. Do not use this image." >&2' ERR
umask 022
cd /autograder/source
export DEBIAN_FRONTEND=noninteractive PIP_NO_CACHE_DIR=1 PIP_ONLY_BINARY=:all:
export PIP_ROOT_USER_ACTION=ignore PIP_DISABLE_PIP_VERSION_CHECK=1

echo "jointlab: 1 of 3, the system's packages"
apt-get update -qq
apt-get install -qq --no-install-recommends ca-certificates libseccomp2 python3-pip

echo "jointlab: 2 of 3, Python @PYTHON@"
# The system's Python is too old and stays as it is. It only runs conda-forge's installer library.
tools=$(mktemp -d)
/usr/bin/python3 -m pip install --quiet --no-deps --target "$tools" py-rattler==0.28.0
PYTHONPATH=$tools /usr/bin/python3 - "$tools/cache" <<'PYTHON'
import asyncio, os, sys
from rattler import VirtualPackage, install, solve

async def main():
    wanted = ["python==@PYTHON@", "pip"]
    packages = await solve(["conda-forge"], wanted, virtual_packages=VirtualPackage.detect())
    await install(packages, "@PREFIX@", cache_dir=sys.argv[1], show_progress=False)

asyncio.run(main())
os._exit(0)  # the library's threads may still be running, and can crash an ordinary exit
PYTHON
rm -rf "$tools"

echo "jointlab: 3 of 3, the libraries, which takes longest"
python=@PREFIX@/bin/python
$python -m pip install --quiet --requirement requirements.txt
$python -m pip install --quiet --no-deps @otter-grader@ @fica@

# This also builds Matplotlib's list of fonts, where the grader will look for it.
MPLCONFIGDIR=@PREFIX@/cache/jointlab/matplotlib $python -I - <<'PYTHON'
import charset_normalizer, corner, ipywidgets, landlock, otter, platformdirs, psutil, pydantic
import pyseccomp, seaborn, sklearn.datasets

pyseccomp.SyscallFilter(pyseccomp.ALLOW).load()
PYTHON

# `otter grade` adds the grader and its tests only after this script.
if [ -d files ]; then
    $python -m compileall -q files
    XDG_CACHE_HOME=@PREFIX@/cache $python -X utf8 run_otter.py --self-test
fi
echo "jointlab: set-up finished."
