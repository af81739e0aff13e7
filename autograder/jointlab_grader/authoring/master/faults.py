"""Finds an author's mistakes in a master, before otter meets them."""

import math
import re

from jointlab.definitions import statements
from jointlab_grader.authoring.master import code
from jointlab_grader.authoring.master.cells import Block, MasterCell
from jointlab_grader.marking.loading import key
from jointlab_grader.model.course import Homework
from jointlab_grader.model.errors import AuthorError

_SOLUTION_MARKER = re.compile(r"# ?(BEGIN |END )?SOLUTION")


def require_sound(homework: Homework, cells: list[MasterCell], blocks: list[Block]) -> None:
    for cell in cells:
        _require_sound_cell(cell)
    names: list[str] = []
    for block in blocks:
        if block.name.lower() in map(str.lower, names):
            raise block.error(f"two questions are called {block.name!r}. Rename one.")
        names.append(block.name)
        prose = block.part("QUESTION")
        if not prose or prose[0].kind != "markdown" or not re.match(r"### \S", prose[0].source):
            raise block.error(f"{block.name} needs a ### heading first, such as `### Fit a line`.")
        if not block.part("SOLUTION"):
            raise block.error(
                f"{block.name} needs a solution, between `# BEGIN SOLUTION` and `# END SOLUTION`."
            )
        if block.written:
            _require_sound_written(block)
        elif block.name not in homework.settings.omit:
            _require_sound_automatic(homework, block)
    automatic = [block.name for block in blocks if not block.written]
    for path in sorted(homework.hidden_tests.glob("*.py")):
        if path.stem not in automatic:
            raise AuthorError(
                path,
                None,
                f"the master has no automatically marked question called {path.stem!r}. Add it "
                "there, or delete this file. Code that tests share goes in the folder `shared`.",
            )
    homework.settings.require_known(names)
    if not set(automatic) - set(homework.settings.omit):
        path = homework.settings.path if automatic else homework.master
        raise AuthorError(path, None, "keep at least one question that is marked automatically.")


def _require_sound_cell(cell: MasterCell) -> None:
    for statement in statements(cell.source) if cell.kind == "code" else ():
        if statement.error:
            problem, _, line = statement.error.rpartition(" (line ")
            raise cell.error(f"SyntaxError: {problem}.", int(line.rstrip(")")))
        if cell.is_demonstration and statement.defines:
            raise cell.error(
                f"a demonstration cell binds a name: {min(statement.defines)}. The grader skips "
                "such cells, so remove the tag, or call a function that another cell defines.",
                statement.lines.start + 1,
            )
    marker = _SOLUTION_MARKER.search(cell.source)
    if marker and cell.kind != "raw" and cell.part != "SOLUTION":
        raise cell.error(
            "a solution stands outside a solution block, where students would see it. Move it "
            "between the otter blocks `# BEGIN SOLUTION` and `# END SOLUTION`.",
            cell.source[: marker.start()].count("\n") + 1,
        )


def _require_sound_written(block: Block) -> None:
    points = block.config.get("points")
    if not isinstance(points, int | float) or not 0 < points < math.inf:
        raise block.error("a written question needs its points, as `points: 5`.")
    for cell in (*block.part("SOLUTION"), *block.part("TESTS")):
        if cell.kind != "markdown":
            raise cell.error(
                "a written question has no code in its solution, and no tests. To quote code, "
                "indent it by four spaces."
            )


def _require_sound_automatic(homework: Homework, block: Block) -> None:
    name, (answer, *others) = block.name, block.part("SOLUTION")
    if answer.kind != "code" or others:
        raise answer.error(
            "an answer is one python block. For a written answer, put `manual: true` and "
            "`points: 5` below the question's name."
        )
    if not _SOLUTION_MARKER.search(answer.source):
        raise answer.error(
            "students would see this whole answer. End a line to be blanked with `# SOLUTION`, "
            "or put lines between `# BEGIN SOLUTION` and `# END SOLUTION`."
        )
    if answer.source.count("# BEGIN SOLUTION") != answer.source.count("# END SOLUTION"):
        raise answer.error("give each `# BEGIN SOLUTION` in this cell its `# END SOLUTION`.")
    if "points" in block.config:
        raise block.error(
            f"remove `points:`. The hidden test gives the points of {name}, and settings.toml "
            "can change them."
        )
    if block.config.get("check_cell") is False:
        raise block.error("remove `check_cell:`. The grader finds an answer by its check.")
    hidden = homework.hidden_tests / f"{name}.py"
    if not hidden.is_file():
        raise block.error(f"{name} needs a hidden test, autograder/{homework.name}/{name}.py.")
    if key(homework, name) and name not in code.defined(answer):
        raise answer.error(f"this cell must define `{name}`, the name of its question.")
    if not block.part("TESTS"):
        raise block.error(f"{name} needs a public test, between `# BEGIN TESTS` and `# END TESTS`.")
    for test in block.part("TESTS"):
        if test.kind != "code" or not re.search(r"(?m)^def \w+\(", test.source):
            raise test.error("a public test is a python block with a `def test_...(env):`.")
        if re.search(r"# *HIDDEN|hidden: *true", test.source, re.IGNORECASE):
            raise test.error(f"move this hidden test to autograder/{homework.name}/{name}.py.")
