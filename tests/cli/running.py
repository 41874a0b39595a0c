"""Run the command line as a process that a test can watch, and stop as a user would."""

import signal
import subprocess
import sys


def start_command(folder, *words):
    return subprocess.Popen(
        [sys.executable, "-m", "cribbage", *words],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # In case the tests were started with Ctrl-C ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
