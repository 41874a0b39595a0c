import pickle

import numpy as np
import pytest

import cribbage as cb
from cribbage.batch import Games
from tests.helpers import random_game


def stepped(games, steps):
    for _ in range(steps):
        games = games.step(games.legal.argmax(axis=1))
    return games


SEEDED = stepped(Games(5, seed=1), 7)
GIVEN = Games.from_states([state for state, _ in random_game(moves=12).replay()][4:9], seed=1)


@pytest.mark.parametrize("games", [SEEDED, GIVEN], ids=["seeded", "given"])
@pytest.mark.parametrize(
    ("index", "places"),
    [
        (slice(1, 99), [1, 2, 3, 4]),
        (slice(None, None, -2), [4, 2, 0]),
        (slice(np.int8(3)), [0, 1, 2]),
        ([3, -1, 3, -5], [3, 4, 3, 0]),
        (range(2), [0, 1]),
        (np.array([4, 1], np.uint64), [4, 1]),
        ([True, False, False, True, False], [0, 3]),
        (np.arange(5) > 2, [3, 4]),
    ],
)
def test_the_games_selected_go_on_as_they_would_have(games, index, places):
    some = games[index]
    for _ in range(2):
        assert [some.state(n) for n in range(len(some))] == [games.state(n) for n in places]
        assert some.observe().tolist() == games.observe()[places].tolist()
        assert some.pegged.tolist() == games.pegged[places].tolist()
        some, games = stepped(some, 15), stepped(games, 15)


def test_a_selection_is_a_value():
    assert SEEDED[:] == SEEDED != SEEDED[::-1]
    some = GIVEN[::2]
    for twin in (GIVEN[[0, 2, -1]], pickle.loads(pickle.dumps(some))):
        assert (twin, hash(twin)) == (some, hash(some))


def test_copies_of_a_game_are_played_out_differently():
    assert len(np.unique(SEEDED[[0] * 20].playout().scores, axis=0)) > 5


@pytest.mark.parametrize("index", [[], slice(0), np.zeros(5, bool)])
def test_no_games(index):
    none = GIVEN[index].step([]).playout().restart()[:]
    assert (len(none), none.rules) == (0, cb.STANDARD)
    shapes = [each.shape for each in (none.legal, none.observe(), none.pegged, none.dealer)]
    assert shapes == [(0, 52), (0, 357), (0, 2), (0,)]


@pytest.mark.parametrize(
    ("index", "error", "cause"),
    [
        ([0, 5], IndexError, "no game 5: there are 5"),
        ([0, -6], IndexError, "no game -6"),
        (np.array([2**64 - 1], np.uint64), IndexError, "no game 18446744073709551615"),
        ([True, False], IndexError, "one flag for each game: 5, not 2"),
        ([[0, 1]], IndexError, r"one dimension, not the shape \(1, 2\)"),
        ([0, [1]], IndexError, "one dimension"),
        (np.ma.masked_equal([0, 1], 1), IndexError, "masked"),
        (3, TypeError, r"games\[\[3\]\] or games.state\(3\)"),
        (np.int64(3), TypeError, r"games.state\(3\)"),
        ((0, 1), TypeError, "not tuple"),
        (True, TypeError, "not bool"),
        (None, TypeError, "not NoneType"),
        ({0, 1}, TypeError, "not set"),
        ([0.0], TypeError, "integers, not float64"),
        (slice(0.5), TypeError, "integers"),
    ],
)
def test_a_bad_index(index, error, cause):
    with pytest.raises(error, match=cause):
        SEEDED[index]


def test_games_are_not_iterable():
    with pytest.raises(TypeError, match="not iterable"):
        iter(SEEDED)
