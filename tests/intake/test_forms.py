"""Names, wrappings, formats and cells: each must give the same work as the clean notebook."""

import json
import pickle
import stat
from zipfile import ZipInfo

import nbformat
import pytest

from intake.downloads import write, zipped
from intake.handins import (
    BLANK,
    CELLS,
    GOOD,
    HOMEWORK,
    RIVAL,
    SCRATCH,
    cells_of,
    code,
    hand_in,
    notebook_of,
    saved,
    solved,
    work_of,
)
from jointlab_grader.intake import read_folder
from jointlab_grader.model.work import Work

NAME = "hw4_pca.ipynb"
HALF_DONE = saved(solved(project="def project(X, k):\n    ...", why_scale="why_scale = ..."))


@pytest.mark.parametrize(
    ("name", "student"),
    [
        ("hw4_pca (1).ipynb", "hw4_pca (1)"),
        ("hw4 pca A.B..ipynb", "hw4 pca A.B."),
        ("hw4_pca_Zoë 学生.ipynb", "hw4_pca_Zoë 学生"),
        ("Zoe\u0308.ipynb", "Zoë"),
        ("s.ipynb.json", "s"),
        ("s.ipynb.txt", "s"),
        ("s.ipynb.html", "s"),
        ("HW4_PCA.IPYNB", "HW4_PCA"),
        ("s.json", "s"),
        ("s.ipnyb", "s"),
        ("s.zip", "s"),
        ("s.pdf", "s"),
        ("s", "s"),
        (".s.ipynb", ".s"),
        ("hw2_kde.ipynb", "hw2_kde"),
    ],
)
def test_any_name(tmp_path, name, student):
    (submission,) = hand_in(tmp_path, {name: GOOD})
    assert (submission.student, submission.read().cells) == (student, CELLS)
    assert work_of(tmp_path, {name: GOOD, "blank.ipynb": BLANK}).cells == CELLS


def export(notebook, time):
    name = f"hw4_pca_2030_03_01T{time}_00_00_000001.zip"
    return {name: zipped({NAME: notebook, "__zip_filename__": name})}


BESIDE = {
    "mac litter": {
        f"__MACOSX/._{NAME}": b"\0\5\26\7",
        f"._{NAME}": b"\0\5\26\7",
        ".DS_Store": b"\0",
        ".ipynb_checkpoints/hw4_pca-checkpoint.ipynb": RIVAL,
        f".~{NAME}": RIVAL,
    },
    "scratch": {"Untitled.ipynb": SCRATCH},
    "scratch with one answer": {"a.ipynb": notebook_of("def project(X, k):\n    return X")},
    "blank": {"a.ipynb": BLANK},
    "copy": {"hw4_pca-Copy1.ipynb": GOOD},
    "earlier save": {"a.ipynb": HALF_DONE},
    "earlier export": export(RIVAL, "10"),
    "pdf and html": {"hw4_pca.pdf": b"%PDF-1.7", "hw4_pca.html": b"<html>"},
    "damaged copy": {"a.ipynb": GOOD[:900], "b.ipynb": b"", "c.zip": b"PK\3\4"},
    "course folders": {"tests/project.py": "def project(): 1", "jointlab/check.py": "x = 1"},
    "environment": {"env/pyvenv.cfg": "", "env/bin/tool.py": "", "env/share/a.ipynb": RIVAL},
    "stray otter": {"otter.py": "x = 1", "otter/__init__.py": "", "otter_config.json": "{}"},
}


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("extra", BESIDE)
def test_other_files_change_nothing(tmp_path, extra, packed):
    files = {NAME: GOOD, **BESIDE[extra]}
    if packed:
        files = {"s.zip": zipped({f"hw4/{name}": data for name, data in files.items()})}
    label = f"s/s.zip/hw4/{NAME}" if packed else f"s/{NAME}"
    assert work_of(tmp_path, files) == Work(label, CELLS)


def test_the_answered_copy_counts_whatever_the_names(tmp_path):
    work = work_of(tmp_path, {NAME: BLANK, "deep/er/Untitled3.ipynb": GOOD})
    assert work == Work("s/deep/er/Untitled3.ipynb", CELLS)


def test_the_later_of_two_exports_counts(tmp_path):
    assert work_of(tmp_path, export(RIVAL, "09") | export(GOOD, "11")).cells == CELLS
    assert work_of(tmp_path, export(RIVAL, "11") | export(GOOD, "09")).cells == cells_of(RIVAL)


def test_zips_inside_zips_and_windows_paths(tmp_path):
    inner = zipped({"b.zip": zipped({f"hw4\\{NAME}": GOOD})})
    assert work_of(tmp_path, {"a.zip": inner}) == Work(f"s/a.zip/b.zip/hw4/{NAME}", CELLS)


def test_utf8_names_in_a_zip_that_does_not_say_so(tmp_path):
    data = zipped({"Zo__.ipynb": GOOD}).replace(b"Zo__", "Zoë".encode())
    assert work_of(tmp_path, {"a.zip": data}).file == "s/a.zip/Zoë.ipynb"


def test_read_folder_takes_everything_as_one_students(tmp_path):
    write(tmp_path, {"a.ipynb": SCRATCH, "b.ipynb": GOOD, "helpers.py": "x = 1"})
    assert read_folder(tmp_path, HOMEWORK) == Work("b.ipynb", CELLS, {"helpers.py": b"x = 1"})


def each_cell(change=lambda cell: cell, **fields):
    notebook = solved()
    return saved({**notebook, "cells": [change(cell) for cell in notebook["cells"]], **fields})


def version_3():
    notebook = nbformat.v4.downgrade(nbformat.reads(GOOD.decode(), 4))
    return json.dumps(notebook).encode()


def without(*keys):
    return lambda cell: {key: value for key, value in cell.items() if key not in keys}


def with_output(size, **fields):
    def change(cell):
        outputs = [{"output_type": "stream", "text": ['passed 🎉 "]}, \\\n'] * size}]
        return {**cell, "outputs": outputs, **fields}

    return each_cell(change)


FORMATS = {
    "version 3": version_3,
    **{f"4.{n}": lambda n=n: each_cell(without("id"), nbformat_minor=n) for n in range(5)},
    "colab": lambda: each_cell(
        lambda cell: {**without("id")(cell), "metadata": {"id": "aB3", "colab": {}}},
        metadata={"colab": {"provenance": []}, "widgets": {"state": {}}},
        nbformat_minor=0,
    ),
    "vs code": lambda: each_cell(
        lambda cell: {**cell, "metadata": {"vscode": {"languageId": "python"}}},
        metadata={"kernelspec": {"display_name": ".venv", "name": "python3"}},
    ),
    "crlf file": lambda: GOOD.replace(b"\n", b"\r\n"),
    "crlf cells": lambda: each_cell(
        lambda cell: {**cell, "source": "".join(cell["source"]).replace("\n", "\r\n")}
    ),
    "byte-order mark": lambda: GOOD.decode().encode("utf-8-sig"),
    "utf-16": lambda: (GOOD.decode() + "\r\n").encode("utf-16"),
    "utf-16 unmarked": lambda: GOOD.decode().encode("utf-16-be"),
    "one line": lambda: json.dumps(solved()).encode(),
    "space around": lambda: b"\n" * 2000 + GOOD + b"\n" * 2000,
    "one string": lambda: each_cell(lambda cell: {**cell, "source": "".join(cell["source"])}),
    "attachments": lambda: with_output(0, attachments={"a.png": {"image/png": "A" * 150_000}}),
    "megabytes of outputs": lambda: with_output(6000),
    "foreign kernel": lambda: each_cell(metadata={"kernelspec": {"name": "ir", "language": "R"}}),
    "no kernel": lambda: each_cell(metadata={}),
    "no metadata": lambda: saved({"cells": list(map(without("metadata"), solved()["cells"]))}),
    "garbled types": lambda: each_cell(lambda c: {**c, "cell_type": c["cell_type"].upper()}),
    "duplicate ids": lambda: each_cell(lambda cell: {**cell, "id": "same"}),
}


@pytest.mark.parametrize("form", FORMATS)
def test_any_format(tmp_path, form):
    assert work_of(tmp_path, {NAME: FORMATS[form]()}) == Work(f"s/{NAME}", CELLS)


def test_a_heading_cell_in_version_4(tmp_path):
    notebook = solved()
    notebook["cells"].insert(0, {"cell_type": "heading", "level": 2, "source": ["My work"]})
    first, *rest = work_of(tmp_path, {NAME: saved(notebook)}).cells
    assert (first.kind, first.source, tuple(rest)) == ("markdown", "## My work", CELLS)


def test_a_huge_picture_pasted_into_prose(tmp_path):
    notebook = solved()
    picture = f"![a](data:image/png;base64,{'A' * 9_000_000})"
    notebook["cells"].append({"cell_type": "markdown", "source": picture})
    assert work_of(tmp_path, {NAME: saved(notebook)}).cells[:-1] == CELLS


def halves(cell):
    lines = "".join(cell["source"]).splitlines(keepends=True)
    return [{**cell, "source": lines[:1]}, {**cell, "source": lines[1:]}]


CELL_EDITS = {
    "added": lambda cells: [code("x = 1"), *cells, code("")],
    "split": lambda cells: [half for cell in cells for half in halves(cell)],
    "duplicated": lambda cells: [cell for cell in cells for _ in range(2)],
    "checks deleted": lambda cells: [c for c in cells if ".check(" not in "".join(c["source"])],
    "prose deleted": lambda cells: [c for c in cells if c["cell_type"] == "code"],
    "answer in a new cell": lambda cells: [*json.loads(BLANK)["cells"], code("why_scale = 'A'")],
    "name reused": lambda cells: [*cells, code("project = None")],
}


@pytest.mark.parametrize("edit", CELL_EDITS)
def test_edited_cells_are_kept_as_they_are(tmp_path, edit):
    data = saved({**solved(), "cells": CELL_EDITS[edit](solved()["cells"])})
    assert work_of(tmp_path, {"mine.ipynb": data, NAME: BLANK}).cells == cells_of(data)


def test_modules_and_data_travel_with_the_notebook(tmp_path):
    own = {"helpers.py": b"x = 1", "lib/more.py": b"", "data/d.csv": b"1,2", "p.json": b"{}"}
    own["d.npz"] = zipped({"a.npy": b"1"})
    files = {f"hw4/{name}": data for name, data in {**own, NAME: GOOD}.items()}
    assert work_of(tmp_path, {"s.zip": zipped({**files, "elsewhere.py": b""})}).helpers == own


def test_answers_may_lie_in_an_imported_module(tmp_path):
    module = b"def project(X, k):\n    return X\n"
    data = saved(solved(project="from mine import project"))
    work = work_of(tmp_path, {NAME: data, "mine.py": module})
    assert work == Work(f"s/{NAME}", cells_of(data), {"mine.py": module})


def link(name):
    entry = ZipInfo(name)
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


def test_entries_that_climb_or_are_links_are_left_out(tmp_path):
    climbing = ["../a.py", "b/../../b.py", "..\\c.py", "C:\\d.py", f"{tmp_path}/e.py"]
    files = {NAME: GOOD, "../a.ipynb": RIVAL, link("f.py"): "../secret.py", link("g"): ".."}
    files |= dict.fromkeys(climbing, "x = 1")
    assert work_of(tmp_path, {"s.zip": zipped(files)}) == Work(f"s/s.zip/{NAME}", CELLS)
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["s.zip"]


def test_links_on_disk_are_not_followed(tmp_path):
    write(tmp_path, {f"s/{NAME}": GOOD, "other/a.py": "x = 1", "other/a.ipynb": RIVAL})
    (tmp_path / "s/a.py").symlink_to("../other/a.py")
    (tmp_path / "s/other").symlink_to("../other")
    assert read_folder(tmp_path / "s", HOMEWORK) == Work(NAME, CELLS)


def test_a_file_and_a_folder_of_one_name_are_not_both_kept(tmp_path):
    data = zipped({NAME: GOOD, "a.py": "1", "a.py/b.py": "2"})
    assert work_of(tmp_path, {"s.zip": data}).helpers == {"a.py": b"1"}


def test_a_crafted_otter_log_is_never_read(tmp_path):
    class Marker:
        def __reduce__(self):
            return (tmp_path / "unpickled").touch, ()

    data = zipped({NAME: GOOD, ".OTTER_LOG": pickle.dumps(Marker())})
    assert work_of(tmp_path, {"s.zip": data}) == Work(f"s/s.zip/{NAME}", CELLS)
    assert not (tmp_path / "unpickled").exists()
