"""The command play."""

import os
import re
import shlex
import subprocess
import sys

import pytest

import cribbage as cb
from cribbage.cli._play import _track
from cribbage.notation import read_records
from tests import plain
from tests.helpers import texts
from tests.marks import slow_except


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [cb.Rules(target=31, muggins=True), cb.Rules(target=20, players=3, dealt=5)], ids=repr
)
def test_a_whole_game_with_slips_and_hints(cli, monkeypatch, capsys, tmp_path, rules):
    heard, slips = [], ["oops", "", "?"]

    def player(prompt):
        heard.extend(capsys.readouterr().out.splitlines())
        hints = [n for n, line in enumerate(heard) if line.startswith("Move")]
        if slips:
            return slips.pop(0)
        slips.extend(["oops", "?"])
        move = heard[hints[-1] + 1].split("  ")[0].replace("nothing", "0").replace("it stand", "0")
        return (
            move.split(maxsplit=1)[1][0] if move.startswith("Play") else move.split(maxsplit=1)[1]
        )

    monkeypatch.setattr("builtins.input", player)
    (tmp_path / "rules.json").write_text(cb.dumps(rules))
    status, out, _ = cli("play --level 1 --seed 3 --rules rules.json --record a.crib")
    (record,) = read_records(tmp_path / "a.crib")
    assert (status, "Game to " in out, record.game().state.outcome is not None) == (0, True, True)
    assert not any(" is dealt " in line for line in heard)


@pytest.mark.parametrize(
    ("typed", "status"), [("resign", 0), ("quit", 0), (EOFError, 0), (KeyboardInterrupt, 130)]
)
def test_the_record_is_kept_however_it_ends(cli, monkeypatch, tmp_path, typed, status):
    def player(prompt):
        if isinstance(typed, str):
            return typed
        raise typed

    monkeypatch.setattr("builtins.input", player)
    assert [cli("play --record a.crib")[0] for _ in range(2)] == [status] * 2
    outcomes = [record.game().state.outcome for record in read_records(tmp_path / "a.crib")]
    assert outcomes == [cb.Outcome(1, (0, 0), 0) if typed == "resign" else None] * 2
    assert cli("review a.crib")[0] == 0
    assert cli("play --record no/such.crib")[:2] == (2, "")


def in_letters(text):
    return text.replace("10", "T").translate(str.maketrans("♣♦♥♠", "CDHS")).split()


@pytest.fixture
def prompts(monkeypatch):
    """Play the first cards that will do, count every hand as 4, and quit at any chosen prompt."""

    class Prompts(list):
        quit_at = None

    asked = Prompts()

    def player(prompt):
        asked.append(prompt)
        assert len(asked) < 500
        if len(asked) == asked.quit_at:
            return "quit"
        if not (hand := re.search(r"Hand (.*?)\.", prompt)):
            return "4"
        if on := re.search(r"Play on (\d+)", prompt):
            assert int(on[1]) + plain.pips(in_letters(hand[1])[0]) <= 31
        return " ".join(hand[1].split()[: 2 if "Throw 2" in prompt else 1])

    monkeypatch.setattr("builtins.input", player)
    return asked


def game_in(path):
    (record,) = read_records(path)
    return record.game()


def test_you_are_asked_only_where_there_is_a_choice_and_see_what_you_need(cli, prompts, tmp_path):
    status, out, _ = cli("play --seed 5 --rules short-game --record a.crib")
    game, wanted = game_in(tmp_path / "a.crib"), []
    for state, _ in game.replay():
        if state.phase is cb.Phase.PLAY and state.to_act == (0,):
            table = texts(state.play)
            if len({c[0] for c in texts(state.hands[0]) if plain.count([*table, c]) <= 31}) > 1:
                wanted.append([str(state.starter), *table])
    seen = [re.search(r"Starter (.*?)\.(?: Count (.*?)\.)?", p) for p in prompts if "Play on" in p]
    assert [in_letters(" ".join(each.groups(""))) for each in seen] == wanted
    assert len(wanted) < out.count("You play")
    shown = [event for event in game.events if isinstance(event, cb.Shown)]
    nothing = [not plain.show(texts(e.cards), str(e.starter), e.is_crib) for e in shown]
    assert [line.endswith(": no score") for line in re.findall(".* shows? .*", out)] == nothing
    assert any(nothing)
    assert out.count("skunk line 31") == 2 * (game.state.deal_number + 1)
    assert (status, "\x1b" in out, "Enter" in str(prompts)) == (0, False, False)


@pytest.mark.parametrize("rules", [cb.STANDARD, cb.SHORT_GAME, cb.SEVEN_CARD, cb.Rules(target=200)])
def test_a_peg_is_on_its_true_side_of_the_skunk_line(rules):
    for score in range(rules.target + 1):
        track = _track(rules, 0, score)
        assert (track.index("o") < track.index("S")) == (score < rules.target - 30)
    assert "S" not in _track(cb.LOWBALL, 0, 50)


@pytest.mark.parametrize(
    ("no_color", "term", "coloured"), [("", "xterm", True), ("1", "xterm", False), ("", "", False)]
)
def test_at_a_terminal_there_is_colour_and_a_pause(
    cli, prompts, monkeypatch, capsys, no_color, term, coloured
):
    def at_a_terminal(prompt, player=input):
        monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
        return player(prompt)

    monkeypatch.setattr("builtins.input", at_a_terminal)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", term)
    monkeypatch.delenv("WT_SESSION", raising=False)
    monkeypatch.setenv("NO_COLOR", no_color)
    out = cli("play --seed 5 --rules target=31")[1]
    assert ("\x1b[31m10♦\x1b[0m" in out, "\x1b" in out) == (coloured, coloured)
    assert "\x1b" not in "".join(prompts)  # they go to standard error, which is no terminal here
    assert not re.search("\x1b.31m\\w+[♣♠]", out)
    assert prompts.count("Press Enter for the show. ") == len(re.findall("You show [^t]", out)) > 0


def test_counting_your_own_hands(cli, prompts, tmp_path):
    out = cli("play --seed 5 --count --rules short-game --record a.crib")[1]
    events = game_in(tmp_path / "a.crib").events
    ours = [event for event in events if isinstance(event, cb.Shown) and event.seat == 0]
    counts = [plain.show(texts(e.cards), str(e.starter), e.is_crib) for e in ours]
    assert re.findall(r"No, it is (\d+)", out) == [str(n) for n in counts if n != 4]
    assert f"You counted {counts.count(4)} of {len(counts)} right." in out
    assert out.index("No, it is") < out.index("You show")


@pytest.mark.parametrize(
    "rules", slow_except(["short-game", "five-card", "'three-player target=61'"], "five-card")
)
def test_a_resumed_game_ends_as_it_would_have(cli, prompts, tmp_path, rules):
    cli(f"play --seed 5 --level 2 --rules {rules} --record whole.crib")
    earlier = "# mine\nplayers: North, South\n121-90\n"
    for stop in (1, 3, 6):
        (tmp_path / "a.crib").write_text(earlier)
        prompts.quit_at = len(prompts) + stop
        _, out, _ = cli(f"play --seed 5 --level 2 --rules {rules} --record a.crib")
        assert "--resume a.crib" in out
        status, out, _ = cli("play --seed 5 --resume a.crib")
        assert (status, "Game to" in out, "--resume" in out) == (0, True, False)
        whole = (tmp_path / "whole.crib").read_text()
        assert (tmp_path / "a.crib").read_text() == f"{earlier}\n{whole}"


@pytest.mark.parametrize(
    ("flags", "content", "cause"),
    [
        ("--record", b"hand,starter,points\n5 5 5 J,5,28\n", "cannot be read"),
        ("--record", b"Shopping list\n", "cannot be read"),
        ("--record", "0-0* 2-8-9-K (5-5)\n".encode("utf-16"), "cannot be read"),
        ("--resume", "# José\n0-0* 2-8-9-K (5-5)\n".encode("cp1252"), "not UTF-8"),
        ("--record", b"\x81\x8d", "cannot be read"),
        ("--record", cb.dumps(cb.Game.start(seed=1)).encode(), "cannot be read"),
        ("--resume", b"", "no game"),
        ("--resume", b"0-0* 2-8-9-K (5-5)\n", "every card"),
        ("--resume", b"0-0* AC-2C-3C-4C-5C-6C v AD-2D-3D-4D-5D-6D resign\n", "is over"),
        ("--rules five-card --resume", b"", "its own rules"),
        (
            "--resume",
            b"0-0* 7C-2C-3C-4C (5C-6C) v 8D-2D-3D-4D (5D-6D) cut KS play 7C 8D (15-1)\n",
            "scores that its cards do not give",
        ),
    ],
)
def test_a_file_that_will_not_do_is_left_alone(cli, tmp_path, flags, content, cause):
    (tmp_path / "a.crib").write_bytes(content)
    status, out, error = cli(f"play {flags} a.crib")
    assert (status, out, cause in error) == (2, "", True), error
    assert (tmp_path / "a.crib").read_bytes() == content


def test_the_printed_commands_work_as_they_stand(cli, tmp_path):
    out = cli('play --seed 7 --count --scheme 2,3,3 --record="-North\'s game.json"', "quit\n")[1]
    resume, review = re.findall(r"it: cribbage (.*)", out)
    assert shlex.split(resume)[3:] == ["--count", "--scheme=2-3-3", "--seed=7"]
    assert (cli(resume, "resign\n")[0], cli(review)[0]) == (0, 0)
    assert game_in(tmp_path / "-North's game.json").state.outcome.resigned == 0


@pytest.mark.parametrize(
    ("hand", "typed", "is_thrown"),
    [
        ("3C-3D-5H-7H-9S-KS", "3 K", True),
        ("3C-3D-3H-7H-9S-KS", "3 3", True),
        ("3C-3D-5D-7D-9D-KS", "3 K", False),  # one three keeps a flush
        ("3C-3S-5H-7H-9D-KS", "3 K", False),  # one three could give the crib a flush
        ("JC-JD-5H-7H-9S-KS", "J K", False),  # either jack could be nobs
        ("3C-3D-5H-7H-9S-KS", "3", False),
    ],
)
def test_a_throw_needs_a_suit_only_where_it_could_matter(cli, tmp_path, hand, typed, is_thrown):
    (tmp_path / "a.crib").write_text(f"0-0* {hand} v AC-AD-2C-2D-4C-4D")
    out = cli("play --resume a.crib", f"{typed}\n")[1]
    thrown = " ".join(card[0] for card in texts(game_in(tmp_path / "a.crib").state.discards[0]))
    assert (thrown, "give its suit" in out) == ((typed, False) if is_thrown else ("", True))


@pytest.mark.parametrize("command", ["play --seed 7", "quiz --seed 7", "quiz --discards --seed 7"])
def test_a_console_with_no_suit_symbols_and_a_byte_that_does_not_decode(tmp_path, command):
    done = subprocess.run(
        [sys.executable, "-m", "cribbage", *command.split()],
        input=b"\x81\nquit\n",
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert (done.returncode, done.stderr, b"\\u266" in done.stdout) == (0, b"", False)
    assert len(re.findall(rb"[Hh]and( [2-9TJQKA][CDHS]){4}", done.stdout)) == 2  # asked again
