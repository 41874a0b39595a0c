import attrs
import pytest

import cribbage as cb
from cribbage import (
    Card,
    CountEnded,
    Cut,
    Deal,
    Discard,
    Hand,
    Phase,
    PlayCard,
    Played,
    SaidGo,
    Show,
)
from tests.helpers import after_discards, awards, in_play, lay, run

HANDS = ["AC 2C 3C 4C 5C 6C", "AD 2D 3D 4D 5D 6D"]
# The pone holds 2, the dealer 2, and the crib 12.
QUIET = {"keeps": ["7C 8D QH KS", "KD QS 9H 9C"], "starter": "2C", "crib": "AC AD AH AS"}
QUIET_ORDER = "KS 9H QH KD 7C QS 8D 9C"


def at_the_show(scores=(0, 0), rules=cb.STANDARD):
    state = lay(in_play(**QUIET, rules=rules), QUIET_ORDER)[0]
    return attrs.evolve(state, scores=scores, back_pegs=scores)


def test_a_new_game():
    state = cb.new_game()
    assert (state.rules, state.phase, state.dealer, state.deal_number) == (
        cb.STANDARD,
        Phase.DEAL,
        0,
        1,
    )
    assert (state.to_act, state.scores, state.back_pegs, state.outcome) == (
        (),
        (0, 0),
        (0, 0),
        None,
    )
    assert state.hands == state.discards == (Hand(), Hand())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"dealer": 2}, "from 0 to 1, not 2"),
        ({"dealer": -1}, "not -1"),
        ({"scores": (121, 0)}, "from 0 to 120 here, not 121"),
        ({"scores": (0, -1)}, "not -1"),
        ({"scores": (0, 0, 0)}, "2 scores, one for each side, not 3"),
    ],
)
def test_impossible_starting_positions(options, cause):
    with pytest.raises(cb.RulesError, match=cause):
        cb.new_game(**options)


def test_discards_come_in_any_order():
    state, events = cb.step(cb.new_game(), Deal(HANDS))
    assert events == (cb.Dealt(0, tuple(map(Hand, HANDS)), Hand()),)
    first, second = Discard(0, "AC 2C"), Discard(1, "5D 6D")
    one, events = run(state, first, second)
    assert one == run(state, second, first)[0]
    assert events == [cb.Discarded(0, Hand("AC 2C")), cb.Discarded(1, Hand("5D 6D"))]
    assert (one.phase, one.crib, one.to_act) == (Phase.CUT, Hand("AC 2C 5D 6D"), ())


def test_go_is_said_once_and_the_other_plays_on():
    state, events = lay(in_play(["KS 5H AC 2D", "QD 8C 7S 9H"], "3S"), "KS QD 5H AC")
    assert (state.said_go, state.gos, state.to_act) == ((1,), (SaidGo(1, 25),), (0,))
    state, more = lay(state, "2D")
    assert [event for event in (*events, *more) if not isinstance(event, cb.Scored)][2:] == [
        *(Played(0, Card("5H"), 25), SaidGo(1, 25), Played(0, Card("AC"), 26)),
        *(Played(0, Card("2D"), 28), CountEnded(28)),
    ]
    assert (awards(more), state.play, state.said_go, state.to_act) == (
        [(0, 1)],
        cb.Play(),
        (),
        (1,),
    )
    assert more[-1].score.items[0].kind is cb.ScoreKind.GO


def test_nobody_says_go_on_31_or_without_cards():
    _, events = lay(in_play(["KS 9H 8C 7S", "QD 2D 9C 7H"], "3S"), "KS QD 9H 2D")
    assert not any(isinstance(event, SaidGo) for event in events)
    _, events = lay(in_play(["AS AH 2C 3D", "KD QH JS TC"], "9S"), "AS KD AH QH 2C 3D JS TC")
    assert [event for event in events if isinstance(event, SaidGo)] == [SaidGo(1, 24)]
    assert events[-1].score.items[0].kind is cb.ScoreKind.LAST_CARD


def test_go_goes_round_three_players():
    state = in_play(["KS 4H QH JH", "QD 8C 7S 9H", "5C 9D TD 6S"], "3S", cb.THREE_PLAYER)
    state, events = lay(state, "KS 9H 9D")
    assert [e for e in events if isinstance(e, SaidGo)] == [SaidGo(0, 28), SaidGo(1, 28)]
    assert (state.scores, state.to_act, state.gos) == (
        (0, 0, 3),
        (0,),
        (SaidGo(0, 28), SaidGo(1, 28)),
    )


def test_the_show_and_the_next_deal():
    state, events = run(at_the_show(), Show(0), Show(1), Show(1))
    assert [event for event in events if isinstance(event, cb.Shown)] == [
        cb.Shown(0, Hand("7C 8D QH KS"), Card("2C"), False),
        cb.Shown(1, Hand("KD QS 9H 9C"), Card("2C"), False),
        cb.Shown(1, Hand("AC AD AH AS"), Card("2C"), True),
    ]
    assert awards(events) == [(0, 2), (1, 2), (1, 12)]
    assert state == attrs.evolve(cb.new_game(scores=(2, 14)), back_pegs=(0, 2), deal_number=2)


def test_the_reducer_pays_no_four_card_flush_in_the_crib():
    state = in_play(["7C 8D QH KS", "KD QS 9H 9C"], "KC", crib="2H 4H 6H 8H")
    state, _ = run(lay(state, QUIET_ORDER)[0], Show(0), Show(1))
    assert awards(cb.step(state, Show(1)).events) == []


def test_the_show_stops_at_a_win():
    state, events = cb.step(at_the_show((119, 120)), Show(0))
    assert (state.phase, state.scores, state.to_act) == (Phase.OVER, (121, 120), ())
    assert events[-1] == cb.GameOver(cb.Outcome(0, (0, 0)), (121, 120))
    assert cb.legal_actions(state) == ()


def test_a_win_on_heels():
    state = after_discards(QUIET["keeps"], avoid="JH", scores=(100, 119))
    state, events = cb.step(state, Cut("JH"))
    assert (state.outcome.winner, state.scores, state.laid) == (1, (100, 121), ())
    assert events[:2] == (cb.StarterCut(Card("JH")), cb.Scored(1, cb.heels("JH")))


def test_the_award_is_whole_but_the_peg_stops_and_no_go_follows():
    state = in_play(["KS 9D 8C 7C", "9H 6S 5S 4S"], "3S", scores=(120, 0))
    state, events = lay(state, "KS 9H 9D")
    assert (awards(events), state.scores, state.back_pegs) == ([(0, 2)], (121, 0), (120, 0))


@pytest.mark.parametrize(("loser", "skunks"), [(91, 0), (90, 1), (61, 1), (60, 2), (0, 2)])
def test_skunks(loser, skunks):
    assert cb.apply(at_the_show((120, loser)), Show(0)).outcome == cb.Outcome(0, (0, skunks))


@pytest.mark.parametrize(("scores", "winner"), [((120, 10), 1), ((10, 120), 0)])
def test_in_lowball_reaching_the_target_loses(scores, winner):
    state = at_the_show(scores, cb.LOWBALL)
    while state.outcome is None:
        state = cb.apply(state, *cb.legal_actions(state))
    assert state.outcome == cb.Outcome(winner, (0, 0))


def test_five_card_pone_pegs_three_only_from_nothing():
    deal = Deal(["AC 2C 3C 4C 5C", "AD 2D 3D 4D 5D"])
    state, events = cb.step(cb.new_game(cb.FIVE_CARD), deal)
    assert (state.scores, events[-1].score.spoken()) == ((0, 3), "three for last")
    assert cb.apply(cb.new_game(cb.FIVE_CARD, scores=(1, 0)), deal).scores == (1, 0)


def test_five_card_play_stops_at_the_first_go_and_all_cards_are_shown():
    state, _ = lay(in_play(["KS QS 5S", "KD 9C 8C"], "2H", cb.FIVE_CARD), "KS 9C QS")
    assert (state.phase, state.hands[1]) == (Phase.SHOW, Hand("KD 9C 8C"))
    assert awards(cb.step(state, Show(0)).events) == [(0, 7)]


def test_partners_share_a_score():
    keeps = ["5C 2C 3C 4C", "TD 2D 3D 4D", "TH 2H 3H 4H", "AS 2S 3S 4S"]
    assert lay(in_play(keeps, "9S", cb.FOUR_PLAYER), "2C 3D TH")[0].scores == (2, 0)


DEALT = cb.apply(cb.new_game(), Deal(HANDS))
THROWN = run(DEALT, Discard(0, "AC 2C"), Discard(1, "AD 2D"))[0]
ON_29 = lay(in_play(["KS 9H 4C 2D", "QD 8C 7S 6H"], "3S"), "KS QD 9H")[0]


@pytest.mark.parametrize(
    ("state", "action", "reason", "message"),
    [
        (cb.new_game(), Show(0), "wrong_phase", "a Deal is due, not a Show"),
        (DEALT, Cut("KS"), "wrong_phase", "a Discard is due, not a Cut"),
        (
            cb.new_game(),
            Deal(HANDS[:1]),
            "wrong_size",
            "a deal is 2 hands of 6 cards and 0 to the crib, not hands of [6] and 0",
        ),
        (
            cb.new_game(),
            Deal(HANDS, "KS"),
            "wrong_size",
            "a deal is 2 hands of 6 cards and 0 to the crib, not hands of [6, 6] and 1",
        ),
        (DEALT, Discard(0, "AC"), "wrong_size", "a discard is 2 cards, not 1"),
        (DEALT, Discard(0, "AC AD"), "card_not_held", "seat 0 does not hold AD"),
        (DEALT, Discard(-1, "AD 2D"), "no_such_seat", "there is no seat -1: the seats are 0 to 1"),
        (DEALT, Discard(2, "AD 2D"), "no_such_seat", "there is no seat 2: the seats are 0 to 1"),
        (THROWN, Cut("AC"), "card_in_use", "AC cannot be the starter: it has been dealt"),
        (THROWN, Cut("6C"), "card_in_use", "6C cannot be the starter: it has been dealt"),
        (ON_29, PlayCard(1, "6H"), "out_of_turn", "it is not seat 1's turn: seat 0 is to play"),
        (ON_29, PlayCard(0, "KS"), "card_not_held", "seat 0 does not hold KS"),
        (
            ON_29,
            PlayCard(0, "4C"),
            "over_31",
            "4C would take the count from 29 over 31, and seat 0 has a card that fits",
        ),
        (cb.apply(at_the_show((120, 0)), Show(0)), Show(1), "game_over", "the game is over"),
    ],
)
def test_illegal_actions(state, action, reason, message):
    with pytest.raises(cb.IllegalActionError) as caught:
        cb.step(state, action)
    assert (caught.value.reason, str(caught.value)) == (reason, message)
    assert isinstance(caught.value, cb.HandError) == (
        reason in ("wrong_size", "card_in_use", "over_31")
    )


def test_a_card_dealt_twice():
    with pytest.raises(cb.HandError, match="AC is given twice"):
        Deal(HANDS, "AC")


def test_legal_actions_by_seat():
    assert cb.legal_actions(ON_29) == cb.legal_actions(ON_29, 0) == (PlayCard(0, "2D"),)
    assert cb.legal_actions(ON_29, 1) == ()
    assert cb.legal_actions(cb.apply(DEALT, Discard(0, "AC 2C")), 0) == ()
    with pytest.raises(cb.IllegalActionError, match="no seat -1"):
        cb.legal_actions(ON_29, -1)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: cb.step(DEALT, "AC 2C"), "expected an action, not str"),
        (lambda: cb.step(None, Show(0)), "state must be State"),
        (lambda: cb.legal_actions("deal"), "state must be State, not str"),
        (lambda: cb.legal_actions(DEALT, True), "seat must be int"),
        (lambda: cb.new_game("standard"), "rules must be Rules"),
        (lambda: cb.new_game(dealer=True), "dealer must be int"),
        (lambda: cb.new_game(scores=(1.0, 2)), "a score must be int"),
        (lambda: Show("0"), "seat must be int"),
        (lambda: cb.Claim(0, 2.0), "points must be int"),
        (lambda: cb.chance_action(THROWN, None), "seed must be int or str, not NoneType"),
        (lambda: cb.chance_action(THROWN, True), "seed must be int or str, not bool"),
        (lambda: cb.chance_action(None, 1), "state must be State"),
        (lambda: cb.cut_for_deal(2, seed=1), "rules must be Rules"),
    ],
)
def test_wrong_types(call, cause):
    with pytest.raises(TypeError, match=f"^{cause}"):
        call()


def test_a_second_discard_names_the_seats_that_are_awaited():
    state = cb.new_game(cb.THREE_PLAYER)
    state = cb.apply(state, cb.chance_action(state, 1))
    first, second, *_ = cb.legal_actions(state, 0)
    with pytest.raises(cb.IllegalActionError, match="seat 1 or 2 is to discard"):
        run(state, first, second)


def test_two_seats_each_say_go_once_while_a_third_plays_on():
    state = in_play(["KS 4H QH JH", "QD 8C 7S 9H", "8D AD AH AS"], "3S", cb.THREE_PLAYER)
    state, _ = lay(state, "KS QD 8D AD")
    assert (state.said_go, state.gos) == ((0, 1), (SaidGo(0, 28), SaidGo(1, 28)))


def test_no_card_is_dealt_to_two_seats():
    with pytest.raises(cb.HandError, match="2D is given twice"):
        cb.Deal(["AC 2D", "AD 3D", "2D 4D"])
