import random

import attrs
import pytest

import cribbage as cb
from cribbage import Game, Resign
from tests.helpers import VARIANTS, random_game
from tests.marks import slow_except


@pytest.mark.parametrize(
    "name", slow_except(VARIANTS, "STANDARD", "FOUR_PLAYER", "muggins_captains")
)
def test_resigning_at_any_step_changes_only_the_outcome(name):
    rules, rng = VARIANTS[name], random.Random(name)
    game = Game.at_table(rules, dealer=0)
    for action in random_game(rules, 1, moves=45, dealer=0).actions:
        seat = rng.randrange(rules.players)
        over = game.apply(Resign(seat), by=seat)
        outcome = over.state.outcome
        assert (outcome.resigned, set(outcome.skunks)) == (seat, {0})
        assert outcome.winner != rules.side_of(seat)
        assert over.last_events == (cb.GameOver(outcome, game.state.scores),)
        ended = {"phase": cb.Phase.OVER, "to_act": (), "outcome": outcome}
        assert over.state == attrs.evolve(game.state, **ended)
        for viewer in (None, rng.randrange(rules.players)):
            view = over.view(viewer)
            assert view == attrs.evolve(game.view(viewer), **ended)
            assert cb.loads(cb.dumps(view), cb.View) == view
        assert cb.loads(cb.dumps(over.state), cb.State) == over.state
        assert cb.loads(cb.dumps(over), Game).state == over.state
        assert (over.undo(), over.undo().state) == (game, game.state)
        game = game.apply(action)


def test_a_resigned_view_remembers_that_the_seat_to_play_could():
    for seed in range(60):
        for moves in (5, 6):
            view = random_game(seed=seed, moves=moves).apply(Resign(0)).view(None)
            assert cb.loads(cb.dumps(view), cb.View) == view


@pytest.mark.parametrize(
    ("rules", "scores", "seat", "winner"),
    [
        (cb.STANDARD, (120, 0), 0, 1),
        (cb.LOWBALL, (0, 120), 0, 1),
        (cb.THREE_PLAYER, (90, 10, 11), 0, 2),
        (cb.THREE_PLAYER, (10, 90, 10), 1, 2),
        (cb.THREE_PLAYER, (10, 10, 90), 2, 0),
        (cb.FOUR_PLAYER, (0, 90), 3, 0),
        (cb.CAPTAINS, (0, 90), 2, 0),
    ],
)
def test_who_wins(rules, scores, seat, winner):
    assert cb.apply(cb.new_game(rules, scores=scores), Resign(seat)).outcome.winner == winner


def test_refusals():
    game = Game.start(seed=1)
    for call, reason in (
        (lambda: game.apply(Resign(1), by=0), "not_your_seat"),
        (lambda: game.apply(Resign(1), by=None), "not_your_seat"),
        (lambda: game.apply(Resign(2)), "no_such_seat"),
        (lambda: game.apply(Resign(0)).apply(Resign(1)), "game_over"),
    ):
        with pytest.raises(cb.IllegalActionError) as caught:
            call()
        assert caught.value.reason == reason
    assert not isinstance(Resign(0), cb.PlayerAction)


def test_it_is_told():
    events = Game.start(cb.CAPTAINS, scores=(5, 9)).apply(Resign(0)).last_events
    assert cb.table_talk(events, ["N", "E", "W"]) == ["N resigns", "Game to E and W, 9 to 5"]
