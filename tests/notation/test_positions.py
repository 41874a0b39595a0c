import pickle
import random

import attrs
import pytest

import cribbage as cb
from cribbage.notation import Position, view_in
from tests.helpers import VARIANTS, random_game
from tests.marks import slow_except

TWO_PLAYERS = [name for name, rules in VARIANTS.items() if rules.players == 2]


@pytest.mark.parametrize(
    ("text", "scores", "to_act", "layers"),
    [
        ("76-61* 2-3-3-5-9-Q", (76, 61), (0, 1), ""),
        ("64-61* 5-6-Q-Q (9-K) play", (64, 61), (0,), ""),
        ("114*-107 A-4-4-5 (7-9) cut 8 play 6 A 7 4 6", (114, 107), (0,), "10101"),
        ("109*-116 A-8-9-T cut J play 4 8 K 9 Q", (113, 116), (0,), "10101"),
        ("0-0* A-2-9-K cut 3 play K Q 9 go", (0, 0), (0,), "010"),
        ("0-0* A-2-9-K cut 3 play K Q 9", (0, 0), (1,), "010"),
        ("0-0* A-2-9-K cut 3 play K Q 9 2", (0, 2), (0,), "0101"),
        ("0-0* A-2-9-K cut 3 play K Q 9 go 2 8", (2, 0), (0,), "01001"),
        ("0-0* 8-8-9-K cut 3 play K Q 9 go go", (1, 0), (1,), "010"),
        ("0-0* 8-8-9-K cut 3 play K Q 9 (29-1)", (1, 0), (1,), "010"),
        ("0-0* 8-8-9-K cut 3 play K Q 9 7", (1, 0), (0,), "0101"),  # it fits no other way
        ("0-0* 8-8-9-K cut 3 play K 5 9 3 2", (0, 2), (1,), "01011"),
        ("0-0* A-2-9-K cut 3 play K Q 9 go 2", (2, 0), (1,), "0100"),
        ("5-9*", (5, 9), (), ""),
    ],
)
def test_scores_and_turns(text, scores, to_act, layers):
    position = Position(text)
    view = view_in(position)
    assert (position.scores, view.to_act) == (scores, to_act)
    assert "".join(map(str, view.layers)) == layers
    assert view_in(Position(str(position))) == view
    assert Position(str(position)) == position == eval(repr(position))
    assert pickle.loads(pickle.dumps(position)) == position


@pytest.mark.parametrize(
    "text",
    [
        "103*\u2013113 4\u20147\u20117\u22128  CUT 7  Play k 7 7 7 6",
        "(103* to 113): 4-7-7-8 cut 7 play K 7 7 7 6",
        "*103, 113 8,7,7,4 starter: 7 play K(10) 7(17) 7 (24-2) 7! (31 for 8) 6?! # hard",
        "now 111*-115\t4 7 7 8 (?) v ? cut seven play king, 7, 7, 7, 6\n",
    ],
)
def test_case_spacing_and_dashes_change_nothing(text):
    assert Position(text) == Position("103*-113 4-7-7-8 cut 7 play K 7 7 7 6")


def test_no_suit_is_invented():
    assert str(Position("0-0* K 2 3 Jh (5 7) cut 5c play 2d 4")) == (
        "0-0* 2D-3-JH-K (5-7) cut 5C play 2D 4"
    )


@pytest.mark.parametrize("name", slow_except(TWO_PLAYERS, "STANDARD", "muggins_five_card"))
def test_a_view_makes_a_position_that_knows_the_same(name):
    rng = random.Random(name)
    for state, _ in random_game(VARIANTS[name], name, moves=120).replay():
        if state.outcome or state.phase is cb.Phase.DEAL:
            continue
        view = cb.view_for(state, seat := rng.randrange(2))
        position = Position.of(view)
        assert Position(str(position), rules=view.rules) == position
        assert position.scores == (view.scores[seat], view.scores[1 - seat])
        seen = position.view()
        for field in ("phase", "hand", "discards", "starter", "play", "claim"):
            assert getattr(seen, field) == getattr(view, field), (field, position)
        assert [attrs.evolve(p, seat=p.seat ^ seat) for p in seen.laid] == list(view.laid)
        assert (0 in seen.to_act) == (seat in view.to_act)
        assert (
            seen
            == Position(str(position), rules=view.rules).view()
            == cb.loads(cb.dumps(seen), cb.View)
        )


@pytest.mark.parametrize(
    ("text", "at", "cause"),
    [
        ("76-61 2-3-3-5-9-Q", "76", "no score has a star"),
        ("76*-61* 2-3-3-5-9-Q", "61", "two stars"),
        ("0-122* 2-3-3-5-9-Q", "122", "past the target"),
        ("121-0* 2-3-3-5-9-Q", "121", "game is over"),
        ("0-0*-0 2-3-3-5-9", "-0 ", "have 2 scores"),
        ("A-3-3-5-9-Q", "A", "begins with 2 scores"),
        ("0-0* 5-5-5-5 (2-K) cut 5 play", "5 play", "more than four times"),
        ("0-0* 5H-6-7-8 (2-K) cut 5h", "5h", "5H is given twice"),
        ("0-0* 2-3-3-5-X-Q", "X", "ten-card"),
        ("0-0* 2-3-3-5-9", "2", "not 5"),
        ("0-0* 2-3-(3-5)-9-Q", "(", "throw last"),
        ("0-0* 2-3-3-5-9-Q cut 7", "2", "throw in brackets"),
        ("0-0* 2-3-3-5 play 9", "9", "does not hold 9"),
        ("0-0* A-J-K-Q play K 5 Q 3 J!", "J!", "over 31"),
        ("0-0* 2-3-3-5 play 2 K (34)", "(", "cannot pass 31"),
        ("0-0* 2-3-3-5 play 2 ? 3", "?", "cannot be unknown"),
        ("0-0* 2-3-3-5 play 2 go 3", "2 go", "cannot say go"),
        ("0-0* 2-3-3-5 play 5 K (15-3)", "play", "claimed 3, but K pegs 2"),
        ("0-0* 2-3-3-5 play 5 cut 7", "cut", "out of place"),
        ("0-0* 2-3-3-? play 2", "2", "all of seat 0's hand"),
        ("0-119* 2-3-3-5 play 5 K", "0", "game is over"),
        ("0*-0 7-8-8-9 play K 9 Q go 4", "4", "seat 0's turn, and it does not hold 4"),
        ("0-0* " + "5 " * 6_000, None, "limited to 10,000"),
    ],
    ids=lambda value: value and value[:30],
)
def test_bad_input_names_the_place_and_the_cause(text, at, cause):
    with pytest.raises(cb.NotationError, match=f"^line 1, column .*({cause})") as caught:
        Position(text)
    assert at is None or text[caught.value.column - 1 :].startswith(at)


def test_a_position_is_a_players_view_of_a_game_for_two():
    for view in (
        cb.Game.start(cb.CAPTAINS).view(0),
        cb.Game.start().view(None),
        random_game().view(0),
    ):
        with pytest.raises(cb.RulesError, match="position"):
            Position.of(view)
