import os
import pickle
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pytest

import cribbage as cb
from cribbage.players import ProgramError, ProgramPlayer, RandomPlayer, SimulationError, simulate
from tests.helpers import VARIANTS
from tests.marks import slow_except
from tests.players.engines import (
    FAULTS,
    GOOD,
    SILENT,
    STUBBORN,
    all_gone,
    engine,
    needs_posix,
    starts,
)

pytestmark = needs_posix
SHORT = cb.Rules(target=31)
VIEW = cb.Game.start(seed=7, dealer=0).view(0)
RECIPE = Path(__file__).parents[2] / "docs" / "recipes" / "engine.py"


def first_choice(view):
    return view.legal_actions[0]


def test_it_reads_the_view_and_nothing_else_and_may_finish_its_work(tmp_path):
    body = f"with open(folder + '/heard', 'w') as log:\n {GOOD}; log.write(line)\n time.sleep(0.1)"
    with ProgramPlayer(engine(tmp_path, body)) as player:
        assert starts(tmp_path) == 0
        assert [player(VIEW), player(VIEW)] == [cb.Discard(0, "5D 7C")] * 2
    assert (tmp_path / "heard").read_text() == f"{cb.dumps(VIEW)}\n" * 2
    assert starts(tmp_path) == 1


def test_the_manuals_engine_has_twenty_lines_and_plays_every_variant():
    assert len(RECIPE.read_text().splitlines()) == 20
    with ProgramPlayer([sys.executable, "-I", "-S", RECIPE]) as player:
        for rules in VARIANTS.values():
            others = [RandomPlayer()] * (rules.sides - 1)
            assert simulate([player, *others], 1, rules=rules).games == 1


def test_a_move_as_other_languages_write_it(tmp_path):
    move = (
        '\ufeff {"cards":["7c","5D"],"seat":0,"kind":"discard","version":1,"format":"cribbage"}\r\n'
    )
    with ProgramPlayer(engine(tmp_path, f"os.write(1, {move.encode()})")) as player:
        assert player(VIEW) == cb.Discard(0, "5D 7C")


@pytest.mark.parametrize("fault", slow_except(FAULTS, *(FAULTS.keys() - {"floods stderr"})))
def test_a_fault_ends_the_run_and_the_program(tmp_path, fault):
    body, cause = FAULTS[fault]
    is_late = fault in ("silent", "drips", "floods stderr")
    player = ProgramPlayer(engine(tmp_path, body), seconds=1.5 if is_late else 60)
    with pytest.raises(SimulationError, match="seed='5/0'") as caught:
        simulate([player, RandomPlayer()], seed=5)
    assert isinstance(caught.value.__cause__, ProgramError)
    assert cause in str(caught.value)
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 600
    assert all_gone(tmp_path)


def test_a_program_that_never_reads_cannot_block_us(tmp_path):
    body = f"while True: print({cb.dumps(first_choice(VIEW))!r})"
    player = ProgramPlayer(engine(tmp_path, body), seconds=1.5)
    with pytest.raises(ProgramError, match=r"within 1\.5 s"):
        list(map(player, [VIEW] * 10_000))


@pytest.mark.parametrize("command", [["./no-such-engine"], ["echo hello; true"], ["."], ["a\0"]])
def test_a_program_that_cannot_start(command):
    with pytest.raises(ProgramError, match="did not start"):
        ProgramPlayer(command)(VIEW)


def test_a_program_has_the_time_for_a_move_in_which_to_end(tmp_path):
    saves = f"{GOOD}\ntime.sleep(1.3)\nopen(folder + '/saved', 'w')"
    with ProgramPlayer(engine(tmp_path, saves)) as player:
        player(VIEW)
    assert (tmp_path / "saved").exists()


def test_closing_or_dropping_it_ends_even_a_stubborn_program_and_its_child(tmp_path):
    with ProgramPlayer(engine(tmp_path, STUBBORN), seconds=1.5) as player:
        player(VIEW)
        assert not all_gone(tmp_path, seconds=0)
    assert all_gone(tmp_path)
    player(VIEW)
    assert starts(tmp_path) == 2
    del player
    assert all_gone(tmp_path)


def test_after_an_interrupt_a_late_answer_is_not_taken_for_the_next_move(tmp_path):
    def interrupt_it():
        while not (tmp_path / "started").exists():
            threading.Event().wait(0.01)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGUSR1)

    player = ProgramPlayer(engine(tmp_path, SILENT), seconds=60)
    before = signal.signal(signal.SIGUSR1, signal.default_int_handler)
    threading.Thread(target=interrupt_it, daemon=True).start()
    with pytest.raises(KeyboardInterrupt) as caught:  # it keeps the frames alive
        player(VIEW)
    signal.signal(signal.SIGUSR1, before)
    assert all_gone(tmp_path), caught
    engine(tmp_path, GOOD)
    assert player(VIEW) == first_choice(VIEW)


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("kind", slow_except(["spawn", "fork", "threads"], "fork"))
def test_each_worker_starts_the_program_once(tmp_path, kind):
    pool = ThreadPoolExecutor(2) if kind == "threads" else ProcessPoolExecutor(2, get_context(kind))
    with ProgramPlayer(engine(tmp_path, GOOD)) as player, pool:
        player(VIEW)
        found = simulate([player, RandomPlayer()], 80, rules=SHORT, executor=pool)
        assert player(VIEW) == first_choice(VIEW)
    assert found == simulate([first_choice, RandomPlayer()], 80, rules=SHORT)
    assert starts(tmp_path) <= 3
    assert all_gone(tmp_path)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_fork_leaves_its_parents_program_alone(tmp_path):
    with ProgramPlayer(engine(tmp_path, GOOD)) as player:
        player(VIEW)
        child = get_context("fork").Process(target=lambda: (player(VIEW), player.close()))
        child.start()
        child.join()
        assert (child.exitcode, player(VIEW), starts(tmp_path)) == (0, first_choice(VIEW), 2)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_program_sees_the_end_of_its_input_while_a_fork_lives_on(tmp_path):
    body = f"{GOOD}\nopen(folder + '/ended', 'w')"
    with ProcessPoolExecutor(1, get_context("fork")) as pool:
        with ProgramPlayer(engine(tmp_path, body)) as player:
            player(VIEW)
            pool.submit(int).result()
        assert (tmp_path / "ended").exists()


def test_a_copy_shares_the_program_of_its_original(tmp_path):
    with ProgramPlayer(engine(tmp_path, GOOD)) as player:
        assert player(VIEW) == pickle.loads(pickle.dumps(player))(VIEW)
    assert (starts(tmp_path), all_gone(tmp_path)) == (1, True)


def test_a_worker_keeps_the_programs_of_only_the_last_five_players(tmp_path):
    def sent(command):
        task = pickle.dumps(ProgramPlayer(command))
        return pickle.loads(task)

    sent(engine(tmp_path, GOOD))(VIEW)
    for _ in range(5):
        assert not all_gone(tmp_path, seconds=0)
        sent(["another"])
    assert all_gone(tmp_path)


@pytest.mark.parametrize("shown", [False, True])
def test_its_standard_error_is_shown_only_if_asked(tmp_path, capfd, shown):
    body = f"print('thinking ' * 20_000, file=sys.stderr)\n{GOOD}"
    with ProgramPlayer(engine(tmp_path, body), show_stderr=shown) as player:
        player(VIEW)
    assert capfd.readouterr().err.count("thinking") == (20_000 if shown else 0)


def test_it_is_not_asked_out_of_turn(tmp_path):
    with pytest.raises(cb.IllegalActionError, match="spectator"):
        ProgramPlayer(engine(tmp_path, GOOD))(cb.Game.start().view(None))
    assert starts(tmp_path) == 0


def test_its_arguments(tmp_path):
    assert ProgramPlayer([Path("a"), "b"], seconds=np.int8(3)) == ProgramPlayer(
        ("a", "b"), seconds=3
    )
    with ProgramPlayer(engine(tmp_path, GOOD), seconds=float("inf")) as player:
        assert player(VIEW) == first_choice(VIEW)
    for command in ("./engine --fast", b"x", [1], {"a"}, Path("a")):
        with pytest.raises(TypeError):
            ProgramPlayer(command)
    for seconds in ("1", True, None):
        with pytest.raises(TypeError, match="seconds must be a number"):
            ProgramPlayer([os.devnull], seconds=seconds)
    for seconds in (0, -1, float("nan")):
        with pytest.raises(cb.RulesError, match="above 0"):
            ProgramPlayer([os.devnull], seconds=seconds)
    with pytest.raises(cb.RulesError, match="empty"):
        ProgramPlayer([])
