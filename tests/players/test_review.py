import json
import re
from xml.etree import ElementTree

import pytest

import cribbage as cb
from cribbage.analysis import win_probability
from cribbage.notation import Position, Record
from cribbage.players import ExpertPlayer, advise, review
from tests.helpers import random_game

GAME = random_game(seed=4, scores=(70, 75), dealer=0)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_review_adds_up_and_needs_only_what_the_seat_saw(seat):
    found = review(GAME, seat, effort=1)
    assert found == review(Record.of(GAME, seat=seat), seat, effort=1)
    assert found.start == pytest.approx(win_probability((70, 75), 0) * (1 - 2 * seat) + seat)
    assert found.start + found.luck - found.cost == pytest.approx(
        int(GAME.state.outcome.winner == seat)
    )
    steps = zip(GAME.replay(), GAME.actions, strict=False)
    choices = [(cb.view_for(s, seat), a) for (s, _), a in steps if getattr(a, "seat", None) == seat]
    choices = [(view, action) for view, action in choices if len(view.legal_actions) > 1]
    for move, (view, action) in zip(found.moves, choices, strict=True):
        chances = {each.action: each.win_chance for each in advise(view)}
        assert (move.position, move.played, move.deal) == (
            Position.of(view),
            action,
            view.deal_number,
        )
        assert chances[move.best] == max(chances.values()) == move.chance
        assert move.cost == pytest.approx(move.chance - chances[action])
    assert found.cost > 0.05
    assert json.loads(json.dumps(found.as_dict())) == found.as_dict()


def test_the_experts_own_moves_cost_nothing_at_its_own_effort():
    game = cb.Game.start(seed=1, scores=(60, 60))
    while game.state.to_act:
        game = game.apply(ExpertPlayer()(game.view(game.state.to_act[0])))
    assert review(game, 1, effort=1).cost == 0


def test_the_picture_marks_the_costly_moves():
    found = review(GAME, 0, effort=1)
    root = ElementTree.fromstring(found._repr_svg_())
    marks = [each for each in root.iter() if each.get("class") == "costly"]
    least = max(0.01, sorted(move.cost for move in found.moves)[-8])
    costly = [move for move in found.moves if move.cost >= least]
    assert len(marks) == 8
    for mark, move in zip(marks, costly, strict=True):
        assert float(mark.get("cy")) == pytest.approx(
            206 - 170 * (move.chance - move.cost), abs=0.1
        )


def test_a_game_typed_with_ranks_alone():
    text = "0-0* A-A-6-8 (2-Q) cut 7 play 8 J 6 5 A A 2 K show 13 4 5\n"
    text += "17*-10 ? cut 4\n25-25* 5-5-J-Q (5-9)"
    found = review(Record(text), 0, effort=1)
    assert [move.as_dict()["played"] for move in found.moves] == [
        "Throw 2 Q",
        "Play 8",
        "Play 6",
        "Throw 5 9",
    ]
    assert found.skipped == 1
    assert not re.search(r"\b[A2-9TJQK][CDHS]\b", json.dumps(found.as_dict()))


def test_resigning_and_miscounting_are_not_luck():
    found = review(cb.Game.start(seed=1).apply(cb.Resign(0)), 0)
    assert (found.end, found.moves[0].played, found.cost) == (
        0,
        cb.Resign(0),
        found.moves[0].chance,
    )
    found = review(
        Record("rules: muggins\n0*-0 5-6-7-8 play K 5 (claim 0) (muggins 2)"), 0, effort=1
    )
    assert (found.moves[-1].best, found.moves[-1].cost > 0.05) == (cb.Claim(0, 2), True)


def test_bad_input():
    with pytest.raises(cb.RulesError, match="no table"):
        review(cb.Game.start(cb.CAPTAINS), 0)
    with pytest.raises(cb.RecordError, match="seat 1's cards"):
        review(Record("0-0* A-A-6-8 (2-Q) cut 7"), 1)
    with pytest.raises(cb.IllegalActionError, match="no seat 2"):
        review(GAME, 2)
    with pytest.raises(TypeError):
        review(GAME.state, 0)


@pytest.mark.parametrize(
    "text", ["0*-0 5-7-8-K (2-3) cut 9 play 8 7 (15-0) 2 K", "0-0* A-A-6-8 (2-Q) cut 7 show 12"]
)
def test_a_record_with_points_missed(text):
    for move in review(Record(text), 0, effort=1).moves:
        assert move.position.scores == (0, 0)
        assert Position(str(move.position)) == move.position
