"""Writes a synthetic class from the sample answers, for the demonstration and the benchmark."""

import json
import random
import re
import zipfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from jointlab_grader.authoring.disguise import disguised
from jointlab_grader.authoring.samples import blank_answer, notebook_with, samples_for
from jointlab_grader.model.course import Homework
from jointlab_grader.model.sample import Sample

_COPYIST = 13  # who copies from the one before


def write_class(
    homework: Homework, folder: Path, size: int, seed: int = 0, *, mishaps: bool = False
) -> None:
    """Distinct, mostly complete notebooks.

    With `mishaps`, a few are oddly packed or broken, and one is a disguised copy of another.
    """
    folder.mkdir(parents=True, exist_ok=True)
    rng = random.Random(seed)
    samples = {q.name: samples_for(homework, q.name) for q in homework.automatic}
    difficulty = {name: rng.uniform(0.3, 1.7) for name in samples}
    texts = _written_answers(homework, random.Random(seed))
    notebook = None
    for number in range(1, size + 1):
        slips = rng.betavariate(1.3, 7)
        answers = [
            _answer(homework, options, rng, slips * difficulty[name])
            for name, options in samples.items()
        ]
        text = next(texts) if rng.random() < 0.9 else None
        if mishaps and number == _COPYIST:
            notebook = disguised(homework, notebook, random.Random(seed))
        else:
            notebook = notebook_with(homework, answers, text)
        notebook["cells"][0]["source"].append(f"\n\nSynthetic submission {number}")
        path = folder / f"student_{number:0{len(str(size))}}.ipynb"
        if mishaps and number % 5 == 0:
            _MISHAPS[number // 5 % len(_MISHAPS)](notebook, path)
        else:
            _save(notebook, path)


def _written_answers(homework: Homework, rng: random.Random) -> Iterator[str]:
    """The course's own samples, each once, and after them mixtures of their sentences."""
    paths = [homework.hidden_tests / f"{question.name}.md" for question in homework.written[:1]]
    text = "".join(path.read_text(encoding="utf-8") for path in paths if path.exists())
    samples = [sample.strip() for sample in re.split(r"(?m)^## .*", text)[1:]]
    yield from rng.sample(samples, len(samples))
    sentences = [
        each for sample in samples for each in re.findall(r"[A-Z].*?[a-z]\.(?!\S)", sample)
    ]
    for number in count(1):
        mixture = rng.sample(sentences, min(4, len(sentences)))
        yield " ".join(mixture) or f"Synthetic written answer number {number}."


def _answer(homework: Homework, samples: list[Sample], rng: random.Random, slips: float) -> Sample:
    luck = rng.random()
    if luck < slips / 6:
        return blank_answer(homework, samples[0].question)
    pool = [sample for sample in samples if bool(sample.cause) == (luck < slips)] or samples
    # The commonest styles and mistakes are listed first.
    return rng.choices(pool, weights=[1 / rank for rank in range(1, len(pool) + 1)])[0]


def _save(notebook: Any, path: Path) -> None:
    path.write_text(json.dumps(notebook, indent=1), encoding="utf-8")


def _with_cell(source: str) -> Any:
    def mishap(notebook: Any, path: Path) -> None:
        cell = {"cell_type": "code", "id": "extra", "metadata": {}, "source": source}
        notebook["cells"].insert(8, {**cell, "outputs": [], "execution_count": None})
        _save(notebook, path)

    return mishap


def _zipped(notebook: Any, path: Path) -> None:
    with zipfile.ZipFile(path.with_suffix(".zip"), "w") as archive:
        archive.writestr("homework/my copy (1).ipynb", json.dumps(notebook))
        archive.writestr("__MACOSX/homework/._my copy (1).ipynb", b"\0\5\26\7")


def _truncated(notebook: Any, path: Path) -> None:
    path.write_text(json.dumps(notebook)[:5000], encoding="utf-8")


_MISHAPS = (
    _truncated,
    _zipped,
    _with_cell("!pip install seaborn\nfrom google.colab import drive\ndrive.mount('/content')"),
    _with_cell("for row in range(3)\n    print(row)"),
    _with_cell("import os\nos._exit(0)"),
    _with_cell("import jointlab_reference"),
)
