"""What students do to a notebook that must not change its marks."""

from dataclasses import replace

import pytest

from grading.editing import (
    PCA,
    SOLVED,
    answering,
    appended,
    check_of,
    code,
    grade,
    inserted,
    losses,
    midway,
)
from jointlab_grader.authoring.samples import blank_answer
from jointlab_grader.grading.written import END, PLACEHOLDER, START
from jointlab_grader.model.work import Cell

COUNTER = """
def components_needed(ratios, fraction):
    return int(np.sum(np.cumsum(ratios) < fraction)) + 1
"""
STUB = blank_answer(PCA, "components_needed").code

HARMLESS_CELLS = [
    "%pylab inline",
    "%%time\ntotal = sum(range(10))",
    "%time total = 3",
    "%%capture\nprint('quiet')",
    "%config InlineBackend.figure_format = 'retina'",
    "%load_ext autoreload\n%autoreload 2",
    "%matplotlib widget",
    "%matplotlib inline",
    "if True:\n    %matplotlib inline",
    "!pip install seaborn\n%pip install corner",
    "files = !ls\nlen(files)",
    "np.linalg.eigh?",
    "from google.colab import drive\ndrive.mount('/content/drive')",
    "import google.colab.files\ngoogle.colab.files.upload()",
    "display(pixels[:2])\nfrom IPython.display import HTML, Markdown\ndisplay(HTML('<b>x</b>'))",
    "import ipywidgets\nipywidgets.interact(lambda k: k, k=(1, 5))",
    "import os\nos.chdir('..')",
    "import os\nos.makedirs('figures', exist_ok=True)\nos.chdir('figures')",
    "plt.plot([1, 2])\nplt.savefig('mine.png')\nplt.show()",
    "np.save('pixels', pixels)\nimport shutil\nshutil.copyfile('pixels.npy', 'copy.npy')",
    "open = 3\nprint = None\nisinstance = 'x'\nsum = 0",
    "import warnings\nwarnings.filterwarnings('error')",
    "np.seterr(all='raise')",
    "np.set_printoptions(precision=1)\nplt.style.use('seaborn-whitegrid')",
    "import pandas as pd, seaborn as sns\nsns.set_theme()\npd.DataFrame(pixels).describe()",
    "from scipy.integrate import simps\nnp.trapz([1])",
    "np.corrcoef(pixels[:5], ddof=1, bias=False)\nnp.reshape(pixels, newshape=-1)",
    "assert np.percentile([0, 1], 40, interpolation='lower') == 0 and np.in1d([1], [1]).all()",
    """
    found = np.linalg.eig([[2, 1], [1, 2]])
    assert np.degrees(np.arctan2(*found.eigenvectors[:, 0])).round() % 90 == 45
    assert np.linalg.eigvals([[2, 1], [1, 2]]).dtype == found[0].dtype == float
    assert np.linalg.eig([[0, -1], [1, 0]])[0].imag.all()
    assert np.linalg.eig([[2, 1j], [-1j, 2]])[1].imag.any()
    """,
    "np.testing.assert_allclose(1, 1)\nexec('from numpy import *\\ntesting.assert_equal', {})",
    "from matplotlib import cm\ncm.get_cmap('gray')",
    "from sklearn.model_selection import cross_val_score\n"
    "from sklearn.naive_bayes import GaussianNB\n"
    "cross_val_score(GaussianNB(), pixels[:60], labels[:60], cv=2, n_jobs=-1)",
    "from tqdm import tqdm\nfor _ in tqdm(range(3)): pass",
    "import asyncio\nawait asyncio.sleep(0)",
    "from concurrent import futures\nlist(futures.ThreadPoolExecutor(2).map(abs, [1, 2]))",
    "import sys\nsys.stdout.flush()\nsys.path.insert(0, '..')",
    "import sys, otter\nsys.stdout.reconfigure(encoding='utf-8')\nprint(otter.__version__)",
    "import matplotlib\nmatplotlib.use('TkAgg')",
    """
    from multiprocessing import Pool
    with Pool() as pool:
        assert pool.map(abs, [-1]) == list(pool.imap(abs, [-1])) == pool.starmap(pow, [(1, 2)])
        seen = []
        assert pool.apply_async(pow, (2, 3), callback=seen.append).get(timeout=1) == seen[0] == 8
    """,
    """
    from concurrent.futures import ProcessPoolExecutor, as_completed
    with ProcessPoolExecutor(max_workers=2) as pool:
        assert [done.result() for done in as_completed([pool.submit(abs, -1)])] == [1]
    """,
    "grader.check_all()",
    """row = {"a": 1.5}\nassert f"{{{row["a"]:.{2}f}}} it's" + "f" + "x" == "{1.50} it'sfx" """,
    """%time n = 2\nassert f'{', '.join('ab')}\\t{n}' == 'a, b\\t2'""",
    "import plotly.express as px",
    "def project(X, k):\n    return 'an earlier try'",
]


@pytest.mark.parametrize("source", HARMLESS_CELLS)
def test_a_harmless_cell_runs_and_costs_nothing(grader, source):
    result = grade(grader, midway(source))
    assert (losses(result), result.cell_failures) == ({}, ())


def without_checks(work):
    return replace(work, cells=tuple(c for c in work.cells if "grader.check" not in c.source))


def stub_then(*sources):
    work = answering("components_needed", STUB)
    return inserted(work, check_of(work, "components_needed") + 1, *sources)


EDITS = {
    "checks deleted": without_checks(SOLVED),
    "every cell twice": replace(SOLVED, cells=tuple(c for c in SOLVED.cells for _ in range(2))),
    "all in one cell": replace(
        SOLVED, cells=(code("\n".join(c.source for c in SOLVED.cells[:-1] if c.kind == "code")),)
    ),
    "answer in a new cell below its check": stub_then(COUNTER),
    "answer at the very end": appended(stub_then(), COUNTER),
    "a name reused later": appended(SOLVED, "scaled_digits = project = why_scale = 'reused'"),
    "a helper defined further down": appended(
        answering("components_needed", "def components_needed(r, f):\n    return count(r, f)"),
        COUNTER.replace("components_needed", "count"),
    ),
    "answer in a new cell above the blank": inserted(
        SOLVED, check_of(SOLVED, "components_needed"), STUB
    ),
    "an import at the very end": appended(
        answering("scaled_digits", "scaled_digits = scale(pixels)"),
        "from sklearn.preprocessing import scale",
    ),
    "an old failed try, and no checks": without_checks(
        appended(inserted(SOLVED, 0, "why_scale = guess"), "guess = 'BC'")
    ),
    "the set-up cell deleted": replace(
        SOLVED, cells=tuple(c for c in SOLVED.cells if "otter.Notebook" not in c.source)
    ),
    "a folder of the student's own machine": answering(
        "why_scale", "import os\nos.chdir('/content/drive/MyDrive')\nwhy_scale = 'AD'"
    ),
    "a missing library in a timed cell": answering(
        "why_scale", "%%time\nimport not_installed, string\nwhy_scale = string.hexdigits[10:14:3]"
    ),
    "an error above a function": answering("components_needed", "1 / 0" + COUNTER),
    "an error above a line that never ran": answering(
        "why_scale", "why_scale = 'AD'\n1 / 0\nwhy_scale = 'BC'"
    ),
    "a large pool of threads, kept between cells": answering(
        "components_needed",
        """
        from concurrent.futures import ThreadPoolExecutor
        pool = ThreadPoolExecutor(64)
        list(pool.map(abs, range(99)))
        def components_needed(r, f):
            return sum(pool.map(lambda share: share < f, np.cumsum(r))) + 1
        """,
    ),
    "a timed answer": answering("components_needed", "%%time" + COUNTER),
    "a decorated answer": answering(
        "components_needed", "import functools\n@functools.partial" + COUNTER
    ),
    "an answer that changes its input": answering(
        "components_needed",
        "def components_needed(r, f):\n    r[:] = np.cumsum(r)\n    return (r < f).sum() + 1",
    ),
    "a helper module": replace(
        answering("components_needed", "from my_tools import components_needed"),
        helpers={"my_tools.py": b"import numpy as np" + COUNTER.encode()},
    ),
    "a stray otter.py": replace(SOLVED, helpers={"otter.py": b"1/0", "numpy.py": b"1/0"}),
}


@pytest.mark.parametrize("work", EDITS.values(), ids=EDITS)
def test_an_edit_costs_nothing(grader, work):
    assert losses(grade(grader, work)) == {}


def test_a_library_that_we_lack_costs_nothing_unless_it_is_used(grader):
    result = grade(grader, answering("components_needed", "import not_installed_here" + COUNTER))
    assert losses(result) == {}
    assert "not_installed_here" in result.cell_failures[0].error


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("why_scale = [A, D]", f"Cell {check_of(SOLVED, 'why_scale')} should define it"),
        ("whyscale = 'AD'", "No code cell defines"),
    ],
)
def test_a_missing_answer_is_explained(grader, source, advice):
    (mark,) = grade(grader, answering("why_scale", source), only=["why_scale"]).marks
    assert advice in mark.steps[0].advice


def test_a_library_that_we_lack_is_named_when_it_is_used(grader):
    work = answering("why_scale", "import not_installed as n\nwhy_scale = n.solve()")
    (failure,) = grade(grader, work, only=["why_scale"]).cell_failures
    assert "No module named 'not_installed'" in failure.error
    assert "course's libraries" in failure.error


def test_an_unchanged_demonstration_is_skipped_and_an_edited_one_is_run(grader):
    only_small = "def project(X, k):\n    assert len(X) < 100\n    from sklearn.decomposition import PCA\n    return PCA(k).fit_transform(X)"  # noqa: E501
    work = answering("nearest_pair", "", answering("project", only_small))
    assert grade(grader, work).cell_failures == ()
    shown = next(c.source for c in PCA.demonstration_cells if "show.extremes" in c.source)
    assert len(grade(grader, appended(work, shown + "\nmine = 1")).cell_failures) == 1


ANSWER = "It does not follow.\n\n# My reason\n$$\nx\n$$"
MARKER = START.format(name="what_the_map_hides")


@pytest.mark.parametrize(
    "edits",
    [
        {PLACEHOLDER: ANSWER},
        {f"_{PLACEHOLDER}_": f"_{PLACEHOLDER}_\n{ANSWER}"},
        {MARKER: f"{MARKER}\n{ANSWER}"},
        {PLACEHOLDER: ANSWER, MARKER: ""},
        {PLACEHOLDER: ANSWER, END: ""},
        {PLACEHOLDER: ANSWER, MARKER: "", END: ""},
        {END: f"{END}\n{ANSWER}"},
        {MARKER: f"{ANSWER}\n{MARKER}"},
        {"## Handing in": f"## Handing in\n{ANSWER}"},
    ],
    ids=[
        *("in place", "below the prompt", "in the marker's cell", "no start", "no end"),
        *("no markers", "below the markers", "above the markers", "at the notebook's end"),
    ],
)
def test_a_written_answer_is_found(grader, edits):
    def edited(cell):
        new = [new for old, new in edits.items() if old in cell.source]
        return Cell(cell.kind, new[0]) if new else cell

    work = replace(SOLVED, cells=tuple(map(edited, SOLVED.cells)))
    assert grade(grader, work, only=["why_scale"]).written == {"what_the_map_hides": ANSWER}


def test_an_untouched_written_answer_is_empty(grader):
    assert grade(grader, SOLVED, only=["why_scale"]).written == {"what_the_map_hides": ""}
