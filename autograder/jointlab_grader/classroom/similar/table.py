"""Which works have which traits. Works are compared a few at a time, to keep memory flat."""

import hashlib
from collections.abc import Collection, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Matrix = NDArray[np.float32]  # a row for each of a few works, and a column for every work
Rows = NDArray[np.intp]  # the numbers of those few
Keys = NDArray[np.uint64]

_PAIRS_AT_ONCE = 25_000


def keys_of(traits: Collection[str]) -> Keys:
    """Numbers in place of the texts, which take far more room."""
    texts = (trait.encode(errors="surrogatepass") for trait in traits)
    digests = b"".join(hashlib.blake2b(text, digest_size=8).digest() for text in texts)
    return np.sort(np.frombuffer(digests, np.uint64))


def few_at_a_time(count: int) -> Iterator[Rows]:
    step = max(1, _PAIRS_AT_ONCE // count)
    return (np.arange(start, min(start + step, count)) for start in range(0, count, step))


class Table:
    """A row for each of `count` works, and a column for each trait."""

    def __init__(self, keys: Mapping[int, Keys], count: int) -> None:
        rows = [keys.get(number, keys_of(())) for number in range(count)]
        distinct, columns = np.unique(np.concatenate(rows), return_inverse=True)
        entries = np.ones(len(columns), np.float32), columns, np.cumsum([0, *map(len, rows)])
        self.count = count
        self._by_work = sparse.csr_array(entries, shape=(count, max(len(distinct), 1)))
        self._by_trait = self._by_work.T.tocsr()
        self.holders = self._by_work.sum(axis=0)  # of each trait
        self.rarity = np.log((count + 1) / np.maximum(self.holders, 1))
        self.sizes = np.asarray(self._by_work @ self.rarity, np.float32)  # of each work

    def shared(self, rows: Rows, weights: Any = 1) -> Matrix:
        """For each pair, the weight of the traits that both have."""
        return np.asarray(((self._by_work[rows] * weights) @ self._by_trait).toarray(), np.float32)
