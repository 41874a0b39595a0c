import random
from collections import Counter

import attrs
import pytest
from hypothesis import given, settings

import cribbage as cb
from cribbage import Card, Hand, Phase, testing
from tests.helpers import VARIANTS, in_play, lay, random_action, random_game, run


def test_what_a_view_holds():
    state = in_play(["KS 5H AC 2D", "QD 8C 7S 9H"], "3S", crib="2C 3C 4C 5C", scores=(7, 9))
    state, _ = lay(state, "KS QD 5H")
    assert attrs.asdict(cb.view_for(state, 1), recurse=False) == {
        "seat": 1,
        "rules": cb.STANDARD,
        "phase": Phase.PLAY,
        "dealer": 1,
        "deal_number": 1,
        "to_act": (0,),
        "scores": (7, 9),
        "back_pegs": (7, 9),
        "starter": Card("3S"),
        "hand": Hand("8C 7S 9H"),
        "discards": Hand("2C 3C"),
        "hand_sizes": (2, 3),
        "crib_size": 4,
        "play": cb.Play("KS QD 5H"),
        "said_go": (1,),
        "shown": (),
        "laid": tuple(map(cb.Played, (0, 1, 0), cb.Play("KS QD 5H"), (10, 20, 25))),
        "gos": (cb.SaidGo(1, 25),),
        "claim": None,
        "awards": (),
        "outcome": None,
    }
    spectator = cb.view_for(state, None)
    assert (spectator.hand, spectator.discards, spectator.legal_actions) == (Hand(), Hand(), ())
    assert (spectator.counting, spectator.outcome) == (None, None)


def test_shown_hands_are_in_every_view():
    state = in_play(["7C 8D QH KS", "KD QS 9H 9C"], "2C")
    state, events = run(lay(state, "KS 9H QH KD 7C QS 8D 9C")[0], cb.Show(0), cb.Show(1))
    shown = tuple(event for event in events if isinstance(event, cb.Shown))
    assert cb.view_for(state, None).shown == shown
    assert [each.seat for each in shown] == [0, 1]


def test_the_event_log_hides_the_others_discards():
    events = random_game(cb.THREE_PLAYER, moves=3, dealer=2).events
    dealt, *thrown, _ = events[:5]
    seen = cb.events_for(events, 2)
    assert seen[0] == cb.Dealt(2, (None, None, dealt.hands[2]), None)
    assert list(seen[1:4]) == [e if e.seat == 2 else cb.Discarded(e.seat, None) for e in thrown]
    assert seen[4:] == events[4:]


def all_that_is_told(game, seat):
    """Everything that a seat can get from a server, refusals included."""
    view, events = game.view(seat), cb.events_for(game.events, seat)
    told = [view, repr(view), cb.dumps(view), events, repr(events), repr(game)]
    told += [cb.dumps(event) for event in events] + cb.table_talk(events)
    for card in cb.DECK[::3]:
        tries = [cb.Cut(card)]
        for other in range(game.state.rules.players):
            tries += [cb.PlayCard(other, card), cb.Discard(other, card)]
            tries += [cb.Discard(other, [card, own]) for own in view.hand if own != card][:1]
        for action in tries:
            try:
                game.apply(action, by=seat)
            except cb.IllegalActionError as error:
                told.append((action, type(error), error.args))
    return told


def with_other_secrets(game, seat, rng):
    """Record the same first deal with the cards that the seat hasn't seen dealt afresh."""
    other = cb.sample_state(game.view(seat), rng)
    laid = [[p.card for p in other.laid if p.seat == s] for s in range(other.rules.players)]
    hands = [
        {*h, *d, *cards} for h, d, cards in zip(other.hands, other.discards, laid, strict=True)
    ]
    twin = cb.Game.at_table(other.rules, dealer=0)
    twin = twin.apply(cb.Deal(hands, set(other.crib).difference(*other.discards)))
    for action in game.actions[1:]:
        if isinstance(action, cb.Discard):
            action = cb.Discard(action.seat, other.discards[action.seat])
        twin = twin.apply(action)
    return twin


@pytest.mark.parametrize("name", VARIANTS)
def test_games_that_differ_only_in_secrets_look_the_same(name):
    rules, rng = VARIANTS[name], random.Random(1)
    game, differed = cb.Game.start(rules, seed=name, dealer=0), 0
    while game.state.deal_number == 1 and game.state.to_act:
        seat = rng.choice([None, *range(rules.players)])
        twin = with_other_secrets(game, seat, rng)
        differed += twin.state != game.state
        assert all_that_is_told(twin, seat) == all_that_is_told(game, seat)
        game = game.apply(random_action(game.state, rng))
    assert differed > 5


@settings(max_examples=200)
@given(testing.states())
def test_a_sample_gives_its_view_back_and_plays_to_the_end(state):
    rng = random.Random(1)
    for seat in (None, *range(state.rules.players)):
        view = cb.view_for(state, seat)
        sample = cb.sample_state(view, rng)
        assert cb.view_for(sample, seat) == view
        assert cb.loads(cb.dumps(sample), cb.State) == sample
    while sample.outcome is None:
        action = random_action(sample, rng) if sample.to_act else cb.chance_action(sample, 1)
        sample = cb.apply(sample, action)


def held_in_samples(state, seat, other, times=600):
    rng, view = random.Random(2), cb.view_for(state, seat)
    return Counter(card for _ in range(times) for card in cb.sample_state(view, rng).hands[other])


def test_a_go_at_25_means_nothing_under_7():
    state, _ = lay(in_play(["KS 5H AC 2D", "QD 8C 7S 9H"], "3S", crib="2C 3C 4C 5C"), "KS QD 5H")
    held = held_in_samples(state, 0, 1)
    assert set(held) == set(cb.DECK[24:]) - {Card("KS"), Card("QD")}
    assert max(held.values()) < 2 * min(held.values())


def test_taking_the_go_tells_as_much_as_saying_it():
    state, _ = lay(in_play(["KS 5H 9C 9D", "QD 8C 7S 9H"], "3S"), "KS QD 5H")
    assert min(held_in_samples(state, 1, 0)).pips == 7
    assert min(held_in_samples(lay(state, "8C")[0], 1, 0)).pips == 7


def test_the_seat_to_act_is_dealt_a_card_that_fits():
    state, _ = lay(in_play(["KS QH 9C 9D", "QD AC 7S 9H"], "3S"), "KS QD QH")
    rng, view = random.Random(3), cb.view_for(state, 0)
    assert all(cb.legal_actions(cb.sample_state(view, rng)) for _ in range(100))


def test_a_go_does_not_put_low_cards_in_the_crib():
    state, _ = lay(in_play(["KS 5H AC 2D", "QD 8C 7S 9H"], "3S", crib="2C 3C 4C 5C"), "KS QD 5H")
    rng, view = random.Random(4), cb.view_for(state, 0)
    thrown = [card for _ in range(1_500) for card in cb.sample_state(view, rng).discards[1]]
    # 18 low cards are unseen, among the 41 that seat 1 doesn't hold.
    assert sum(card.pips < 7 for card in thrown) / len(thrown) == pytest.approx(18 / 41, abs=0.03)


@pytest.mark.parametrize("seat", [-1, 2, 4])
def test_a_seat_that_does_not_exist(seat):
    game = cb.Game.start(seed=1)
    for call in (lambda: game.view(seat), lambda: cb.events_for(game.events, seat)):
        with pytest.raises(cb.IllegalActionError, match=f"no seat {seat}"):
            call()


def test_without_a_deal_any_of_five_seats_passes():
    assert cb.events_for([cb.CountEnded(31)], 4) == (cb.CountEnded(31),)
    with pytest.raises(cb.IllegalActionError, match="no seat 5"):
        cb.events_for([], 5)


def test_wrong_types():
    game = cb.Game.start(seed=1)
    with pytest.raises(TypeError, match=r"^expected an event, not Deal"):
        cb.events_for(game.actions, 0)
    with pytest.raises(TypeError, match=r"^view must be View"):
        cb.sample_state(game.state, random.Random())
    with pytest.raises(TypeError, match=r"^rng must be Random"):
        cb.sample_state(game.view(0), 1)
    with pytest.raises(TypeError, match=r"^state must be State"):
        cb.view_for(game, 0)


def test_one_seats_go_leaves_the_others_fewer_high_cards():
    state = in_play(["KS JH QH TH", "QD AC 7S 9H", "2H 9D TD 6S"], "3S", cb.THREE_PLAYER)
    held = held_in_samples(lay(state, "KS QD 2H")[0], None, 2, times=1_500)
    # Seat 0 holds 3 of the 14 unseen ten-cards, which leaves 11 in 45, not 14 in 48.
    share = sum(times for card, times in held.items() if card.pips == 10) / held.total()
    assert share == pytest.approx(11 / 45, abs=0.02)


@pytest.mark.parametrize(
    ("forgery", "cause"),
    [
        ({"discards": Hand("AC 2C")}, "the seat to act can hold no card that fits the count"),
        ({"crib_size": 1}, "the numbers of cards in this view do not add up"),
        ({"crib_size": 50}, "the numbers of cards in this view do not add up"),
    ],
)
def test_a_forged_view_has_no_sample(forgery, cause):
    state, _ = lay(in_play(["KS QH AD AH", "QD AC 7S 9H"], "AS"), "KS QD QH")
    with pytest.raises(cb.HandError, match=f"^{cause}$"):
        cb.sample_state(attrs.evolve(cb.view_for(state, 0), **forgery), random.Random(1))
