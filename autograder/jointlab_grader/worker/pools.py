"""Pools of processes or threads that do their tasks one after another, in the caller.

Real process pools need shared memory, which confinement denies. Any real pool takes its size from
the machine, so it could pass the limit on processes, and its threads do not survive a fork.
"""

import concurrent.futures
import multiprocessing.pool
from collections.abc import Callable, Iterable, Iterator
from functools import partialmethod
from types import SimpleNamespace
from typing import Any, Self

Task = Callable[..., Any]


class Executor(concurrent.futures.Executor):
    def __init__(
        self, *_: Any, initializer: Task | None = None, initargs: Iterable[Any] = (), **__: Any
    ) -> None:
        if initializer:
            initializer(*initargs)

    def submit(self, task: Task, /, *args: Any, **kwargs: Any) -> concurrent.futures.Future[Any]:
        future: concurrent.futures.Future[Any] = concurrent.futures.Future()
        try:
            future.set_result(task(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future


class Pool:
    def __init__(
        self,
        processes: int | None = None,
        initializer: Task | None = None,
        initargs: Iterable[Any] = (),
        *_: Any,
        **__: Any,
    ) -> None:
        self._executor = Executor(initializer=initializer, initargs=initargs)

    def apply(self, func: Task, args: Iterable[Any] = (), kwds: Any = None) -> Any:
        return func(*args, **(kwds or {}))

    def map(self, func: Task, iterable: Iterable[Any], chunksize: Any = None) -> list[Any]:
        return [func(item) for item in iterable]

    def starmap(self, func: Task, iterable: Iterable[Any], chunksize: Any = None) -> list[Any]:
        return [func(*item) for item in iterable]

    def imap(self, func: Task, iterable: Iterable[Any], chunksize: Any = None) -> Iterator[Any]:
        return iter(self.map(func, iterable))

    def _start(
        self, how: Task, *args: Any, callback: Any = None, error_callback: Any = None, **kwargs: Any
    ) -> SimpleNamespace:
        future = self._executor.submit(how, self, *args, **kwargs)
        error = future.exception()
        if notify := error_callback if error else callback:
            notify(error or future.result())
        return SimpleNamespace(get=future.result, wait=self.close, ready=future.done)

    def __enter__(self) -> Self:
        return self

    def close(self, *_: Any) -> None:
        """Nothing is running."""

    imap_unordered = imap
    apply_async = partialmethod(_start, apply)
    map_async = partialmethod(_start, map)
    starmap_async = partialmethod(_start, starmap)
    __exit__ = join = terminate = close


def install() -> None:
    vars(concurrent.futures).update(ProcessPoolExecutor=Executor, ThreadPoolExecutor=Executor)
    vars(multiprocessing.pool).update(Pool=Pool, ThreadPool=Pool)
