"""Gradescope's side of the contract: its folders, and the documented form of results.json."""

import json
import shutil

import jsonschema

from jointlab_grader.authoring.samples import notebook_with
from jointlab_grader.model.sample import Sample

_NUMBER, _TEXT = {"type": "number"}, {"type": "string"}
_VISIBILITY = {"enum": ["hidden", "after_due_date", "after_published", "visible"]}
_FORMAT = {"enum": ["text", "html", "simple_format", "md", "ansi"]}
_SHARED = {
    "score": _NUMBER,
    "output": _TEXT,
    "output_format": _FORMAT,
    "visibility": _VISIBILITY,
    "extra_data": {"type": "object"},
}
_TEST = {
    "additionalProperties": False,
    "properties": {
        **_SHARED,
        "max_score": _NUMBER,
        "name": _TEXT,
        "status": {"enum": ["passed", "failed"]},
    },
}
_RESULTS = {
    "type": "object",
    "required": ["score"],  # since some of our entries have none
    "additionalProperties": False,
    "properties": {
        **_SHARED,
        "test_output_format": _FORMAT,
        "test_name_format": _FORMAT,
        "stdout_visibility": _VISIBILITY,
        "tests": {"type": "array", "items": _TEST},
    },
}


def hand_in(autograder, content, name="work.ipynb"):
    """Empties `submission` and `results`, as a new container would have them, and adds a file."""
    for folder in (autograder / "submission", autograder / "results"):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
    text = content if isinstance(content, str) else json.dumps(content)
    (autograder / "submission" / name).write_text(text, encoding="utf-8")


def read_results(autograder):
    results = json.loads((autograder / "results" / "results.json").read_bytes())
    jsonschema.validate(results, _RESULTS)
    return results


def seen_at_once(results):
    """What a student sees before grades are published."""
    entries = [test for test in results.get("tests", []) if test["visibility"] == "visible"]
    return "\n".join([results.get("output", ""), *(entry["output"] for entry in entries)])


def scores(results):
    return {test["name"]: test["score"] for test in results["tests"] if "score" in test}


def solved(homework, *cells, written="A synthetic written answer.", **answers):
    """The solved notebook with these answers in place of its own, and extra cells at the top."""
    samples = [Sample(question, "", code) for question, code in answers.items()]
    notebook = notebook_with(homework, samples, written)
    blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    notebook["cells"][1:1] = [
        {**blank, "id": f"extra-{number}", "source": source} for number, source in enumerate(cells)
    ]
    return notebook
