"""Move games between the reducer's states and the arrays."""

from collections.abc import Sequence
from itertools import takewhile
from random import Random

import attrs
import numpy as np

from cribbage.batch._arrays import LAID_BITS, LONGEST_RUN, Arrays
from cribbage.batch._course import first_keys
from cribbage.cards import DECK, Card, Hand, hand_of
from cribbage.game import (
    Cut,
    Deal,
    Discard,
    Phase,
    PlayCard,
    Show,
    State,
    apply,
    chance_action,
    new_game,
    still_in_pack,
)
from cribbage.rules import Rules


def at_a_decision(state: State, seed: str) -> State:
    """Return ``state`` after any deal, cut or show that is due. ``seed`` fixes the cards."""
    while state.phase in (Phase.DEAL, Phase.CUT, Phase.SHOW):
        action = Show(state.to_act[0]) if state.to_act else chance_action(state, seed)
        state = apply(state, action)
    return state


def arrays_of(states: Sequence[State], key: int) -> Arrays:
    """Return ``states`` as arrays. ``key`` seeds the cards that are still to come."""
    games, rng = Arrays.empty(first_keys(len(states), key)), Random(key)
    entries = [_entries(state, rng) for state in states]
    for name in entries[0]:
        getattr(games, name)[:] = np.array([each[name] for each in entries]).T
    return games


def _entries(state: State, rng: Random) -> dict[str, object]:
    """Return one game's entry for each field of ``Arrays``. ``rng`` draws a starter if needed."""
    laid, laid_by = 0, [0, 0]
    for played in state.laid:
        laid = (laid << LAID_BITS) | (played.card.index + 1)
        laid_by[played.seat] |= played.card.mask
    dealt = [
        hand.mask | thrown.mask | bits
        for hand, thrown, bits in zip(state.hands, state.discards, laid_by, strict=True)
    ]
    thrown = state.discards[0].mask | state.discards[1].mask
    starter = state.starter or rng.choice(still_in_pack(state, list(DECK)))
    number_thrown = thrown.bit_count()
    if state.starter is None:
        # A game that was resigned before the cut must not show the starter drawn above.
        number_thrown = min(number_thrown, 2 * state.rules.discarded - 1)
    ranks = [card.rank for card in reversed(state.play.cards)]
    return {
        "deal_number": state.deal_number,
        "dealer": state.dealer,
        "seat": state.to_act[0] if state.to_act else 0,
        "winner": state.outcome.winner if state.outcome else -1,
        "scores": state.scores,
        "back_pegs": state.back_pegs,
        "dealt": dealt[0] | dealt[1],
        "seat_1s": dealt[1],
        "from_pack": state.crib.mask ^ thrown,
        "starter": starter.index,
        "held": (dealt[0] | dealt[1]) ^ thrown ^ laid_by[0] ^ laid_by[1],
        "thrown": thrown,
        "number_thrown": number_thrown,
        "laid": laid,
        "in_count": len(ranks),
        "total": state.play.total,
        "alike": len(list(takewhile(lambda rank: rank is ranks[0], ranks))),
        "tails": [sum({1 << (rank - 1) for rank in ranks[: n + 1]}) for n in range(LONGEST_RUN)],
    }


def state_of(games: Arrays, rules: Rules, number: int, origin: State | None) -> State:
    """Return game ``number`` as a state, by replaying its present deal through the reducer.

    ``origin`` is the state that the game began at, if any. If that is in the same deal, the replay
    starts there.
    """
    seat_1s, thrown = int(games.seat_1s[number]), int(games.thrown[number])
    hands = [int(games.dealt[number]) ^ seat_1s, seat_1s]
    if origin is not None and origin.deal_number == games.deal_number[number]:
        state = origin
    else:
        deal = Deal(list(map(_hand, hands)), _hand(int(games.from_pack[number])))
        before = _before_the_deal(games, rules, number)
        state = apply(attrs.evolve(before, awards=origin.awards) if origin else before, deal)
    if state.phase is Phase.DISCARD:
        for seat in state.to_act:
            discard = _hand(hands[seat] & thrown)
            if len(discard) == rules.discarded:
                state = apply(state, Discard(seat, discard))
    if state.phase is Phase.CUT:
        state = apply(state, Cut(DECK[games.starter[number]]))
    for card in _cards_laid(int(games.laid[number]))[len(state.laid) :]:
        state = apply(state, PlayCard(1 if card.mask & seat_1s else 0, card))
    while state.phase is Phase.SHOW:  # the game ended in the show, or there would be a new deal
        state = apply(state, Show(state.to_act[0]))
    return state


def _before_the_deal(games: Arrays, rules: Rules, number: int) -> State:
    """Return the state of game ``number`` just before its present deal."""
    pegs = games.pegs_at_deal[:, number].tolist()
    scores, back_pegs = pegs[:2], tuple(pegs[2:])
    state = new_game(rules, int(games.dealer[number]), scores=scores)
    return attrs.evolve(state, back_pegs=back_pegs, deal_number=int(games.deal_number[number]))


def _cards_laid(packed: int) -> list[Card]:
    """Return the cards in an entry of ``Arrays.laid``, in the order laid."""
    cards: list[Card] = []
    while packed:
        packed, last = divmod(packed, 1 << LAID_BITS)
        cards.insert(0, DECK[last - 1])
    return cards


def _hand(bits: int) -> Hand:
    return hand_of([card for card in DECK if card.mask & bits])
