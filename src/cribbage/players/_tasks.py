"""Run tasks on an executor, with no more in flight than its workers can use."""

import os
import platform
import threading
from collections import deque
from collections.abc import Callable, Generator, Hashable, Iterable
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

_FEWEST_IN_FLIGHT, _MOST_IN_FLIGHT = 4, 256

Task = TypeVar("Task")
Result = TypeVar("Result")


def results_in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], executor: Executor
) -> Generator[Result, None, None]:
    """Yield the result of each task. Closing the generator cancels the tasks that are waiting."""
    # Dask takes calls with equal arguments for the same call, and would answer with the result of
    # an earlier run, though a player had changed since. No other run has this token.
    token = os.urandom(16).hex()
    tasks, workers = iter(tasks), set[Hashable]()
    in_flight: deque[Future[tuple[Hashable, Result]]] = deque()
    try:
        while True:
            for task in islice(tasks, _room(executor, len(workers)) - len(in_flight)):
                in_flight.append(executor.submit(_signed, work, task, token))
            if not in_flight:
                return
            worker, result = in_flight.popleft().result()
            workers.add(worker)
            yield result
    finally:
        for future in in_flight:
            future.cancel()


def _room(executor: Executor, workers_heard_from: int) -> int:
    """Return how many tasks may be in flight.

    Python's own pools copy a task only as a worker comes for it. Others, such as Dask, copy it at
    once, with the players in it. They don't say how many workers they have, so we count those
    that answer.
    """
    if isinstance(executor, ThreadPoolExecutor | ProcessPoolExecutor):
        return _MOST_IN_FLIGHT
    return min(_FEWEST_IN_FLIGHT + 2 * workers_heard_from, _MOST_IN_FLIGHT)


def _signed(work: Callable[[Task], Result], task: Task, token: str) -> tuple[Hashable, Result]:
    """Return which worker this is, and the result."""
    return (platform.node(), os.getpid(), threading.get_ident()), work(task)
