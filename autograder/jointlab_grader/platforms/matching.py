"""Finds students and teams among the rows of a gradebook."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from jointlab_grader.model.errors import UsageError
from jointlab_grader.model.students import Student
from jointlab_grader.platforms import PLATFORMS
from jointlab_grader.platforms.gradebook import Gradebook
from jointlab_grader.platforms.spelling import folded, letters, loose, unaccented, words
from jointlab_grader.platforms.table import Row, Table

_TEAM_HEADING = "(team|group)([ _]name)?"
# Surest first. Canvas's own export of a group set has the first, and an empty `user_id` for some.
_MEMBER_HEADINGS = (
    "canvas_user_id",
    "member",
    "user ?name|login(_id)?",
    "(student )?id",
    "e-?mail",
)


@dataclass(frozen=True)
class Membership:
    team: str
    member: str  # an id, an address or a name
    by_key: bool = False  # the id is Canvas's own


def read_teams(table: Table) -> list[Membership]:
    teams = table.called(_TEAM_HEADING)
    members = [column for heading in _MEMBER_HEADINGS for column in table.called(heading)]
    if not (teams and members):
        raise UsageError(f"{table.path} needs a column called team and one called member")
    by_key = bool(table.called(_MEMBER_HEADINGS[0]))
    rows = (Membership(row[teams[0]], row[members[0]], by_key) for row in table.body)
    return [row for row in rows if row.team and row.member]


class Matcher:
    def __init__(
        self, book: Gradebook, handed_in: Collection[Student], teams: Iterable[Membership] = ()
    ) -> None:
        self.book = book
        self._refuse_other_platform(handed_in)
        others = [column for column in book.id_columns if column != book.key_column]
        keys = [(book.key(row), row) for row in book.rows]
        ids = [(row[column].removeprefix("#"), row) for row in book.rows for column in others]
        names = [(book.name(row), row) for row in book.rows]
        self._by_key = [_Index(keys, folded), _Index(keys, loose)]
        self._by_any_id = _id_indexes(keys + ids)
        # Where a platform numbers its users itself, a student id that is equal is chance.
        self._by_shared_id = _id_indexes(ids) if book.has_private_key else self._by_any_id
        self._by_name = [_Index(names, words), _Index(names, unaccented)]

        platform = PLATFORMS[book.platform]
        self._own = {s.key: s for s in handed_in if s.platform == book.platform and s.called}
        self._ids_are_people = platform.ids_are_people(book, self._own.values())
        self.has_teams = bool(self._own) and platform.has_teams(book, self._own.values())
        self._teams: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
        for team, row in self._listed_members(teams) or self._gradebooks_members():
            self._teams[letters(team)][folded(team)].append(row)
        self.knows_teams = any(map(self.members, handed_in))

    def _refuse_other_platform(self, students: Iterable[Student]) -> None:
        """One platform's numbers mean other people on another."""
        book = self.book
        for name in sorted({student.platform for student in students} - {"", "gradescope"}):
            needs = PLATFORMS[name].needs
            if name != book.platform and (book.platform or needs):
                raise UsageError(
                    f"the submissions are from {name.title()}, but {book.table.path} is not "
                    f"{name.title()}'s {needs or 'gradebook export'}; give that to --gradebook"
                )

    def _listed_members(self, teams: Iterable[Membership]) -> list[tuple[str, Row]]:
        members = []
        for listed in teams:
            indexes = self._by_key if listed.by_key else self._by_any_id + self._by_name
            member = listed.member if listed.by_key else listed.member.removeprefix("#")
            rows = _search(indexes, [member]) or _search(self._by_key, [self._numbered(member)])
            if rows and not self.one_person(rows):
                raise UsageError(f"--teams: {listed.member!r} fits several people; use their id")
            members += [(listed.team, row) for row in rows]
        return members

    def _numbered(self, member: str) -> str:
        """The number in Moodle's `Participant 12`, but not that in a login such as `ab12`."""
        cells = (row[self.book.key_column] for row in self.book.rows)
        return self.book.bare_id(member) if folded(member) in map(folded, cells) else ""

    def _gradebooks_members(self) -> list[tuple[str, Row]]:
        return [(row[c], row) for row in self.book.rows for c in self.book.team_columns if row[c]]

    def rows(self, student: Student) -> list[Row]:
        """Tries the surest kind of match first, and stops at the first kind that finds a row."""
        if student.platform == "brightspace":  # whose download has names, and no useful number
            return _search(self._by_any_id + self._by_name, student.ids)
        if student.platform and student.platform == self.book.platform:
            is_teams_number = student.key in self._own and not self._ids_are_people
            return [] if is_teams_number else _search(self._by_key, student.ids)
        if student.platform:
            return _search(self._by_shared_id, student.ids)
        return _search(self._by_any_id + self._by_name, student.ids)

    def members(self, student: Student) -> list[Row]:
        """The rows of the team that has this name. None if two teams could be meant."""
        if student.platform == "moodle" and self._ids_are_people:
            return []
        for name in (student.key, student.called, *student.called.split(" - ")):
            teams = self._teams.get(letters(name), {}) if letters(name) else {}
            if len(teams) == 1:
                return next(iter(teams.values()))
            if teams:
                return teams.get(folded(name), [])
        return []

    def one_person(self, rows: Sequence[Row]) -> bool:
        return len({(self.book.key(row), self.book.name(row)) for row in rows}) == 1


class _Index:
    def __init__(self, cells: Iterable[tuple[str, Row]], form: Callable[[str], str]) -> None:
        self._form = form
        self._rows: dict[str, list[Row]] = defaultdict(list)
        for cell, row in cells:
            if key := form(cell):
                self._rows[key].append(row)

    def __getitem__(self, cell: str) -> list[Row]:
        return self._rows.get(self._form(cell), [])


def _id_indexes(ids: Sequence[tuple[str, Row]]) -> list[_Index]:
    mailboxes = [(cell.partition("@")[0], row) for cell, row in ids if "@" in cell]
    return [_Index(ids, folded), _Index(ids, loose), _Index(mailboxes, folded)]


def _search(indexes: Iterable[_Index], ids: Sequence[str]) -> list[Row]:
    for index in indexes:
        if rows := {row for identifier in ids for row in index[identifier]}:
            return sorted(rows, key=lambda row: row.number)
    return []
