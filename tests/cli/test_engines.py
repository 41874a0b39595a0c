"""Both ends of the protocol on the command line."""

import json
import os
import shlex
import signal
import sys
import time

import pytest

import cribbage as cb
from cribbage.cli._named_players import split_command
from cribbage.players import ExpertPlayer, GreedyPlayer, LevelPlayer, RandomPlayer
from tests.cli.running import start_command
from tests.helpers import VARIANTS, random_game
from tests.marks import slow, slow_except
from tests.players.engines import GOOD, SILENT, STUBBORN, all_gone, engine, needs_posix, starts

VIEW = cb.Game.start(seed=7, dealer=0).view(0)
LINE = cb.dumps(VIEW) + "\n"


@pytest.mark.parametrize(
    ("words", "player"),
    [
        ("", ExpertPlayer()),
        ("--scheme 1,9,9", ExpertPlayer((1, 9, 9))),
        ("Greedy", GreedyPlayer()),
        ("level1", LevelPlayer(1, 0)),
    ],
)
def test_engine_moves_as_the_player_does(cli, words, player):
    games = [random_game(seed=moves, moves=moves) for moves in range(0, 90, 6)]
    views = [game.view(game.state.to_act[0]) for game in games if game.state.to_act]
    lines = "".join(cb.dumps(view) + "\n" for view in views)
    moves = "".join(cb.dumps(player(view)) + "\n" for view in views)
    assert cli(f"engine {words}", lines) == (0, moves, "")


@pytest.mark.parametrize("name", VARIANTS)
def test_engine_takes_the_views_of_every_variant(cli, name):
    game, views = cb.Game.start(VARIANTS[name], seed=1), []
    while game.state.to_act and len(views) < 60:
        views.append(game.view(game.state.to_act[0]))
        game = game.apply(RandomPlayer()(views[-1]))
    status, out, _ = cli("engine random", "\n".join(map(cb.dumps, views)))
    assert (status, out.splitlines()) == (0, [cb.dumps(RandomPlayer()(view)) for view in views])


def test_engine_takes_a_file_as_windows_saves_it(cli):
    assert cli("engine greedy", f"\ufeff{LINE}\n".replace("\n", "\r\n")) == cli(
        "engine greedy", LINE
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hello", "not valid JSON"),
        (cb.dumps(cb.Show(0)), "expected view"),
        (cb.dumps(cb.Game.start().view(None)), "a spectator has no move"),
        (cb.dumps(random_game().view(0)), "the game is over"),
        ("x" * 200_000, "limited to 100,000 characters"),
    ],
    ids=lambda text: text[:12],
)
def test_engine_stops_at_a_line_that_it_cannot_answer(cli, line, cause):
    status, out, error = cli("engine greedy", f"{LINE}{line}\n{LINE}")
    assert (status, out.count("\n"), error.count("\n")) == (2, 1, 1)
    assert error.startswith("cribbage engine: line 2: ")
    assert cause in error


@pytest.mark.parametrize(
    ("body", "status", "said"),
    [
        ("print('hmm') or view.legal_actions[0]", 0, "hmm"),
        ("1 / 0", 2, "the player failed: ZeroDivisionError"),
        ("'5H'", 2, "chose '5H', which is not one of its legal actions"),
    ],
)
def test_engine_serves_a_users_player(cli, tmp_path, monkeypatch, body, status, said):
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / f"{tmp_path.name}.py").write_text(f"def bot(view): return {body}")
    found = cli(f"engine {tmp_path.name}:bot", LINE)
    assert found[:2] == (status, "" if status else cb.dumps(VIEW.legal_actions[0]) + "\n")
    assert said in found[2]


def test_our_engine_as_a_program_plays_as_it_does_in_python(cli):
    command = shlex.quote(
        "cmd:" + shlex.join([sys.executable, "-m", "cribbage", "engine", "greedy"])
    )
    there, here = (
        json.loads(cli(f"simulate {name} random --games 4 --seconds 60 --json")[1])
        for name in (command, "greedy")
    )
    assert there["results"] == here["results"]


def test_a_command_is_split_but_not_passed_to_a_shell(cli, monkeypatch):
    assert split_command("./a 'b c' $HOME >x #y") == ["./a", "b c", "$HOME", ">x", "#y"]
    for name, cause in (
        ("cmd:", "empty"),
        ("cmd:'a", "No closing"),
        ("cmd:./a", "did not start"),
        ("./a", "cmd:./program"),
    ):
        status, out, error = cli(f"simulate {shlex.quote(name)} random")
        assert (status, out, error.count("\n"), cause in error) == (2, "", 1, True)
    monkeypatch.setattr(os, "sep", "\\")
    assert split_command(r'"C:\My bots\a.exe" .\b') == [r"C:\My bots\a.exe", r".\b"]


def test_no_duplicate(cli):
    wins = [
        json.loads(cli(f"simulate greedy greedy --games 6 --scores 100-100 --json {flag}")[1])
        for flag in ("", "--no-duplicate")
    ]
    assert wins[0]["results"][0] == wins[0]["results"][1]
    assert wins[1]["results"][0] != wins[1]["results"][1]


def start(tmp_path, body, flags):
    name = "cmd:" + shlex.join(engine(tmp_path, body))
    return start_command(tmp_path, "simulate", name, "random", *flags.split())


@needs_posix
@pytest.mark.parametrize("jobs", slow_except([1, 2], 1))
def test_a_good_run_starts_a_program_for_each_job_and_leaves_none(tmp_path, jobs):
    run = start(tmp_path, STUBBORN, f"--games 60 --scores 100-100 --jobs {jobs} --seconds 2")
    assert (run.communicate(timeout=120)[1], run.returncode) == ("", 0)
    assert 1 <= starts(tmp_path) <= jobs
    assert all_gone(tmp_path)


@needs_posix
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_silent_program_ends_the_run_in_one_line(tmp_path, jobs):
    run = start(tmp_path, SILENT, f"--seconds 1.5 --seed abc --jobs {jobs}")
    out, error = run.communicate(timeout=120)
    assert (run.returncode, out, error.count("\n")) == (2, "", 1)
    assert "seed='abc/0'" in error
    assert "within 1.5 s" in error
    assert all_gone(tmp_path)


@needs_posix
def test_show_stderr(tmp_path):
    run = start(tmp_path, f"print('hmm', file=sys.stderr)\n{GOOD}", "--games 1 --show-stderr")
    assert run.communicate(timeout=120)[1] == "hmm\n"


@needs_posix
@pytest.mark.parametrize(
    ("how", "jobs"),
    [
        slow("INT", 1),
        ("INT", 2),
        ("KILL", 1),
        slow("TERM", 2),
    ],
)
def test_no_program_outlives_a_run_that_is_stopped(tmp_path, how, jobs):
    run = start(tmp_path, SILENT, f"--seconds 600 --jobs {jobs}")
    while not (tmp_path / "started").exists() and run.poll() is None:
        time.sleep(0.05)
    (os.killpg if how == "INT" else os.kill)(run.pid, getattr(signal, f"SIG{how}"))
    _, error = run.communicate(timeout=120)
    assert how != "INT" or (run.returncode, error) == (130, "cribbage simulate: interrupted\n")
    assert all_gone(tmp_path)
