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
