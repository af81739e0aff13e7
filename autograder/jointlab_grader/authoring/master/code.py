"""What a master's code defines and uses."""

import re

from jointlab.definitions import statements
from jointlab_grader.authoring.master.cells import MasterCell

_NAMED_IN_QUOTES = re.compile(r"""\banswered\((.*?)\)|\(env, (["']\w+["'])""")


def without_markers(source: str) -> str:
    """A solution's cell as a student would have written it."""
    source = re.sub(r'(?ms)^\s*"""\s*# BEGIN PROMPT.*?# END PROMPT\n?', "", source)
    return re.sub(r"(?m)^ *# (BEGIN|END) SOLUTION.*\n?| *# SOLUTION.*", "", source)


def defined(cell: MasterCell) -> set[str]:
    return {name for statement in statements(cell.source) for name in statement.defines}


def used(cell: MasterCell) -> set[str]:
    """The notebook's names that the cell reads, waits for or tests."""
    names = {name for statement in statements(cell.source) for name in statement.reads}
    for call in _NAMED_IN_QUOTES.findall(cell.source):
        names.update(re.findall(r"\w+", " ".join(call)))
    return names


def only_defines_functions(cell: MasterCell) -> bool:
    starts = ("def ", "import ", "from ")
    return all(statement.text.startswith(starts) for statement in statements(cell.source))
