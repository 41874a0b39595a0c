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
    """Yield ``work(task)`` for each of the ``tasks``, in order, as the ``executor`` works them out.

    Closing the generator cancels the tasks that are waiting.
    """
    # Dask caches a result by the function's arguments, and would reuse that of an earlier
    # simulation, though a player had changed since. A random argument prevents that.
    token = os.urandom(16).hex()
    tasks = iter(tasks)
    workers: set[Hashable] = set()  # those that have answered
    in_flight: deque[Future[tuple[Hashable, Result]]] = deque()
    try:
        while True:
            room = _limit_in_flight(executor, len(workers)) - len(in_flight)
            for task in islice(tasks, room):
                in_flight.append(executor.submit(_do_task, work, task, token))
            if not in_flight:
                return
            worker, result = in_flight.popleft().result()
            workers.add(worker)
            yield result
    finally:
        for future in in_flight:
            future.cancel()


def _limit_in_flight(executor: Executor, workers_heard_from: int) -> int:
    """Return how many tasks may be in flight: submitted, with their results not yet collected.

    Python's own pools copy a task only as a worker comes for it. Others, such as Dask, copy it at
    once, with the players in it. They don't say how many workers they have, so we count those
    that answer.
    """
    if isinstance(executor, ThreadPoolExecutor | ProcessPoolExecutor):
        return _MOST_IN_FLIGHT
    return min(_FEWEST_IN_FLIGHT + 2 * workers_heard_from, _MOST_IN_FLIGHT)


def _do_task(work: Callable[[Task], Result], task: Task, token: str) -> tuple[Hashable, Result]:
    """Return an identifier of this worker, and ``work(task)``. ``token`` only defeats caching."""
    return (platform.node(), os.getpid(), threading.get_ident()), work(task)
