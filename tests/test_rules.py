import pickle

import attrs
import pytest

import cribbage as cb
from cribbage import Rules


@pytest.mark.parametrize(
    ("rules", "row"),
    [
        (cb.STANDARD, (2, 2, 6, 0, 4, 121, (91, 61))),
        (cb.SHORT_GAME, (2, 2, 6, 0, 4, 61, (31,))),
        (cb.FIVE_CARD, (2, 2, 5, 0, 3, 61, (31,))),
        (cb.SEVEN_CARD, (2, 2, 7, 1, 5, 181, (151, 121))),
        (cb.THREE_PLAYER, (3, 3, 5, 1, 4, 121, (91, 61))),
        (cb.FOUR_PLAYER, (4, 2, 5, 0, 4, 121, (91, 61))),
        (attrs.evolve(cb.FOUR_PLAYER, partners=False), (4, 4, 5, 0, 4, 121, (91, 61))),
        (cb.LOWBALL, (2, 2, 6, 0, 4, 121, ())),
    ],
)
def test_the_presets(rules, row):
    names = ("players", "sides", "dealt", "dealt_to_crib", "kept", "target", "skunk_lines")
    assert tuple(getattr(rules, name) for name in names) == row
    assert eval(repr(rules)) == rules


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"players": 1}, "players must"),
        ({"players": 5}, "players must"),
        ({"players": 3}, "make 6"),
        ({"partners": True}, "four players"),
        ({"kept": 6, "dealt": 8}, "kept must"),
        ({"dealt": 4}, "one or two more"),
        ({"dealt_to_crib": -1}, "negative"),
        ({"target": 0}, "target must"),
        ({"target": 10_001}, "10,000"),
        ({"pone_bonus": 121}, "pone_bonus"),
        ({"skunk_margins": (60, 30)}, "smaller first"),
        ({"skunk_margins": (10, 20, 30)}, "at most two"),
        ({"players": 3, "dealt": 5, "lowball": True}, "two sides"),
    ],
)
def test_rules_that_cannot_be_played(fields, cause):
    with pytest.raises(cb.RulesError, match=cause):
        Rules(**fields)


@pytest.mark.parametrize("fields", [{"target": "121"}, {"target": True}, {"muggins": 1}])
def test_wrong_types(fields):
    with pytest.raises(TypeError, match=next(iter(fields))):
        Rules(**fields)


def test_seating():
    assert (cb.CAPTAINS.targets, cb.FIVE_PLAYER.targets) == ((61, 121), (121,) * 5)
    assert [cb.FIVE_PLAYER.side_of(seat) for seat in range(5)] == [0, 1, 2, 3, 4]
    assert cb.Game.start(cb.FIVE_PLAYER, dealer=2).view(0).hand_sizes == (5, 5, 4, 5, 5)
    with pytest.raises(cb.RulesError, match="no seat 3"):
        cb.CAPTAINS.side_of(3)
    with pytest.raises(cb.RulesError, match="three players"):
        Rules(captain=True)


def test_the_presets_pickle_and_cannot_be_changed():
    assert pickle.loads(pickle.dumps(cb.PRESETS)) == cb.PRESETS
    with pytest.raises(TypeError):
        cb.PRESETS["mine"] = cb.STANDARD
