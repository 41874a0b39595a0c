"""The table's awards: house rules and rulings."""

import enum
import random

import pytest

import cribbage as cb
from cribbage import Award, Awarded, Game, Phase
from tests.helpers import VARIANTS, game_with_awards, in_play, lay, run, sides, targets
from tests.marks import slow_except

DEAL = cb.Deal(["AC 2C 3C 4C 5C", "AD 2D 3D 4D 5D"])


@pytest.mark.parametrize("name", VARIANTS)
def test_an_award_moves_one_peg_and_nothing_else(name):
    rules = VARIANTS[name]
    for seed in range(12):
        game = game_with_awards(rules, seed)
        steps = list(game.replay())
        for action, (old, _), (new, events) in zip(game.actions, steps, steps[1:], strict=False):
            if not isinstance(action, Award):
                continue
            side = sides(rules)[action.seat]
            scores, back_pegs, target = [*old.scores], [*old.back_pegs], targets(rules)[side]
            if action.points:
                back_pegs[side] = scores[side]
                scores[side] = sorted([0, scores[side] + action.points, target])[1]
            assert ([*new.scores], [*new.back_pegs]) == (scores, back_pegs)
            assert events[0] == Awarded(action.seat, action.points, action.reason)
            assert new.awards == cb.view_for(new, None).awards == (*old.awards, events[0])
            assert cb.events_for(events, None) == events
            assert (new.hands, new.laid, new.claim) == (old.hands, old.laid, old.claim)
            if scores[side] == target:
                assert events[1:] == (cb.GameOver(new.outcome, new.scores),)
                assert (new.outcome.winner == side) != rules.lowball
            else:
                assert (len(events), new.phase, new.to_act) == (1, old.phase, old.to_act)


def test_the_stinkhole_does_not_stop_an_award_and_a_skunk_counts():
    state = cb.new_game(cb.Rules(stinkhole=True), scores=(120, 90))
    assert cb.apply(state, Award(0, 1)).outcome == cb.Outcome(0, (0, 1))


@pytest.mark.parametrize(
    ("scores", "award", "by", "reason"),
    [
        ((0, 0), Award(0, 2), 0, "not_your_seat"),
        ((0, 0), Award(0, 2), 1, "not_your_seat"),
        ((0, 0), Award(0, 2), None, "not_your_seat"),
        ((0, 0), Award(2, 2), ..., "no_such_seat"),
        ((0, 0), Award(-1, 2), ..., "no_such_seat"),
        ((0, 0), Award(0, -(10**9)), ..., "points_out_of_range"),
        ((120, 0), Award(0, -2), ..., "game_over"),
    ],
)
def test_what_is_refused(scores, award, by, reason):
    game = Game.start(seed=1, scores=scores).apply(Award(0, 1))
    with pytest.raises(cb.IllegalActionError) as caught:
        game.apply(award, by=by)
    assert caught.value.reason == reason


def test_no_player_can_send_an_award():
    assert not isinstance(Award(0, 2), cb.PlayerAction)
    with pytest.raises(cb.RecordError, match="not 'award'"):
        cb.loads(cb.dumps(Award(0, 2)), cb.PlayerAction)


def test_a_reason_is_plain_text():
    why = enum.Enum("Why", {"RENEGE": "renege"}, type=str)
    assert repr(Award(0, 2, why.RENEGE)) == "Award(seat=0, points=2, reason='renege')"
    with pytest.raises(TypeError, match="reason must be str"):
        Award(0, 2, None)
    with pytest.raises(cb.RulesError, match="1,000 characters, not 1,001"):
        Award(0, 2, "x" * 1001)
    with pytest.raises(TypeError, match="points must be int"):
        Award(0, 1.5)


def test_awards_in_words():
    events = [Awarded(0, 2, "nobs is two"), Awarded(1, -5), Awarded(1, 0, "a\nwarning\x1b")]
    assert cb.table_talk(events, ["North", "South"]) == [
        "North is awarded two: nobs is two",
        "South loses five",
        "South is awarded nothing: a\\nwarning\\x1b",
    ]
    assert cb.table_talk(events[1:2], you=1) == ["You lose five"]
    assert [str(Award(0, 2)), str(Award(0, -2, "a\n"))] == ["Award 2", "Take back 2: a\\n"]


def test_each_award_is_undone_by_itself_however_many_there_are():
    game = Game.start(seed=1)
    for _ in range(1_500):
        before, game = game, game.apply(Award(0, 0))
    assert (game.undo().state, game.last_events) == (before.state, (Awarded(0, 0),))


@pytest.mark.parametrize(("scores", "after"), [((0, 0), (2, 3)), ((1, 0), (3, 0))])
def test_an_award_before_the_first_deal_leaves_the_head_start_as_it_was(scores, after):
    assert run(cb.new_game(cb.FIVE_CARD, scores=scores), Award(0, 2), DEAL)[0].scores == after


def test_the_head_start_is_not_paid_again_at_nothing_all():
    state = cb.apply(cb.new_game(cb.FIVE_CARD), DEAL)
    while state.phase is not Phase.DEAL:
        state = cb.apply(state, (cb.legal_actions(state) or [cb.Cut("KS")])[0])
    assert run(state, Award(0, -99), Award(1, -99), DEAL)[0].scores == (0, 0)


@pytest.mark.parametrize("name", slow_except(VARIANTS, "STANDARD", "muggins", "THREE_PLAYER"))
def test_every_state_and_view_reloads_even_if_an_award_ends_the_game_there(name):
    rules, rng = VARIANTS[name], random.Random(name)
    for seed in range(12):
        game = game_with_awards(rules, seed)
        assert cb.loads(cb.dumps(game), Game) == game
        for state, _ in game.replay():
            seat = rng.randrange(rules.players)
            for each in (state, state if state.outcome else cb.apply(state, Award(seat, 200))):
                for value in (each, cb.view_for(each, rng.choice([seat, None]))):
                    data = cb.to_data(value)
                    assert cb.from_data(data, type(value)) == value
                    assert (data["version"] == 4) == bool(each.awards)


def test_a_card_that_scored_for_the_loser_did_not_end_the_game():
    state = in_play(["KS 5H AD 9H", "QD 5D AC 7S"], "3S")
    view = cb.view_for(cb.apply(lay(state, "KS QD 5H 5D")[0], Award(0, 121)), 1)
    for seed in range(20):  # seat 0 was to play on 30
        assert any(card.pips == 1 for card in cb.sample_state(view, random.Random(seed)).hands[0])
