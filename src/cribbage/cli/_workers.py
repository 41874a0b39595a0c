"""A pool of worker processes that never outlive the command."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent import futures
from contextlib import contextmanager


@contextmanager
def process_pool(jobs: int) -> Iterator[futures.Executor | None]:
    """Give a pool of ``jobs`` processes, or None for one job. Any error kills them at once."""
    if jobs == 1:
        yield None
        return
    others = set(multiprocessing.active_children())
    pool = futures.ProcessPoolExecutor(jobs, initializer=_start_worker)
    try:
        yield pool
    except BaseException:
        # The pool's own thread complains when its workers vanish, which would bury the cause.
        hook, threading.excepthook = threading.excepthook, lambda _: None
        try:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
                worker.join()
            pool.shutdown()
        finally:
            threading.excepthook = hook
        raise
    pool.shutdown()


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to deal with
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    """Wait for the parent process to end, even by SIGKILL, and then end this one."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
