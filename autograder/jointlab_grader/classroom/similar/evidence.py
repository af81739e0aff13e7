"""Weighs what two notebooks share by how rare it is among all of them.

Evidence is the logarithm of how much likelier a likeness is in a copy than by chance. An answer
that k of n others also have is worth about log(n / k), so one that follows the hints is worth
almost nothing. A pair is listed when its evidence outweighs the number of pairs that were tried.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from jointlab_grader.classroom.similar.table import (
    Keys,
    Matrix,
    Rows,
    Table,
    few_at_a_time,
    keys_of,
)
from jointlab_grader.classroom.similar.traits import CELL_IDS, IDENTICAL, MISTAKES, Traits

_COPIED_SHARE = 0.5  # of the answers, in a copy; so an answer that differs counts against it
_CODE_OVERLAPS = (0.6, 0.95)  # alike, and the same
_TEXT_OVERLAP = 0.4  # of the shorter text
_FEWEST_PHRASES = 10
_LARGE_CLASS = 100
_DECISIVE = 4  # the weight of text and ids, which hints do not make alike
_MARGIN = 3.0
_MOST_PARTNERS = 10  # so that a hundred copies of one file do not make 4,950 rows

Evidence = Callable[[Rows], Matrix]
Alike = Callable[[Rows], NDArray[np.bool_]]


@dataclass(frozen=True)
class Likeness:
    first: int
    second: int
    evidence: float
    parts: tuple[str, ...]  # the strongest first


def likenesses(works: Iterable[Traits], ours: int) -> list[Likeness]:
    """Strongest first. Each has one of the first `ours` works; the rest are only compared with."""
    count, kinds = _kinds_of_evidence(works)
    if count < 2:
        return []
    found = {
        (likeness.first, likeness.second): likeness
        for rows in few_at_a_time(count)
        for likeness in _closest(rows, count, ours, kinds)
    }
    return sorted(found.values(), key=lambda each: (-each.evidence, each.first, each.second))


def _closest(
    rows: Rows, count: int, ours: int, kinds: list[dict[str, Evidence]]
) -> Iterator[Likeness]:
    total, by_part = np.zeros((len(rows), count), np.float32), {}
    for kind in kinds:
        for part, evidence in kind.items():
            by_part[part] = evidence(rows)
            total += by_part[part]
        total = np.maximum(total, 0)  # code of one's own does not excuse copied text
    total[np.arange(len(rows)), rows] = -np.inf
    needed = math.log(count * (count - 1) / 2) + _MARGIN
    for place, work in enumerate(rows[rows < ours].tolist()):
        for other in np.argsort(-total[place], kind="stable")[:_MOST_PARTNERS].tolist():
            if (weight := float(total[place, other])) >= needed:
                shared = {part: by_part[part][place, other] for part in by_part}
                parts = sorted((p for p in shared if shared[p] > 0), key=lambda p: -shared[p])
                yield Likeness(min(work, other), max(work, other), round(weight, 1), tuple(parts))


def _kinds_of_evidence(works: Iterable[Traits]) -> tuple[int, list[dict[str, Evidence]]]:
    """The number of works, and by part the evidence of code and that of all else."""
    code, text, rest = (defaultdict[str, dict[int, Keys]](dict) for _ in range(3))
    count = 0
    for work in works:
        digest = {work.digest} - {""}
        others = {CELL_IDS: work.cell_ids, MISTAKES: work.mistakes, IDENTICAL: digest}
        for keys, parts in (code, work.code), (text, work.text), (rest, others):
            for part, traits in parts.items():
                keys[part][count] = keys_of(traits)
        count += 1
    if count < 2:
        return count, []
    ids, mistakes, digests = (Table(rest[part], count) for part in (CELL_IDS, MISTAKES, IDENTICAL))
    of_code = {part: _of_code(Table(code.pop(part), count)) for part in sorted(code)}
    of_the_rest: dict[str, Evidence] = {
        **{part: _of_text(Table(keys, count)) for part, keys in text.items()},
        CELL_IDS: _decisive(lambda rows: ids.shared(rows) > 0, count),
        MISTAKES: partial(mistakes.shared, weights=mistakes.rarity / 4),  # code has counted them
        IDENTICAL: partial(digests.shared, weights=100),
    }
    return count, [of_code, of_the_rest]


def _of_code(table: Table) -> Evidence:
    count, sizes = table.count, table.sizes
    is_rare = table.holders <= max(2, count / 30)

    def overlap(rows: Rows) -> Matrix:
        shared = table.shared(rows, table.rarity)
        return np.asarray(shared / np.maximum(sizes[rows, None] + sizes - shared, 1e-6))

    def alike(least: float) -> Alike:
        return lambda rows: overlap(rows) >= least

    others = {least: _others(alike(least), count) for least in _CODE_OVERLAPS}

    def evidence(rows: Rows) -> Matrix:
        # A class is too small to show how rare a long answer is. Its rare traits tell more.
        detail = np.log1p(table.shared(rows, is_rare)) * min(1, count / _LARGE_CLASS)
        overlaps = overlap(rows)
        odds = [(overlaps >= least) * (count - 1) / others[least](rows) for least in others]
        weight = np.log(_COPIED_SHARE * np.max(odds, axis=0) * np.exp(detail) + 1 - _COPIED_SHARE)
        return np.asarray(weight * np.outer(sizes[rows] > 0, sizes > 0), np.float32)

    return evidence


def _of_text(table: Table) -> Evidence:
    is_rare = table.holders <= max(_MOST_PARTNERS, table.count / 20)

    def alike(rows: Rows) -> NDArray[np.bool_]:
        shorter = np.minimum(table.sizes[rows, None], table.sizes)
        overlaps = table.shared(rows, table.rarity) >= _TEXT_OVERLAP * shorter
        return np.asarray(overlaps & (table.shared(rows, is_rare) >= _FEWEST_PHRASES))

    return _decisive(alike, table.count)


def _decisive(alike: Alike, count: int) -> Evidence:
    """For what is rare in a class of any size, unless much of this class has it."""
    others_of = _others(alike, count)

    def evidence(rows: Rows) -> Matrix:
        others = others_of(rows)
        weight = 1 + (_DECISIVE - 1) * (others <= _MOST_PARTNERS / 2)
        rarity = np.log(max(count, _LARGE_CLASS) / others)
        return np.asarray(alike(rows) * weight * rarity, np.float32)

    return evidence


def _others(alike: Alike, count: int) -> Callable[[Rows], Matrix]:
    """For each pair, how many works are like the one of the two that has more such."""
    counts = np.ones(count, np.float32)
    for rows in few_at_a_time(count):
        found = alike(rows)
        counts[rows] = np.maximum(found.sum(axis=1) - found[np.arange(len(rows)), rows], 1)
    return lambda rows: np.maximum(counts[rows, None], counts)
