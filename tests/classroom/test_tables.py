"""Properties of the reader and writer of tables, and of students' file names."""

import csv
import io
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classroom.week import HOMEWORK
from jointlab_grader.classroom.names import file_stems
from jointlab_grader.model.errors import UsageError
from jointlab_grader.platforms import read_gradebook
from jointlab_grader.platforms.columns import choose_column
from jointlab_grader.platforms.table import guard, parse_table, to_csv, unguard

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
cells = st.text('ab1 ,;\t\n"=+-@(|é', max_size=8)
PIECES = ["Student", "ID", "Section", "HW4 (1)", "Points Possible", "Identifier", "Grade", "20"]
PIECES += ["Maximum grade", "Participant 1", "HW4 [Total Pts: 5 Score] |1", "Username", "", '"']


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("tables") / "table.csv"


@seeded
@given(
    rows=st.lists(st.lists(cells, min_size=3, max_size=3), min_size=1, max_size=4),
    separator=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    column=st.integers(0, 2),
)
def test_filling_a_cell_changes_no_other_byte(path, rows, separator, quoting, encoding, column):
    def saved():
        buffer = io.StringIO()
        writer = csv.writer(buffer, delimiter=separator, quoting=quoting)
        writer.writerows([["one", "two", "three"], *rows])
        return buffer.getvalue().encode(encoding)

    rows[-1][column] = "old"
    path.write_bytes(saved())
    rows[-1][column] = "7,5"
    table = parse_table(path.read_bytes(), path, ["one", "two"])
    assert table.with_cells(column, {len(rows) + 1: "7,5"}) == saved()


@seeded
@given(st.lists(cells, min_size=2, max_size=2))
def test_written_text_reads_back_and_starts_no_formula(path, row):
    path.write_bytes(to_csv([["one", "two"], row], for_excel=True))
    read = parse_table(path.read_bytes(), path, ["one", "two"]).rows[1]
    assert [unguard(cell) for cell in read.cells] == [cell.strip() for cell in row]
    formulas = [cell for cell in read.cells if cell.startswith(tuple("=+-@"))]
    assert all(re.fullmatch(r"-|[+-]1+", cell) for cell in formulas)


def test_no_formula_starts_where_another_separator_would_split_a_cell():
    assert guard("a;=1+1\t@SUM(1)\n- a list") == "a;'=1+1\t'@SUM(1)\n- a list"


@settings(seeded, max_examples=400)
@given(
    st.binary(max_size=60)
    | st.lists(st.lists(st.sampled_from(PIECES), max_size=7).map(",".join), max_size=4).map(
        lambda lines: "\n".join(lines).encode()
    )
)
def test_any_gradebook_is_read_or_refused(path, data):
    with suppress(UsageError):
        book = read_gradebook(parse_table(data, path))
        column = choose_column(book, HOMEWORK, None)
        upload = book.upload(column, {})
        if book.platform:
            assert column.heading in parse_table(upload, path).header.cells
        else:
            assert upload == data


@seeded
@given(st.sets(st.text("aA./\\: \x00é", max_size=4) | st.text(min_size=90, max_size=300)))
def test_file_names_are_safe_and_distinct(students):
    stems = file_stems(students).values()
    assert len({stem.casefold() for stem in stems}) == len(students)
    for stem in stems:
        assert not set(stem) & set("/\\:\0")
        assert stem[0] != "."
        assert len(stem.encode()) < 250
