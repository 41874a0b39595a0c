"""The command quiz."""

import re

import pytest

from cribbage.notation import Position
from cribbage.players import advise
from tests import plain
from tests.cli.test_play import in_letters

GAMES = """players: North, South
0-0* 2-8-9-K (5-5)

players: South, North
0-0* ? v 5-7-8-K cut 9 play 8 K
"""


@pytest.fixture
def quiz(cli, monkeypatch):
    def run(flags, answer):
        asked = []
        monkeypatch.setattr("builtins.input", lambda text: asked.append(text) or answer(text))
        return *cli(f"quiz {flags}"), asked

    return run


def true_count(prompt):
    what, hand, starter = re.search(r"Count the (\w+) (.*) with (.*):", prompt).groups()
    return plain.show(in_letters(hand), *in_letters(starter), crib=what == "crib")


def test_hands_to_count(quiz):
    status, out, _, asked = quiz("--seed 1", lambda prompt: str(true_count(prompt)))
    assert (status, out.count("Right."), "You had 10 of 10 right." in out) == (0, 10, True)
    assert "the crib" in str(asked)
    _, out, _, again = quiz("--seed 1", lambda prompt: str(max(0, true_count(prompt) - 2)))
    counts = list(map(true_count, asked))
    assert re.findall(r"No, it is (\d+)", out) == [str(count) for count in counts if count]
    assert f"You had {counts.count(0)} of 10" in out
    assert "Hint: a fifteen may have been missed" in out
    assert again == asked != quiz("", lambda _: "0")[3]


def test_hands_to_throw_from(quiz):
    def throw(place):
        def answer(prompt):
            hand, whose = re.search(r"Hand (.*)\. Throw 2 to (\w+)", prompt).groups()
            scores = "0*-0" if whose == "your" else "0-0*"
            return str(advise(Position(f"{scores} {hand}"))[place].action.cards)

        return answer

    _, out, _, asked = quiz("--discards --seed 1 --questions 4", throw(0))
    assert ("You had 4 of 4" in out, str(asked).count("your crib")) == (True, 2)
    out = quiz("--discards --seed 1 --questions 4", throw(-1))[1]
    assert ("You had 0 of 4" in out, out.count("it costs"), out.count(": keeps")) == (True, 4, 8)


def test_your_own_worst_positions_come_first(quiz, tmp_path):
    (tmp_path / "a.crib").write_text(GAMES)
    typed = iter(["5", "9 9", "?", "9 K", "J", "K"])
    status, out, _, asked = quiz("a.crib --player north", lambda _: next(typed))
    assert ("Hand 2 5 5 8 9 K" in asked[0], "Count 8. Hand 5 7 8 K" in asked[-1]) == (True, True)
    assert out.count("choose 2 from 2 5 5 8 9 K") == 2
    assert (status, "Play K: makes the count 18" in out, " for two" in out) == (0, True, True)
    assert "You had 1 of 2 right." in out
    assert len(quiz("a.crib --player north --discards", lambda _: "5 5")[3]) == 1


def test_games_with_no_error(quiz, tmp_path):
    (tmp_path / "a.crib").write_text("0-0* 5-5-5-J (9-K)\n\n0-0* 5 5 5 5 5 5")
    status, out, error, asked = quiz("a.crib", None)
    assert (status, asked, "no error" in out, "four times" in error) == (2, [], True, True)


def test_games_that_cannot_be_reviewed_are_not_said_to_have_no_error(quiz, tmp_path):
    (tmp_path / "a.crib").write_text("0-0* 5 5 5 5 5 5")
    status, out, error, asked = quiz("a.crib", None)
    assert (status, asked, out) == (2, [], "")
    cause, conclusion = error.splitlines()
    assert "four times" in cause
    assert "no game could be reviewed" in conclusion


@pytest.mark.parametrize(("stop", "status"), [(EOFError, 0), (KeyboardInterrupt, 130)])
def test_there_is_a_tally_however_it_ends(quiz, stop, status):
    def answer(prompt):
        if "3. " in prompt:
            raise stop
        return str(true_count(prompt))

    found, out, _, _ = quiz("--rules 'five-card target=5'", answer)
    assert (found, out.splitlines()[-1]) == (status, "You had 2 of 2 right.")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--questions 0", "from 1 to"),
        ("--player North", "need a file"),
        ("-", "by its name"),
        ("a.crib --rules lowball", "its own rules"),
        ("--discards --rules three-player", "no table"),
    ],
)
def test_bad_input(quiz, flags, cause):
    status, out, error, _ = quiz(flags, None)
    assert (status, out, cause in error) == (2, "", True)


@pytest.mark.parametrize("flags", ["--seat 1", "--game 2 --seat 1 --discards"])
def test_moves_that_were_not_judged_are_not_said_to_have_no_error(quiz, tmp_path, flags):
    (tmp_path / "a.crib").write_text(GAMES if "--game" in flags else "0-0* 2-8-9-K (5-5)")
    status, out, error, _ = quiz(f"a.crib {flags}", None)
    assert (status, out, "could be judged" in error) == (2, "", True)


def test_an_answer_may_give_a_suit_that_the_record_does_not(cli, tmp_path):
    (tmp_path / "q.crib").write_text("0-0* 2 4 8 Q (5 J)")
    status, out, _ = cli("quiz q.crib --effort 1", "8h 2\n")
    assert (status, "Right.\n    Throw 2 8: " in out) == (0, True)
