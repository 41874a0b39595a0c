import errno
import json
import os
import re
import shlex
import subprocess
import sys

import pytest

import cribbage as cb
from cribbage import _wording
from cribbage.cli import _score
from tests.helpers import random_game

SHEET = "hand,starter,crib,points\n5H 5D 5S JC,5C,no,29\n"
HANDS = '--hand "KS 9H 8C 7S" --hand "QD 2D 9C 7H"'


def test_score(cli):
    assert cli("score 7♣ 8d, QH KS 2C") == (
        0,
        "Hand: 7C 8D QH KS with 2C\nFifteen  7C 8D  2\nTotal           2\n",
        "",
    )
    assert cli("score 2H 4H --crib 6H 8H KS --expect 0")[0] == 0
    assert cli("score 2H 4H 6H KS --rules Five_Card --expect 3")[0] == 0
    status, _, error = cli("score 2H 4H 6H 8H KS --expect 0")
    assert (status, error) == (1, "cribbage score: expected 0, but it is 4\n")


def test_ranks_alone_show_no_suits(cli):
    assert json.loads(cli("score 7 8 Q K 2 --json")[1]) == {
        "hand": ["7", "8", "Q", "K"],
        "starter": "2",
        "crib": False,
        "ranks_only": True,
        "total": 2,
        "items": [{"kind": "fifteen", "cards": ["7", "8"], "points": 2}],
        "expected": None,
    }
    status, out, _ = cli("score J J J J 5 --expect 20")
    assert (status, out.endswith(" leave nobs open: the total must be 21.\n")) == (0, True)


def test_rules_from_a_file(cli, tmp_path):
    (tmp_path / "Mine.json").write_text(cb.dumps(cb.SEVEN_CARD))
    assert cli("score 4C 4D 5C 5D 6C 6D --rules Mine.json --expect 46")[0] == 0
    (tmp_path / "Mine.json").write_text('{"target": 61}')
    assert "Mine.json: the record: expected" in cli("score 5H --rules Mine.json")[2]


def test_peg_without_hands(cli):
    cards = json.loads(cli("peg K Q 9 2 8 9 7 8 --json")[1])["cards"]
    assert [(each["card"], each["count"], each["points"]) for each in cards] == [
        *[("K", 10, 0), ("Q", 20, 0), ("9", 29, 0), ("2", 31, 2)],
        *[("8", 8, 0), ("9", 17, 0), ("7", 24, 4), ("8", 8, 1)],
    ]


@pytest.mark.parametrize("order", ["KS QD 9H 2D 8C 9C 7S 7H", "K Q 9 2 8 9 7 7"])
def test_peg_with_hands(cli, order):
    assert cli(f"peg {order} {HANDS}")[1].splitlines()[-1] == "Pegged: 3 by seat 0, 6 by seat 1"


def test_peg_takes_a_rank_from_the_hand_whose_turn_it_is(cli):
    assert json.loads(cli("peg 2 9 9 --hand 2,9 --hand 9,3 --json")[1])["totals"] == [2, 0]


@pytest.mark.parametrize(
    ("rows", "status", "out"),
    [
        ("", 0, "1 row: 1 right, 0 wrong, 0 unreadable\n"),
        (
            "7 8 Q K,2,yes,4\n",
            1,
            "line 3: claimed 4, but the crib 7 8 Q K with 2 is 2\n    Fifteen  7 8  2\n"
            "    Total         2\n"
            "    The missing suits leave a flush open: the total could be 2 or 7.\n"
            "2 rows: 1 right, 1 wrong, 0 unreadable\n"
            "1 row had cards without suits.\n",
        ),
        (
            "5H\n",
            2,
            "line 3: unreadable: the starter cell is empty\n"
            "2 rows: 1 right, 0 wrong, 1 unreadable\n",
        ),
    ],
)
def test_check(cli, rows, status, out):
    assert cli("check -", SHEET + rows) == (status, out, "")


def test_check_as_json(cli):
    status, out, _ = cli("check - --json", SHEET + "5H\n2H 4H 6H 8H,KS,yes,4\n")
    problems, summary = json.loads(out).values()
    assert [(each["line"], each["verdict"]) for each in problems] == [
        (3, "unreadable"),
        (4, "wrong"),
    ]
    assert (status, summary) == (
        2,
        {"rows": 3, "right": 1, "wrong": 1, "unreadable": 1, "ranks_only": 0},
    )


@pytest.mark.parametrize(
    ("line", "shown"), [("check -", "1 rows"), ("simulate random random --games 2", "2 of 2 games")]
)
def test_progress_shows_only_on_a_terminal(cli, monkeypatch, line, shown):
    monkeypatch.setattr(_wording, "_SECONDS", 0)
    assert cli(line, SHEET)[2] == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert cli(line, SHEET)[2] == f"{shown}\r{' ' * len(shown)}\r"


def test_discard(cli):
    options = json.loads(cli("discard 5H 5D JS QC 5C 5S --dealer --json")[1])["options"]
    option = next(each for each in options if each["discard"] == ["5C", "5S"])
    assert (len(options), option["hand_mean"], len(option["by_starter"])) == (15, 563 / 46, 46)
    assert "these rules have no model" in cli("discard 5H 5D JS QC 5C --rules three-player")[1]


def test_replay(cli):
    game = random_game(metadata={"names": ["North\u200d\x1b[2J", "South"]}, dealer=0)
    status, out, _ = cli("replay -", cb.dumps(game))
    assert (status, out.splitlines()[0]) == (0, "North\u200d\\x1b[2J deals")
    assert out.splitlines()[-1].startswith("Game to")
    out = cli("replay -", cb.dumps(game.undo().with_metadata({"names": 3})))[1]
    assert out.startswith("Seat 0 deals")
    assert "unfinished" in out.splitlines()[-1]


def test_simulate(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "first_bot.py").write_text("def move(view):\n    return view.legal_actions[0]\n")
    line = "simulate first_bot:move Random --games 12 --seed 5 --json"
    found = json.loads(cli(line)[1])
    assert (found["games"], found["players"]) == (12, ["first_bot:move", "Random"])
    assert json.loads(cli(line + " --jobs 2")[1]) == found


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("deal", "invalid choice"),
        ("score 5H 5D 5S JC 5C --cr", "unrecognized"),
        ("score 5H 5D 5S JC 5C --expect many", "invalid int"),
        ("score 5H 5D 5S", "4 cards and the starter, not 3 in all"),
        ("score 5H 5D 5S cut: JC", "not 4 in all"),
        ("score 5H 5D cut: 5S JC 5C", "label just one"),
        ("score 5H 5D 5S JC 5H", "given twice"),
        ("score 5 5 5 5 5", "more than four"),
        ("score ''", "not 0 in all"),
        ("score 5 5 5 J 5z", "'5z' is not a card"),
        ("score 5H 5D 5S JC 5X", "'5X' is not a card"),
        ("score 5H --rules none.json", "none.json: No such file"),
        ("peg K Q 9 go go 2", "everyone said go"),
        ("peg K 5 go 4", "nobody can say go on 15"),
        ("peg K 5 '(15-2-1)'", "write a count as"),
        ("peg K Q J 2 '(32)'", "cannot pass 31"),
        (f"peg K Q go 9 {HANDS}", "seat 0 cannot say go on 20"),
        ("peg K Q --hand K 9 --hand Q 8", "in quotes"),
        ("peg K Q --hand K,9", "2 to 4 hands, not 1"),
        ("peg A A A A 2 2 2 --rules five-card", "at most 6 cards"),
        ("score 5H --rules ten-card", "choose from standard"),
        ("peg ,", "no cards"),
        ("peg 4H 4H", "given twice"),
        ("peg K Q J 5 --rules five-card", "the play is over before 5\n"),
        (f"peg K 8 {HANDS}", "seat 0 holds 8, but it is seat 1's turn"),
        (f"peg A {HANDS}", "nobody has a"),
        ("peg K K K 9 --hand K,K,2 --hand K,9,9,A", "9 would take"),
        (f"peg QD {HANDS}", "seat 1 holds QD"),
        ("discard 2 5 8 9 J K --pone --dealer", "not allowed"),
        ("check - --column hand", "WHAT=NAME"),
        ("check none.csv", "No such file"),
        ("check -", "no usable header"),
        ("check - more.csv", "unrecognized"),
        ("replay -", "it is empty"),
        ("simulate greedy", "expected 2 players"),
        ("simulate greedy clever", "no player 'clever'"),
        ("simulate greedy no_such:bot", "cannot load"),
        ("simulate greedy math:pi", "cannot be called"),
        ("simulate greedy math:sqrt", "seed='0/0'"),
        ("simulate greedy greedy --jobs 0", "--jobs must"),
    ],
)
def test_bad_input_is_one_line_and_exit_2(cli, line, cause):
    status, out, error = cli(line)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert cause in error


def test_an_interrupt_is_quiet(cli, monkeypatch):
    def interrupt(args):
        raise KeyboardInterrupt

    monkeypatch.setattr(_score, "run", interrupt)
    assert cli("score 5H") == (130, "", "")


def test_a_console_without_suit_symbols():
    done = subprocess.run(
        [sys.executable, "-m", "cribbage", "check", "-"],
        input=(SHEET + "5♥ 5♦ 5♠ ♣♣,5♣,no,29\n").encode(),
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert (done.returncode, done.stderr) == (2, b"")
    assert b"'\\u2663\\u2663' is not a card" in done.stdout


def test_a_pipe_that_closes():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "cribbage", "score", "5", "5", "5", "J", "5"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_pipe_that_closes_on_windows(cli, monkeypatch):
    def invalid(text):
        raise OSError(errno.EINVAL, "Invalid argument")

    with monkeypatch.context() as patch:
        patch.setattr(sys.stdout, "write", invalid)
        assert cli("score 5 5 5 J 5") == (141, "", "")


def test_a_path_that_windows_calls_invalid_is_no_closed_pipe(cli, monkeypatch):
    def invalid(path, mode):
        raise OSError(errno.EINVAL, "Invalid argument", path)

    monkeypatch.setattr("cribbage.cli._common.open", invalid, raising=False)
    assert cli("check a?.csv") == (2, "", "cribbage check: a?.csv: Invalid argument\n")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a Unix shell")
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("score 5 5 5 J 5 >&-", "standard output is closed"),
        ("check - <&-", "standard input is closed"),
        ("score 5 5 5 J 5 >/dev/full", "No space left"),
        ("--help >/dev/full", "No space left"),
    ],
)
def test_closed_streams_and_a_full_disk(line, cause):
    command = f"{shlex.quote(sys.executable)} -m cribbage {line}"
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr


def test_the_five_card_play_ends_with_its_go(cli):
    def points(cards):
        found = json.loads(cli(f"peg {cards} --rules five-card --json")[1])
        return [card["points"] for card in found["cards"]]

    assert (points("K Q 9"), points("K Q A"), points("K Q 9 2")) == (
        [0, 0, 1],
        [0] * 3,
        [0, 0, 0, 2],
    )


def test_the_command_alone_gives_the_help(cli):
    assert cli("") == cli("--help")


def test_small_things_that_people_try_first(cli):
    assert cli("score '7 7 8 8'")[1].splitlines()[-3:-1] == [
        "Total         12",
        "Before the cut: no starter was given.",
    ]
    for line in ("4C 5D 6H JS, cut: 2S", "starter 2S 4C 5D 6H JS", "4 5 6 and knave of spades 2S"):
        assert cli(f"score {line} --expect 8")[::2] == (0, "")
    assert cli("discard 2C 5D 8H 9S JC KD --pone") == cli("discard 2C 5D 8H 9S JC KD")
    assert cli("score 5 5 5 J 5 --expect 29")[::2] == (
        0,
        "cribbage score: unsure: it is 28, but suits could make it 29\n",
    )


@pytest.mark.parametrize("line", ["score 5 5 J K 4", "peg 4 6 5", "discard 2 5 5 9 J K"])
@pytest.mark.parametrize("flag", ["", " --json"])
def test_no_suit_is_invented(cli, line, flag):
    out = cli(line + flag)[1].partition("by_starter")[0]
    assert out
    assert not re.search(r"\b[A2-9TJQK][CDHS]\b", out)


def test_discards_of_ranks_alone(cli):
    options = json.loads(cli("discard 5 5 J Q 5 5 --dealer --json")[1])["options"]
    assert sorted("".join(each["discard"]) for each in options) == ["55", "5J", "5Q", "JQ"]
    fives = next(each for each in options if each["discard"] == ["5", "5"])
    assert fives["hand_mean"] == pytest.approx(12 + (12 - 1 - 1 / 4) / 46)
    # Nobs needs one of the jack's suit: not its five, nor a quarter of the time its queen.
    assert (fives["hand_min"], fives["hand_max"]) == (10, 18)
    assert sum(fives["distribution"].values()) == pytest.approx(46)
    assert (fives["by_starter"]["2C"], fives["by_starter"]["J"]) == (10.25, 16)


@pytest.mark.parametrize(
    ("play", "points"),
    [
        ("4 2 (6) 3 (9-3)", [0, 0, 3]),
        ("8  J  6  5  A  A (31-4)    2  K (12-1)", [0, 0, 0, 0, 0, 4, 0, 1]),
        ("6 A (7) 7 (14) 4 (18) 6 (24)", [0] * 5),
        ("2  7!  Q  4  5  3 (31-5)", [0, 0, 0, 0, 0, 5]),
        ("th,tc,td,go,ac,go,go", [0, 2, 6, 2]),
        ("K Q? 9 go", [0, 0, 1]),
        ("K Q 9 (29\u20131)", [0, 0, 1]),
        ("[4, 6]", [0, 0]),
    ],
)
def test_a_play_as_it_is_printed(cli, play, points):
    status, out, _ = cli(f"peg '{play}' --json")
    assert (status, [card["points"] for card in json.loads(out)["cards"]]) == (0, points)


def test_a_wrong_claim_in_the_play(cli):
    status, out, _ = cli("peg '4 2 (7) 3 (9-2)'")
    assert (status, out.splitlines()[-2:]) == (
        1,
        [
            "Wrong: called the count 7, but 2 makes it 6",
            "Wrong: claimed 2, but 3 pegs 3: a run of three for three",
        ],
    )


def test_check_says_what_it_read(cli):
    status, out, _ = cli("check - --column hand=Blatt", "Wer,Blatt,Cut,total\nN,5-5-5-J,5,29\n")
    assert (status, out.splitlines()[1:4]) == (
        0,
        [
            "Read 'Blatt' as the hand; 'Cut' as the starter; 'total' as the points.",
            "Not used: 'Wer'.",
            "1 row: 0 right, 0 wrong, 1 unsure, 0 unreadable",
        ],
    )
    assert cli("check -", "hand,cut,points\n\n")[::2] == (
        2,
        "cribbage check: the sheet has a header, but no rows\n",
    )


def test_check_says_why_a_possible_crib_is_unsure(cli):
    status, out, _ = cli("check -", "hand,cut,points,notes\n2H 4H 6H 8H,KS,4,my crib\n")
    assert (status, out.splitlines()[0]) == (
        0,
        "line 2: unsure: claimed 4; the hand 2H 4H 6H 8H with KS is 4, "
        "but it may be a crib, which is 0; say which in a crib column",
    )


def test_check_a_record(cli, tmp_path):
    deal = "0-0* A-A-6-8 (2-Q) v 2-5-J-K (8-9) cut 7 show {} 4 5\n"
    assert cli("check -", deal.format(13))[0] == 0
    status, out, _ = cli("check -", deal.format(12))
    assert (status, out.splitlines()[0]) == (
        1,
        "line 1: seat 0 claimed 12, but the hand A A 6 8 with 7 is 13: fifteen two, fifteen four, "
        "fifteen six, fifteen eight, a pair is ten, and a run of three is thirteen",
    )
    (tmp_path / "a.crib").write_text("0-0 5\n\nround: 2\n" + deal.format(12), encoding="utf-16")
    status, out, _ = cli("check a.crib --json --encoding utf-16")
    problems = [(each["line"], each["verdict"]) for each in json.loads(out)["problems"]]
    assert (status, problems) == (2, [(1, "unreadable"), (4, "wrong")])
    note = "cribbage check: a.crib: not UTF-8, so it was read as utf-16\n"
    assert cli("check a.crib --json") == (status, out, note)
    (tmp_path / "a.crib").write_text("date: today\n")
    assert cli("check a.crib")[0] == 2


def test_a_players_module_is_found_before_the_standard_librarys(tmp_path):
    def simulate(module):
        (tmp_path / f"{module}.py").write_text("bot = lambda view: view.legal_actions[0]")
        script = "import sys; from cribbage.cli import main; sys.exit(main())"
        line = f"simulate {module}:bot random --games 2".split()
        # With -P, as for the installed script, Python does not look in the current folder.
        command = [sys.executable, "-P", "-c", script, *line]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert simulate("test").returncode == 0
    assert re.search("rename .*json.py", simulate("json").stderr)


def test_a_play_without_its_hands(cli):
    def pegs(order):
        cards = json.loads(cli(f"peg {order} --json")[1])["cards"]
        return [(card["count"], *(item["kind"] for item in card["items"])) for card in cards]

    assert pegs("KS QD 9H 2D 8C 9C 7S 8H") == [
        *[(10,), (20,), (29,), (31, "thirty_one")],
        *[(8,), (17,), (24, "run", "go"), (8, "last_card")],
    ]
    assert pegs("KS QD 9H") == [(10,), (20,), (29,)]
    assert pegs("KS --rules five-card") == [(10,)]
    assert "over before 2D" in cli("peg KS QD JH 2D --rules five-card")[2]
    assert "KS is given twice" in cli("peg KS QD JH KS")[2]
