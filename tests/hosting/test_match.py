import pickle
import tracemalloc

import attrs
import pytest

import cribbage as cb
from cribbage import Match
from tests.helpers import random_game


@pytest.mark.parametrize("scheme", [(2, 3, 3), (1, 2, 4), (1, 2, 3), (3, 4, 4)])
def test_points_for_a_win_a_skunk_and_a_double_skunk(scheme):
    match = Match(20, scheme=scheme)
    assert tuple(match.add((121, loser)).points[0] for loser in (91, 90, 60)) == scheme


def test_reaching_the_target_exactly_wins():
    match = Match(4)
    assert (match.points, match.winner, match.next_dealer) == ((0, 0), None, None)
    match = match.add((100, 121)).add((121, 119))
    assert (match.points, match.spreads, match.winner, match.next_dealer) == (
        (2, 2),
        (-19, 19),
        None,
        1,
    )
    match = match.add((121, 120))
    assert (match.points, match.winner, match.next_dealer) == ((4, 2), 0, None)
    with pytest.raises(cb.IllegalActionError, match="match is over"):
        match.add((0, 121))


def test_three_sides():
    match = Match(9, rules=cb.THREE_PLAYER).add((100, 121, 80))
    assert (match.points, match.spreads, match.next_dealer) == ((0, 3, 0), (-21, 62, -41), 2)


def test_lowball():
    match = Match(9, rules=cb.LOWBALL).add((121, 50))
    assert (match.points, match.spreads, match.next_dealer) == ((0, 2), (-71, 71), 0)


def test_a_game_or_a_state_is_a_result():
    game = random_game()
    assert Match(9).add(game) == Match(9).add(game.state) == Match(9, results=[game.state.scores])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Match(0), "at least 1"),
        (lambda: Match(5, scheme=(1, 2)), "a scheme is"),
        (lambda: Match(5, scheme=(3, 2, 1)), "a scheme is"),
        (lambda: Match(5).add((120, 100)), "finished game"),
        (lambda: Match(5).add((121, 121)), "finished game"),
        (lambda: Match(5).add((125, 100)), "not 125"),
        (lambda: Match(5).add(random_game(cb.LOWBALL)), "is played by"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(cb.RulesError, match=cause):
        call()


def test_a_resignation_is_a_plain_win_by_ten():
    resigned = cb.Game.start(scores=(115, 20)).apply(cb.Resign(0))
    match = Match(9).add((121, 100)).add(resigned)
    assert (match.points, match.spreads, match.next_dealer) == ((2, 2), (11, -11), 0)
    assert (match.results, match.resigned) == (((121, 100), (115, 20)), (None, 0))
    assert cb.loads(cb.dumps(match), Match) == match == attrs.evolve(match)
    with pytest.raises(cb.RulesError, match="one entry for each"):
        attrs.evolve(match, resigned=[0])


def test_captains_are_measured_by_their_own_target():
    match = Match(20, rules=cb.CAPTAINS, scheme=(1, 2, 4))
    assert match.add((61, 91)).spreads == (30, -30)
    assert [match.add((score, 121)).points[1] for score in (31, 30, 0)] == [1, 2, 2]
    assert [match.add((61, score)).points[0] for score in (91, 90, 60)] == [1, 2, 4]


def test_partners_take_the_first_deal_in_turns():
    match, dealers = Match(99, rules=cb.FOUR_PLAYER), []
    for scores in [(121, 0), (121, 0), (0, 121), (121, 0), (0, 121)]:
        match = match.add(scores)
        dealers.append(match.next_dealer)
    assert dealers == [1, 3, 0, 1, 2]


def test_a_long_match():
    match = Match(10**6, results=[(121, 0)] * 2_000).add((0, 121))
    assert (match.points, match.next_dealer) == ((6_000, 3), 0)
    assert pickle.loads(pickle.dumps(match)).results[-2:] == ((121, 0), (0, 121))


def test_adding_a_game_takes_no_more_memory_in_a_long_match():
    match = Match(10**6, results=[(121, 0)] * 5_000)
    tracemalloc.start()
    longer = match.add((0, 121))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5_000  # a copy of the results would take 8 bytes a game
    assert len(longer.results) == len(match.results) + 1 == 5_001


def test_two_matches_that_go_on_from_one_keep_their_own_games():
    start = Match(9).add((121, 100))
    one, other = start.add((90, 121)), start.add(cb.Game.start().apply(cb.Resign(1)))
    assert (other.results, other.resigned) == (((121, 100), (0, 0)), (None, 1))
    assert (one.resigned, one.results) == ((), ((121, 100), (90, 121)))
    assert start == Match(9, results=[(121, 100)])
    assert not hasattr(start, "result")
