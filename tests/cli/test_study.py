"""The commands that teach: advise and review, and the hints of score, peg and check."""

import io
import json
import re

import pytest

import cribbage as cb
from cribbage.analysis import check_sheet
from cribbage.notation import Position, Record
from cribbage.players import ExpertPlayer, GreedyPlayer, advise, review, simulate

PUZZLE = "114*-107 A-4-4-5 (7-9) cut 8 play 6 A 7 4 6"


@pytest.mark.slow
def test_advise(cli):
    status, out, _ = cli(f"advise '{PUZZLE}'")
    assert (status, out.splitlines()[2][:6]) == (0, "Play 5")
    assert not re.search(r"\b[A2-9TJQK][CDHS]\b", out + cli("advise '0-0* 2 3 3 5 9 Q' --json")[1])
    data = json.loads(cli(f"advise {PUZZLE.replace('(7-9)', '')} --json --effort 1")[1])
    assert data["advice"] == [each.as_dict() for each in advise(Position(data["position"]))]
    for text, hint in (
        (f"{PUZZLE} 5", "their card"),
        ("0-0* 5-6-Q-Q", "the cut"),
        ("0*-0 5-6-Q-Q play", "their lead"),
        ("0-0*", "your cards"),
    ):
        assert f"Add {hint}" in cli(f"advise '{text}'")[1]
    assert " 0.0% " not in cli("advise '50-110* 2 3 3 5 9 Q'")[1]
    assert "<0.1%" in cli("advise '50-110* 2 3 3 5 9 Q'")[1]
    assert (
        "Against par, you are -2 as pone" in cli("advise '110-50* 2 3 3 5 9 Q'")[1].split("\n")[0]
    )
    assert ">99.9%" in cli("advise '110-50* 2 3 3 5 9 Q'")[1]


def test_review(cli, tmp_path):
    record = Record(f"{PUZZLE} 4")
    (tmp_path / "two.crib").write_text(str(record) * 2 + "\n0-0* 5 5 5 5 5 5\n")
    out = cli("review two.crib --game 2 --svg chance.svg --effort 1")[1]
    assert re.search(r"Play 4 +Play 5", out)
    assert (tmp_path / "chance.svg").read_text() == review(record, 0, effort=1).picture()
    assert (
        json.loads(cli("review - --json", str(record))[1])
        == {"game": 1} | review(record, 0).as_dict()
    )
    (tmp_path / "saved.json").write_text(cb.dumps(cb.Game.start(dealer=1)))
    assert "Start 5" in cli("review saved.json --seat 1")[1]
    for line, cause in (
        ("two.crib --svg x", "choose with --game"),
        ("two.crib --game 3", "four times"),
        ("two.crib --game 4", "no game 4"),
        ("-", "no games"),
    ):
        status, _, error = cli(f"review {line}")
        assert (status, cause in error) == (2, True)


@pytest.mark.slow
def test_skunks_and_game_points_are_shown_where_they_matter(cli):
    def headings(line):
        return re.split(" {2,}", cli(f"advise {line}")[1].splitlines()[1])[1:-1]

    assert headings("'0-0* 2 5 T Q Q K'") == ["Wins", "Points"]
    assert headings("'114-83* 2 5 T Q Q K'") == ["Wins", "Skunks", "Points"]
    assert headings("'83-114* 2 5 T Q Q K' --scheme 2,3,3")[1:3] == ["Skunked", "Game points"]
    for scheme, cause in (("two", "three numbers"), ("3,2,2", "scheme")):
        status, _, error = cli(f"advise '0-0* 2 5 T Q Q K' --scheme {scheme}")
        assert (status, cause in error) == (2, True)


@pytest.mark.slow
def test_a_review_and_a_simulation_take_a_scheme(cli):
    skunked = "86*-113 5-K-K-K (2-3) cut 9 play Q K 9 go A A K K 5"  # 5 K K would pass the line
    out = cli("review - --scheme 2,3,3", skunked)[1]
    assert re.search(r"Play K +Play 5 +0% +1.00", out)
    assert "end -3.00 game points" in out
    faultless = "0-0* 5-5-5-J (9-K)"
    assert "mistakes +0.0%" in cli("review -", faultless)[1]
    assert "mistakes +0.00" in cli("review - --scheme 2,3,3", faultless)[1]
    line, scheme = "simulate expert greedy --games 6 --scores 100-78 --json", (1, 9, 9)
    found = simulate([ExpertPlayer(scheme), GreedyPlayer()], 6, scores=(100, 78)).results[0]
    plain, paid = (
        json.loads(cli(line + more)[1])["results"][0] for more in ("", " --scheme 1,9,9")
    )
    assert plain["as_pone"] != paid["as_pone"] == found.as_dict()["as_pone"]


def test_score_and_peg_give_the_hint(cli):
    status, _, error = cli("score 2H 4H 6H 8H KS --crib --expect 4")
    assert (status, "Hint: a flush in the crib needs" in error) == (1, True)
    assert "no hand makes 19" in json.loads(cli("score 2 4 6 8 K --expect 19 --json")[1])["hint"]
    assert "Hint" not in cli("score 2H 4H 6H 8H KS --crib --expect 3")[2]
    assert "Hint: a go or 31 ends the count, and no run" in cli("peg 'K 9 T J (10-3)'")[1]
    assert "Hint" not in cli("peg 'K 9 T Q (10-3)'")[1]


def test_check_gives_the_hint(cli):
    sheet = "hand,starter,points\n2C 4D 6H 8S,JH,1\n2C 4D 6H 8S,QH,1\n2C 4D 6H 8S,JH,0\n"
    hint, *others = [row.hint for row in check_sheet(io.StringIO(sheet))]
    assert ("never nobs" in hint, others) == (True, [None, None])
    for text in (sheet, "0-0* 2C-4D-6H-8S cut JH show 1 3"):
        assert re.findall("Hint: (.*).", cli("check -", text)[1]) == [hint]
        assert json.loads(cli("check - --json", text)[1])["problems"][0]["hint"] == hint


def test_score_says_the_count(cli):
    spoken = "fifteen two, fifteen four, and a pair is six"
    assert cli("score 7C 8D 8H KS 2C --say")[1] == f"Hand: 7C 8D 8H KS with 2C\n{spoken}\n"
    assert json.loads(cli("score 7C 8D 8H KS 2C --say --json")[1])["spoken"] == spoken
