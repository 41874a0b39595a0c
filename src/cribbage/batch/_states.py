"""Move games between the reducer's states and the arrays."""

from collections.abc import Sequence
from itertools import takewhile
from random import Random

import attrs
import numpy as np

from cribbage.batch._arrays import LAID_BITS, Arrays
from cribbage.batch._lookups import LONGEST_RUN
from cribbage.batch._shuffling import first_keys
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


def at_a_choice(state: State, seed: str) -> State:
    """Carry out any deal, cut or show that is due."""
    while state.phase in (Phase.DEAL, Phase.CUT, Phase.SHOW):
        state = apply(state, Show(state.to_act[0]) if state.to_act else chance_action(state, seed))
    return state


def arrays_of(states: Sequence[State], key: int) -> Arrays:
    games, rng = Arrays.empty(first_keys(len(states), key)), Random(key)
    entries = [_entries(state, rng) for state in states]
    for name in entries[0]:
        getattr(games, name)[:] = np.array([each[name] for each in entries]).T
    return games


def _entries(state: State, rng: Random) -> dict[str, object]:
    laid, on_table = 0, [0, 0]
    for played in state.laid:
        laid = laid << LAID_BITS | played.card.index + 1
        on_table[played.seat] |= played.card.bit
    dealt = [
        hand.mask | thrown.mask | bits
        for hand, thrown, bits in zip(state.hands, state.discards, on_table, strict=True)
    ]
    thrown = state.discards[0].mask | state.discards[1].mask
    starter = state.starter or rng.choice(still_in_pack(state, list(DECK)))
    ranks = [card.rank for card in reversed(state.play.cards)]
    return {
        "deal": state.deal_number,
        "dealer": state.dealer,
        "seat": state.to_act[0] if state.to_act else 0,
        "winner": state.outcome.winner if state.outcome else -1,
        "scores": state.scores,
        "back_pegs": state.back_pegs,
        "dealt": dealt[0] | dealt[1],
        "seat_1s": dealt[1],
        "from_pack": state.crib.mask ^ thrown,
        "starter": starter.index,
        "held": (dealt[0] | dealt[1]) ^ thrown ^ on_table[0] ^ on_table[1],
        "thrown": thrown,
        # A game that was resigned before the cut must not show the starter chosen above.
        "throws": min(thrown.bit_count(), 2 * state.rules.discarded - (state.starter is None)),
        "laid": laid,
        "in_count": len(ranks),
        "total": state.play.total,
        "alike": len(list(takewhile(lambda rank: rank is ranks[0], ranks))),
        "tails": [sum({1 << rank - 1 for rank in ranks[: n + 1]}) for n in range(LONGEST_RUN)],
    }


def state_of(games: Arrays, rules: Rules, number: int, origin: State | None) -> State:
    """Play one game's deal again through the reducer, from its start or from where it was given."""
    dealer, deal = int(games.dealer[number]), int(games.deal[number])
    dealt, seat_1s, thrown = (
        int(each[number]) for each in (games.dealt, games.seat_1s, games.thrown)
    )
    hands = [dealt ^ seat_1s, seat_1s]
    if origin is not None and origin.deal_number == deal:
        state = origin
    else:
        pegs = games.pegs_at_deal[:, number].tolist()
        state = attrs.evolve(
            new_game(rules, dealer, scores=pegs[:2]), back_pegs=tuple(pegs[2:]), deal_number=deal
        )
        state = apply(state, Deal(list(map(_hand, hands)), _hand(int(games.from_pack[number]))))
    for seat in state.to_act if state.phase is Phase.DISCARD else ():
        if (hands[seat] & thrown).bit_count() == rules.discarded:
            state = apply(state, Discard(seat, _hand(hands[seat] & thrown)))
    if state.phase is Phase.CUT:
        state = apply(state, Cut(DECK[games.starter[number]]))
    packed, laid = int(games.laid[number]), list[Card]()
    while packed:
        packed, card = divmod(packed, 1 << LAID_BITS)
        laid.insert(0, DECK[card - 1])
    for each in laid[len(state.laid) :]:
        state = apply(state, PlayCard(int(bool(each.bit & seat_1s)), each))
    while state.phase is Phase.SHOW:  # the game ended in it
        state = apply(state, Show(state.to_act[0]))
    return state


def _hand(bits: int) -> Hand:
    return hand_of([card for card in DECK if card.bit & bits])
