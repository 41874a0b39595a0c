"""The commands that read records, rules in words, and cards as people say them."""

import json
import re
import sys

import pytest

import cribbage as cb
from cribbage import _wording
from cribbage.cli._check import print_streamed_json
from cribbage.notation import Record, read_records
from tests.helpers import random_game

GAME = """players: North, South
0-0* A-A-6-8 (2-Q) v 2-5-J-K (8-9) cut 7 show 12 4 5
17*-10 2-3-9-X
30-30* 2-9-T-K (5-5) cut 4 show 3
Tea
33*-20
"""


def test_check_goes_on_after_a_bad_line(cli):
    status, out, _ = cli("check - --json", GAME.replace("33*-20", "31*-40"))
    found = json.loads(out)
    assert [(each["line"], each["verdict"]) for each in found["problems"]] == [
        (2, "wrong"),
        (3, "unreadable"),
        (4, "wrong"),
        (5, "unreadable"),
        (6, "wrong"),  # the words before it do not keep it from being checked
    ]
    assert (status, found["summary"]["games"], found["summary"]["unreadable"]) == (2, 1, 1)
    assert "line 6, column 5: unreadable: a score cannot go down" in cli("check -", GAME)[1]
    with pytest.raises(cb.RecordError, match="line 3"):
        Record(GAME)


def test_the_progress_of_a_check_is_in_games_however_many_problems_they_have(cli, monkeypatch):
    monkeypatch.setattr(_wording, "_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert re.findall(r"(\d+) games", cli("check -", f"{GAME}\n{GAME}")[2]) == ["1", "2"]


def test_streamed_json_prints_each_item_before_it_asks_for_the_next(capsys):
    printed = []

    def items():
        for item in ({"a": 1}, 'a "quote"'):
            yield item
            printed.append(capsys.readouterr().out)
            assert json.dumps(item) in printed[-1]

    print_streamed_json('the "list"', items(), lambda: {"seen": len(printed), "more": None})
    assert json.loads("".join(printed) + capsys.readouterr().out) == {
        'the "list"': [{"a": 1}, 'a "quote"'],
        "seen": 2,
        "more": None,
    }


def test_no_deal_is_checked_by_rules_that_cannot_be_read(cli):
    status, out, _ = cli("check - --json", "rules: five-crad\n0-0* 5-5-K cut Q show 10\n")
    assert (status, [each["line"] for each in json.loads(out)["problems"]]) == (2, [1])


def test_review_goes_on_after_a_bad_line_or_game(cli):
    text = f"{GAME}\nplayers: A, B\n121-100\n\n0-0* 2-3-4-5 (9-K)\n"
    status, out, error = cli("review - --json --effort 1", text)
    games = [json.loads(line) for line in out.splitlines()]
    assert [(game["game"], [move["deal"] for move in game["moves"]]) for game in games] == [
        (1, [1, 1, 3]),  # the throw, and then a claim of 12 for 13
        (3, [1]),
    ]
    assert (status, re.findall(r"(?:line|game) \d", error)) == (
        2,
        ["line 3", "line 5", "line 6", "game 2"],
    )
    assert cli("review - --seat 1 --effort 1", GAME)[1].startswith("Game 1, seat 1: South")
    assert cli("review - --effort 0", text)[2].count("\n") == 1


@pytest.mark.parametrize("text", ["players: N, S\n121-107", "Deal 1: 0 to 0* 2-4-6-8 cut K show 0"])
def test_check_knows_a_record_by_its_lines(cli, text):
    status, out, _ = cli("check -", text)
    assert (status, out[:6]) == (0, "1 game")


def test_replay_tells_a_record_as_it_does_a_saved_game(cli):
    game = random_game(metadata={"names": ["North", "South"]})
    told = cli("replay -", cb.dumps(game))
    assert cli("replay -", str(Record.of(game))) == told
    status, out, error = cli("replay -", f"0-0* 2-3-4-5\n{Record.of(game)}")
    assert (status, out, "every card with its suit" in error) == (2, f"\nGame 2\n{told[1]}", True)
    miscounted = re.sub(r"show \d+", "show 19", str(Record.of(game)), count=1)
    assert "The record has 1 miscount" in cli("replay -", miscounted)[1]
    assert cli("replay -", f"# {{a}}\n{Record.of(game)}") == told
    assert cli("replay -", "# nothing")[::2] == (2, "cribbage replay: the file has no games\n")


def test_play_saves_a_game_by_any_rules(cli, monkeypatch, tmp_path):
    monkeypatch.setattr("builtins.input", lambda prompt: "resign")
    assert cli("play --rules 'five-card lowball' --record a.crib")[0] == 0
    (record,) = read_records(tmp_path / "a.crib")
    assert (record.rules.lowball, record.rules.kept, record.winner) == (True, 3, 1)
    assert "You resign" in cli("replay a.crib")[1]


def test_rules_may_be_given_in_words(cli):
    assert cli("score 2H 4H 6H KS --rules 'Five card target=91 muggins' --expect 3")[0] == 0
    assert "past the target, 91" in cli("advise 100-0* --rules target=91")[2]


@pytest.mark.parametrize(
    ("cards", "read"),
    [
        ("a 2 3 4", "A 2 3 4"),
        ("4 5 6 and a", "4 5 6 A"),
        ("a 2 3 4, cut 5", "A 2 3 4 with 5"),
        ("6 6 7 8 with 8", "6 6 7 8 with 8"),
        ("6 6 7 8 with an 8", "6 6 7 8 with 8"),
        ("5 5 5 J with a 5", "5 5 5 J with 5"),
        ("5 5 5 J with a", "5 5 5 J with A"),
        ("two, 5s, 6h, A King", "2 5S 6H A with K"),
        ("2 3 4 5 with starter a of spades", "2 3 4 5 with AS"),
    ],
)
def test_score_shows_the_cards_that_it_read(cli, cards, read):
    assert cli(f"score '{cards}'")[1].splitlines()[0] == f"Hand: {read}"


@pytest.mark.parametrize(
    "cards",
    [
        "three 5s and a jack cut 2",
        "two 5's 6 7",
        "THREE 5S J 2",
        "two fives and two sixes",
        "5 5 5 a jack",
        "A jack 5 5 5",
        "5 5 J and a 4",
        "5, a 6, 7",
        "a 5, 6, 7",
    ],
)
def test_a_number_of_cards_is_not_read_as_a_card(cli, cards):
    status, _, error = cli(f'score "{cards}"')
    assert (status, "write each card by itself" in error) == (2, True)


def test_peg_audits_a_play_as_a_record_does(cli):
    play = "8 J (19) 6 (25) 5 (30)"
    status, out, _ = cli(f"peg '{play}' --json")
    expected = [each.as_dict() | {"seat": None} for each in Record(f"0-0* play {play}").miscounts]
    assert (status, json.loads(out)["miscounts"], len(expected)) == (1, expected, 1)
    assert len(json.loads(cli("peg 'K K (21) K (31) K (11)' --json")[1])["miscounts"]) == 2
    status, out, _ = cli("peg '4 4 (8)-2 ?' --json")
    assert (status, [card["points"] for card in json.loads(out)["cards"]]) == (0, [0, 2])
    assert cli("peg '4 4 (8)-3'")[0] == 1
    assert "limited to 10,000" in cli(f"peg '{'5 (5) ' * 2_000}'")[2]


def test_discards_do_not_depend_on_how_the_hand_is_written(cli):
    assert cli("discard 7 7 Q 7 4 2 --json") == cli("discard 2 4 7 7 7 Q --json")
    figures = [
        re.sub(f"(?<=[2468J]){suit}", "", cli(f"discard 2{suit} 4{suit} 6{suit} J{suit} 9 Q")[1])
        for suit in "CDHS"
    ]
    assert len(set(figures)) == 1


def test_check_says_when_the_players_line_gives_no_names(cli):
    assert cli("check -", "Players: A v B\n121-88")[::2] == (0, "")
    assert (
        "game 1: the players line does not give 2 names"
        in cli("check -", "Players: A B\n121-88")[2]
    )
    partners = "rules: four-player\nplayers: A & B, C & D\n121-88-121-88"
    assert "does not give 4 names" in cli("check -", partners)[2]
