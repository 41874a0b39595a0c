import pytest

import cribbage as cb
from cribbage import Challenge, Claim, Phase, PlayCard, Show
from tests.helpers import awards, in_play, run

MUGGINS = cb.Rules(muggins=True)
LOWBALL = cb.Rules(muggins=True, lowball=True)


def honestly(state, order):
    for card in order.split():
        seat = state.to_act[0]
        points = cb.play_points(state.play, card)
        state, _ = run(state, PlayCard(seat, card), Claim(seat, points), Challenge(1 - seat, 0))
    return state


def five_to_claim(scores=None, rules=MUGGINS):
    state = in_play(["4H 5S KC QC", "6D 9C 9D KD"], "2C", rules, scores=scores)
    return cb.apply(honestly(state, "4H 6D"), PlayCard(0, "5S"))


@pytest.mark.parametrize(
    ("calls", "pegged"),
    [
        ([7], [(0, 5, "fifteen"), (1, 2, "overclaim")]),
        ([6], [(0, 5, "fifteen"), (1, 1, "overclaim")]),
        ([5, 0], [(0, 5, "claim")]),
        ([5, 4], [(0, 5, "claim"), (0, 4, "false_challenge")]),
        ([2, 0], [(0, 2, "claim")]),
        ([2, 1], [(0, 2, "claim"), (1, 1, "muggins")]),
        ([2, 29], [(0, 2, "claim"), (1, 3, "muggins")]),
        ([0, 5], [(1, 5, "muggins")]),
    ],
)
def test_each_case_of_the_rules(calls, pegged):
    state, events = run(five_to_claim(), Claim(0, calls[0]), *(Challenge(1, n) for n in calls[1:]))
    scored = [event for event in events if isinstance(event, cb.Scored)]
    assert [(e.seat, e.score.total, e.score.items[0].kind) for e in scored] == pegged
    assert [event for event in events if event not in scored] == [
        cb.Claimed(0, calls[0]),
        *(cb.Challenged(1, n) for n in calls[1:]),
    ]
    assert (state.phase, state.to_act, state.claim) == (Phase.PLAY, (1,), None)


@pytest.mark.parametrize("claim", [2, 5])
def test_nothing_shows_the_true_count_before_the_challenge(claim):
    state, events = cb.step(five_to_claim(), Claim(0, claim))
    assert (state.phase, state.to_act, state.claim) == (Phase.CHALLENGE, (1,), claim)
    assert events[1].score.items == (cb.ScoreItem(cb.ScoreKind.CLAIM, (), claim),)


def test_the_go_comes_after_the_claim_is_settled():
    state = honestly(in_play(["KS 9D 8C 7C", "9H 6S 5S 4S"], "3S", MUGGINS), "KS 9H")
    state, events = run(state, PlayCard(0, "9D"), Claim(0, 2))
    assert awards(events) == [(0, 2)]
    assert awards(cb.step(state, Challenge(1, 0)).events) == [(0, 1)]


def test_31_is_claimed_but_heels_are_not():
    state = in_play(["KS 9H 8C 7S", "QD 2D 9C 7H"], "JS", MUGGINS)
    assert (state.scores, state.phase) == ((0, 2), Phase.PLAY)
    _, events = run(honestly(state, "KS QD 9H"), PlayCard(1, "2D"), Claim(1, 0), Challenge(0, 2))
    assert awards(events) == [(0, 2)]


def test_hands_and_crib_are_claimed():
    state = in_play(["7C 8D QH KS", "KD QS 9H 9C"], "2C", MUGGINS, crib="AC AD AH AS")
    state = honestly(state, "KS 9H QH KD 7C QS 8D 9C")
    state, events = run(
        state,
        *(Show(0), Claim(0, 2), Challenge(1, 0)),
        *(Show(1), Claim(1, 3)),
        *(Show(1), Claim(1, 8), Challenge(0, 9)),
    )
    assert awards(events) == [(0, 2), (1, 2), (0, 1), (1, 8), (0, 4)]
    assert state.phase is Phase.DEAL


def test_a_true_count_that_wins_leaves_the_excess_unpegged():
    assert cb.apply(five_to_claim((118, 120)), Claim(0, 29)).scores == (121, 120)


@pytest.mark.parametrize("points", [-1, 30])
def test_calls_out_of_range(points):
    challenging = cb.apply(five_to_claim(), Claim(0, 0))
    for state, call in ((five_to_claim(), Claim(0, points)), (challenging, Challenge(1, points))):
        with pytest.raises(cb.IllegalActionError, match=f"from 0 to 29, not {points}") as caught:
            cb.step(state, call)
        assert caught.value.reason is cb.Reason.POINTS_OUT_OF_RANGE


@pytest.mark.parametrize(
    ("calls", "scores"),
    [
        ([29], (29, 100)),
        ([5, 0], (5, 100)),
        ([5, 4], (5, 104)),
        ([2, 0], (5, 100)),
        ([2, 1], (6, 100)),
        ([0, 29], (10, 100)),
    ],
)
def test_in_lowball_whoever_makes_a_false_call_pegs_for_it(calls, scores):
    state = five_to_claim((0, 100), LOWBALL)
    state, _ = run(state, Claim(0, calls[0]), *(Challenge(1, n) for n in calls[1:]))
    assert (state.scores, state.outcome) == (scores, None)


@pytest.mark.parametrize("penalty", [True, False])
@pytest.mark.parametrize("start", [(0, 100), (117, 120), (110, 0)])
def test_in_lowball_no_false_call_helps_its_maker_whatever_the_reply(start, penalty):
    def lead(state):  # of seat 0, which would rather be behind
        assert cb.loads(cb.dumps(state), cb.State) == state
        return state.scores[0] - state.scores[1]

    state = five_to_claim(start, cb.Rules(muggins=True, lowball=True, miscount_penalty=penalty))
    honest = min(start[0] + 5, 121) - start[1]
    for claim in range(30):
        claimed = cb.apply(state, Claim(0, claim))
        if claimed.phase is not Phase.CHALLENGE:
            assert lead(claimed) >= honest
            continue
        leads = [lead(cb.apply(claimed, Challenge(1, called))) for called in (*range(7), 29)]
        assert max(leads) == leads[5 - claim]
        assert claim == 5 or min(leads) >= honest


def test_in_lowball_a_great_hand_claimed_as_nothing_is_pegged_twice_and_saves():
    state = in_play(["5H 5D 5S JC", "KD QS 9H 9C"], "5C", LOWBALL)
    state = honestly(state, "JC 9H 5H 5D KD 5S QS 9C")
    after, _ = run(state, Show(0), Claim(0, 0), Challenge(1, 29))
    assert after.scores == (state.scores[0] + 58, state.scores[1])
    assert cb.loads(cb.dumps(after), cb.State) == after
