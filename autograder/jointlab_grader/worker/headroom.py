"""Keeps some memory back, so that what one cell holds on to cannot fail the next."""

import mmap
import sys

SHARE = 0.25  # of the limit, which a worker may come to hold on top of it
_PIECES = 4


class Headroom:
    """Address space that is mapped but never touched: it counts as used, and costs nothing."""

    def __init__(self, memory_mb: float) -> None:
        self._size = int(memory_mb * 2**20 * SHARE / _PIECES)
        self._pieces = [self._map() for _ in range(_PIECES if sys.platform == "linux" else 0)]

    def restore(self) -> None:
        """Lets a piece go if the notebook has left less than that free."""
        if self._pieces:
            try:
                self._map().close()
            except OSError, MemoryError:
                self._pieces.pop().close()

    def _map(self) -> mmap.mmap:
        return mmap.mmap(-1, self._size, flags=mmap.MAP_PRIVATE, prot=0)
