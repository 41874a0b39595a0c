"""The commands advise, review and play."""

import json
import re

import pytest

import cribbage as cb
from cribbage.notation import Position, Record, read_records
from cribbage.players import ExpertPlayer, GreedyPlayer, advise, review, simulate

PUZZLE = "114*-107 A-4-4-5 (7-9) cut 8 play 6 A 7 4 6"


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


def test_skunks_and_game_points_are_shown_where_they_matter(cli):
    def headings(line):
        return re.split(" {2,}", cli(f"advise {line}")[1].splitlines()[1])[1:-1]

    assert headings("'0-0* 2 5 T Q Q K'") == ["Wins", "Points"]
    assert headings("'114-83* 2 5 T Q Q K'") == ["Wins", "Skunks", "Points"]
    assert headings("'83-114* 2 5 T Q Q K' --scheme 2,3,3")[1:3] == ["Skunked", "Game points"]
    for scheme, cause in (("two", "three numbers"), ("3,2,2", "scheme")):
        status, _, error = cli(f"advise '0-0* 2 5 T Q Q K' --scheme {scheme}")
        assert (status, cause in error) == (2, True)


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
