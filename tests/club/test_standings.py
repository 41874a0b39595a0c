import random

import numpy as np
import pytest

import cribbage as cb
from cribbage.club import standings
from cribbage.notation import Record
from tests.club.night import night, table

WIN = {"North": 121, "South": 88}


def lines(found):
    return [(each.name, each.game_points, each.wins, each.losses, each.spread) for each in found]


@pytest.mark.parametrize("seed", range(5))
def test_a_night(seed):
    games = night(seed)
    found = standings({loser: 121 - margin, winner: 121} for _, winner, loser, margin in games)
    assert lines(found) == table(games)


@pytest.mark.parametrize("rules", [cb.STANDARD, cb.FIVE_CARD, cb.LOWBALL, cb.CAPTAINS])
@pytest.mark.parametrize("scheme", [(2, 3, 3), (1, 1, 1), (1, 2, 4)])
def test_two_sides_stand_as_in_a_match(rules, scheme):
    rng, results = random.Random(1), []
    for _ in range(200):
        out = rng.randrange(2)
        results.append(
            [t if side == out else rng.randrange(t) for side, t in enumerate(rules.targets)]
        )
    match = cb.Match(10**6, scheme=scheme, rules=rules, results=results)
    games = [{"North": north, "South": south} for north, south in results]
    found = sorted(standings(games, scheme=scheme, rules=rules), key=lambda each: each.name)
    assert tuple(each.game_points for each in found) == match.points
    assert tuple(each.spread for each in found) == match.spreads
    assert found[0].wins == found[1].losses == 200 - found[1].wins


def test_game_points_then_wins_then_spread():
    margins = {"A": [31, 31], "B": [1, 1, 1], "C": [2, 2, 2], "D": [1, 1, 1], "E": [60, 1, 1]}
    games = [{name: 121, "Z": 121 - margin} for name in margins for margin in margins[name]]
    assert [(each.place, each.name) for each in standings(games[::-1])] == [
        *[(1, "E"), (2, "C"), (3, "B")],
        *[(3, "D"), (5, "A"), (6, "Z")],
    ]


def test_records_and_resigning():
    games = [
        Record("players: North, South\n121-90"),
        Record("players: south, North\n0-0* resign 1"),
    ]
    assert lines(standings(games)) == [("North", 3, 1, 1, 21), ("South", 2, 1, 1, -21)]


def test_partners_each_have_their_sides_result():
    record = Record("rules: four-player\nplayers: North, East, South, West\n100-121-100-121")
    found = standings([record], rules=cb.FOUR_PLAYER)
    assert [(each.place, each.name, each.spread) for each in found] == [
        *[(1, "East", 21), (1, "West", 21)],
        *[(3, "North", -21), (3, "South", -21)],
    ]


def test_three_players():
    found = standings([{"North": 121, "East": 90, "West": 120}], rules=cb.THREE_PLAYER)
    assert lines(found) == [("North", 3, 1, 0, 32), ("West", 0, 0, 1, -1), ("East", 0, 0, 1, -31)]


@pytest.mark.parametrize(
    "spelling", ["SÜD OST", " süd\u00a0 ost ", "SüdOst", "Su\u0308d Ost", "\uff33üd Ost\u200b"]
)
def test_spellings_of_one_name(spelling):
    found = standings([{"Süd  Ost": 121, "Sud Ost": 120}, {spelling: 121, "Sud Ost": 119}])
    assert lines(found) == [("Süd Ost", 4, 2, 0, 3), ("Sud Ost", 0, 0, 2, -3)]


def test_no_games_and_numpy():
    assert standings([]) == ()
    (first, _) = standings([{"North": np.int64(121), "South": np.int8(88)}], scheme=np.ones(3, int))
    assert (first.game_points, type(first.spread)) == (1, int)


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        ({"North": 120, "South": 88}, "one side on its target"),
        ({"North": 121, "South": 121}, "one side on its target"),
        ({"North": 122, "South": 88}, "from 0 to 121"),
        ({"North": 121}, "expected 2 scores"),
        ({"North": 121, "north ": 88}, "named twice"),
        ({"North": 121, " ": 88}, "name is empty"),
        (Record("121-88"), "needs a name"),
        (Record("players: North, South\n0-0* cut 5"), "no winner"),
        (Record("rules: short-game\nplayers: North, South\n61-40"), "'short-game'"),
    ],
)
def test_a_bad_game_is_named(game, cause):
    with pytest.raises(cb.RulesError, match=f"game 2: .*{cause}"):
        standings([WIN, game])


@pytest.mark.parametrize("games", [WIN, [(121, 88)], [{1: 121, 2: 88}], [{"N": 121.0, "S": 88}]])
def test_wrong_types(games):
    with pytest.raises(TypeError, match="must be"):
        standings(games)
