"""Weighs what two notebooks share by how rare it is among all of them.

Evidence is the logarithm of how much likelier a likeness is in a copy than by chance. An answer
that k of n others also have is worth about log(n / k), so one that follows the hints is worth
almost nothing. A pair is listed when its evidence outweighs the number of pairs that were tried.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from jointlab_grader.classroom.similar.traits import CELL_IDS, IDENTICAL, MISTAKES, Traits

_COPIED_SHARE = 0.5  # of the answers, in a copy; so an answer that differs counts against it
_CODE_OVERLAPS = (0.6, 0.95)  # alike, and the same
_TEXT_OVERLAP = 0.4  # of the shorter text
_FEWEST_PHRASES = 10
_LARGE_CLASS = 100
_DECISIVE = 4  # the weight of text and ids, which hints do not make alike
_MARGIN = 3.0
_MOST_PARTNERS = 10  # so that a hundred copies of one file do not make 4,950 rows

Matrix = NDArray[np.float32]


@dataclass(frozen=True)
class Likeness:
    first: int
    second: int
    evidence: float
    parts: tuple[str, ...]  # the strongest first


def likenesses(works: Sequence[Traits], ours: int) -> list[Likeness]:
    """Strongest first. Each has one of the first `ours` works; the rest are only compared with."""
    count = len(works)
    if count < 2:
        return []
    total = np.zeros((count, count), np.float32)
    positive = {}
    for kind in (_code_evidence, _other_evidence):
        for part, evidence in kind(works):
            total += evidence
            positive[part] = np.maximum(evidence, 0).astype(np.float16)
        total = np.maximum(total, 0)  # code of one's own does not excuse copied text
    np.fill_diagonal(total, -np.inf)
    needed = math.log(count * (count - 1) / 2) + _MARGIN
    pairs = {
        (min(first, int(second)), max(first, int(second)))
        for first in range(ours)
        for second in np.argsort(-total[first], kind="stable")[:_MOST_PARTNERS]
        if total[first, second] >= needed
    }
    found = []
    for pair in sorted(pairs):
        shared = [part for part in positive if positive[part][pair] > 0]
        shared.sort(key=lambda part: -positive[part][pair])
        found.append(Likeness(*pair, round(float(total[pair]), 1), tuple(shared)))
    return sorted(found, key=lambda likeness: -likeness.evidence)


def _code_evidence(works: Sequence[Traits]) -> Iterator[tuple[str, Matrix]]:
    for part in sorted({part for work in works for part in work.code}):
        yield part, _of_code([work.code.get(part, ()) for work in works])


def _other_evidence(works: Sequence[Traits]) -> Iterator[tuple[str, Matrix]]:
    for part in works[0].text:
        yield part, _of_text([work.text[part] for work in works])
    ids = _table([work.cell_ids for work in works])
    yield CELL_IDS, _decisive(_shared(ids) > 0)
    mistakes = _table([work.mistakes for work in works])
    yield MISTAKES, _shared(mistakes, _rarity(mistakes) / 4)  # wrong code has counted already
    digests = _table([[work.digest] if work.digest else [] for work in works])
    yield IDENTICAL, _shared(digests) * 100


def _of_code(answers: Sequence[Collection[str]]) -> Matrix:
    count, table = len(answers), _table(answers)
    shared = _shared(table, _rarity(table))
    size = shared.diagonal().copy()
    overlap = shared / np.maximum(size[:, None] + size - shared, 1e-6)
    # A class is too small to show how rare a long answer is. Its traits that are rare tell more.
    is_rare = table.sum(axis=0) <= max(2, count / 30)
    detail = np.log1p(_shared(table, is_rare)) * min(1, count / _LARGE_CLASS)
    odds = np.zeros_like(overlap)
    for least in _CODE_OVERLAPS:
        alike = overlap >= least
        odds = np.maximum(odds, alike * (count - 1) / _others(alike) * np.exp(detail))
    evidence = np.log(_COPIED_SHARE * odds + 1 - _COPIED_SHARE)
    return np.asarray(evidence * np.outer(size > 0, size > 0), np.float32)


def _of_text(texts: Sequence[Collection[str]]) -> Matrix:
    table = _table(texts)
    rarity = _rarity(table)
    shared = _shared(table, rarity)
    size = shared.diagonal()
    alike = shared >= _TEXT_OVERLAP * np.minimum(size[:, None], size)
    is_rare = table.sum(axis=0) <= max(_MOST_PARTNERS, len(texts) / 20)
    return _decisive(alike & (_shared(table, is_rare) >= _FEWEST_PHRASES))


def _decisive(alike: NDArray[np.bool_]) -> Matrix:
    """For what is rare in a class of any size, unless much of this class has it."""
    others = _others(alike)
    weight = 1 + (_DECISIVE - 1) * (others <= _MOST_PARTNERS / 2)
    return np.asarray(alike * weight * np.log(max(len(alike), _LARGE_CLASS) / others), np.float32)


def _others(alike: NDArray[np.bool_]) -> Matrix:
    """For each pair, how many works are like the one of the two that has more such."""
    counts = np.maximum(alike.sum(axis=1) - alike.diagonal(), 1).astype(np.float32)
    return np.asarray(np.maximum(counts[:, None], counts))


def _table(rows: Sequence[Collection[str]]) -> Any:
    """A row for each work and a column for each trait."""
    columns: dict[str, int] = {}
    places = [columns.setdefault(trait, len(columns)) for row in rows for trait in sorted(row)]
    starts = np.cumsum([0, *map(len, rows)])
    ones = np.ones(len(places), np.float32)
    return sparse.csr_array((ones, places, starts), shape=(len(rows), max(len(columns), 1)))


def _rarity(table: Any) -> Any:
    return np.log((table.shape[0] + 1) / np.maximum(table.sum(axis=0), 1))


def _shared(table: Any, weights: Any = 1) -> Matrix:
    """For each pair, the weight of the traits that both have."""
    return np.asarray(((table * weights) @ table.T).toarray(), np.float32)
