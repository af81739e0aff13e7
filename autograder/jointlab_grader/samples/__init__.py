"""Synthetic answers, right and wrong, for `jointlab verify` and the demonstration class.

They are kept in `<homework>/<question>.md`: a heading `## right: title` or `## wrong: cause`,
and below it the cell as a block of Python.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from jointlab_grader.errors import UsageError

_SAMPLE = re.compile(
    r"^## (?:right|wrong: (?P<cause>[\w-]+))(?:: (?P<title>.*))?\n+"
    r"```python\n(?P<code>(?s:.*?))\n```",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Sample:
    question: str
    title: str
    code: str
    cause: str | None = None  # the hint that a wrong answer must get


def written_samples(homework: str, question: str) -> list[Sample]:
    path = Path(__file__).parent / homework / f"{question}.md"
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    found = [
        Sample(question, m["title"] or "", m["code"], m["cause"]) for m in _SAMPLE.finditer(text)
    ]
    if len(found) != len(re.findall(r"^## ", text, re.MULTILINE)):
        raise UsageError(f"{path}: each sample needs a right or wrong heading and a python block")
    return found
