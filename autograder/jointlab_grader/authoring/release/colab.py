"""Makes the one-file notebook for Colab: the blank notebook, and a cell that holds the rest."""

import base64
import bz2
import json

from jointlab_grader.authoring.release.archive import zipped
from jointlab_grader.intake import limits
from jointlab_grader.model.course import Homework
from jointlab_grader.model.files import Files

LARGEST = limits.TEXT_BYTES // 2  # it must be accepted when it comes back, with the answers

_SET_UP = """\
# @title Set up: run this cell first { display-mode: "form" }
# It unpacks this homework's checks, pictures and data, and installs the few libraries that Colab
# lacks. Leave it in the notebook when you hand in.
def set_up_colab(packed):
    import base64, bz2, importlib, io, sys, zipfile

    if "otter" in sys.modules and sys.modules["otter"].Notebook._grading_mode:
        return  # the grader has its own copy of everything
    zipfile.ZipFile(io.BytesIO(bz2.decompress(base64.b64decode(packed)))).extractall()
    importlib.invalidate_caches()
    importlib.import_module("jointlab.colab").install_missing()


set_up_colab("@PACKED@")"""


def colab_notebook(homework: Homework, student_files: Files) -> bytes:
    """Every other cell is the blank notebook's, so the grader knows it as it knows that one."""
    files = {name.partition("/")[2]: content for name, content in student_files.items()}
    notebook = json.loads(files.pop(homework.blank_notebook.name))
    del files["README.txt"]
    # Unlike zlib, bzip2 gives the same bytes on every machine.
    packed = base64.b64encode(bz2.compress(zipped(files))).decode()
    set_up = {
        "cell_type": "code",
        "execution_count": None,
        "id": "colab-set-up",
        "metadata": {"cellView": "form", "jupyter": {"source_hidden": True}},
        "outputs": [],
        "source": _SET_UP.replace("@PACKED@", packed).splitlines(keepends=True),
    }
    kinds = [cell["cell_type"] for cell in notebook["cells"]]
    notebook["cells"].insert(kinds.index("code"), set_up)
    notebook["metadata"]["colab"] = {"provenance": [], "toc_visible": True}
    return f"{json.dumps(notebook, indent=1, ensure_ascii=False)}\n".encode()
