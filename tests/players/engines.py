"""Engines that misbehave, and a way to see that their processes have gone."""

import os
import sys
import time
from pathlib import Path

import pytest

needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs process groups")

# Each notes its process, and holds a lock that it shares with its children.
_START = """
import fcntl, json, os, subprocess, sys, time
folder = os.path.dirname(__file__)
lock = open(folder + "/lock", "a")
fcntl.flock(lock, fcntl.LOCK_SH)
print(os.getpid(), file=lock, flush=True)
def answer(line):
    print(json.dumps(json.loads(line)["legal_actions"][0]), flush=True)
def start_a_child():
    subprocess.Popen(["sleep", "600"], pass_fds=[lock.fileno()])
"""
GOOD = "for line in sys.stdin: answer(line)"
STUBBORN = f"start_a_child()\n{GOOD}\ntime.sleep(600)"
SILENT = "start_a_child(); open(folder + '/started', 'w'); time.sleep(600)"
SHOW = """print('{"format": "cribbage", "version": 1, "kind": "show", "seat": 0}')"""
LATE = "did not write and flush a whole line within 1.5 s"
FAULTS = {
    "silent": (SILENT, LATE),
    "drips": ("while True: print(end='x', flush=True); time.sleep(0.1)", LATE),
    "floods stderr": ("while True: print('x' * 999, file=sys.stderr)", "error ends: xxx"),
    "dead": ("sys.exit(3)", "exited with status 3 before it answered"),
    "dies later": ("answer(input())", "exited with status 0 before it answered"),
    "raises": ("input(); {}['my key']", "KeyError: 'my key'"),
    "long trace": ("sys.exit('TypeError: no' + '\\n    at line 1' * 99)", "ends: TypeError: no"),
    "crashes": ("os.kill(os.getpid(), 9)", "was killed by signal 9"),
    "closes": ("os.close(1); time.sleep(600)", "closed its output"),
    "greets": ("print('Hello \\x1b!', flush=True); time.sleep(600)", "wrote 'Hello \\x1b!'"),
    "binary": ("os.write(1, b'\\xff\\xfe\\x00\\n'); time.sleep(600)", "must be one whole move"),
    "echoes": ("print(input(), flush=True); time.sleep(600)", "not 'view'"),
    "endless line": ("while True: print(end='x' * 999)", "a line of over 10,000 bytes"),
    "endless moves": (
        f"while True: {SHOW}",
        "'Show' for seat 0, but the moves of seat 0 are Throw",
    ),
}


def engine(folder, body):
    """Write an engine, and return its command."""
    path = Path(folder, "my engine.py")
    path.write_text(_START + body)
    return [sys.executable, "-I", "-S", str(path)]


def starts(folder):
    """Return how many times an engine has been started."""
    lock = Path(folder, "lock")
    return len(lock.read_text().split()) if lock.exists() else 0


def all_gone(folder, seconds=20):
    """Say whether every process of the engines has ended, or does so soon."""
    import fcntl

    deadline = time.monotonic() + seconds
    with open(Path(folder, "lock")) as lock:
        while True:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                if time.monotonic() > deadline:
                    return False
                time.sleep(0.01)
            else:
                return True
