"""However a simulation on several processes fails, it says so in a line and leaves none behind."""

import os
import signal
import time

import pytest

from tests.cli.running import start_command

BOTS = """
import os, pathlib, sys, time

unpicklable = lambda view: view.legal_actions[0]

def dies(view):
    os._exit(0)

def exits(view):
    sys.exit(0)

def hangs(view):
    pathlib.Path("started").touch()
    time.sleep(600)
"""

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs process groups")


def start(tmp_path, bot, jobs):
    (tmp_path / "bots.py").write_text(BOTS)
    line = f"simulate bots:{bot} random --games 100000 --jobs {jobs}"
    return start_command(tmp_path, *line.split())


@pytest.mark.parametrize(
    ("bot", "jobs", "cause"),
    [
        ("unpicklable", 2, "'bots:unpicklable' must pickle"),
        ("dies", 2, "a worker died"),
        ("exits", 2, "SystemExit"),
        ("exits", 1, "SystemExit"),
    ],
)
def test_a_player_that_breaks_the_run(tmp_path, bot, jobs, cause):
    run = start(tmp_path, bot, jobs)
    out, error = run.communicate(timeout=120)  # a worker left behind would hold the pipes open
    assert (run.returncode, out, error.count("\n")) == (2, "", 1), error
    assert cause in error


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_stopping_it(tmp_path, how):
    run = start(tmp_path, "hangs", 2)
    while not (tmp_path / "started").exists() and run.poll() is None:
        time.sleep(0.05)
    (os.killpg if how == signal.SIGINT else os.kill)(run.pid, how)
    _, error = run.communicate(timeout=120)
    assert how == signal.SIGTERM or (run.returncode, error) == (
        130,
        "cribbage simulate: interrupted\n",
    )
