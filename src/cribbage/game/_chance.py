"""Deals and cuts as pure functions of a seed. What a seed gives must never change."""

import os
from hashlib import sha512
from math import perm

from cribbage._checks import as_int, expect
from cribbage.cards import DECK, NO_CARDS, Card, hand_of
from cribbage.errors import IllegalActionError, Reason
from cribbage.game._actions import Cut, Deal
from cribbage.game._events import CutForDeal
from cribbage.game._moves import still_in_pack
from cribbage.game._state import Phase, State
from cribbage.rules import STANDARD, Rules, dealt_sizes


def chance_action(state: State, seed: int | str) -> Deal | Cut:
    """Return the deal or the cut that is due.

    It depends only on the seed and the deal's number, and is the same on every Python and in
    every release. ``7`` and ``"7"`` are the same seed. You may deal the hands yourself and ask only
    for the cut: the starter is always a card that nobody was dealt.

    >>> chance_action(new_game(STANDARD, dealer=0), seed=7).hands[0]
    Hand('5D 7C 8D TD JH KH')

    Raises:
        IllegalActionError: A player is to act, or the game is over.
    """
    rules = expect(state, State, "state").rules
    sizes = dealt_sizes(rules, state.dealer)
    top = _shuffle("deal", state.deal_number, seed_text(seed), sum(sizes) + rules.dealt_to_crib + 1)
    if state.phase is Phase.DEAL:
        hands = []
        for size in sizes:
            hands.append(hand_of(top[:size]))
            del top[:size]
        return Deal(hands, hand_of(top[:-1]) if rules.dealt_to_crib else NO_CARDS)
    if state.phase is Phase.CUT:
        return Cut(still_in_pack(state, top)[0])
    if state.phase is Phase.OVER:
        raise IllegalActionError("the game is over", Reason.GAME_OVER)
    raise IllegalActionError(f"chance is not due: a player is to {state.phase}", Reason.WRONG_PHASE)


def cut_for_deal(rules: Rules = STANDARD, *, seed: int | str) -> tuple[CutForDeal, ...]:
    """Cut for the first deal until one rank is lowest. The last cut names the dealer.

    For a cut of real cards, use :class:`CutForDeal` itself.

    >>> cut_for_deal(STANDARD, seed=7)[-1].dealer
    0
    """
    players, text = expect(rules, Rules, "rules").players, seed_text(seed)
    cuts: list[CutForDeal] = []
    while not cuts or cuts[-1].dealer is None:
        cuts.append(CutForDeal(_shuffle("cut", len(cuts) + 1, text, players)))
    return tuple(cuts)


def seed_or_secret(seed: int | str | None) -> str:
    """Return ``seed`` as text, or for None a new seed that nobody could guess."""
    return os.urandom(16).hex() if seed is None else seed_text(seed)


def seed_text(seed: int | str) -> str:
    """Return a seed as text, so that 7 and "7" are the same seed."""
    if isinstance(seed, str) or type(seed) is int:
        return str(seed)
    try:
        return str(as_int(seed, "seed"))
    except TypeError:
        raise TypeError(f"seed must be int or str, not {type(seed).__name__}") from None


def as_seed(seed: int | str) -> int | str:
    """Return a seed as a plain int or str."""
    text = seed_text(seed)
    return text if isinstance(seed, str) else int(seed)


def _shuffle(purpose: str, number: int, seed: str, wanted: int) -> list[Card]:
    """Return the top ``wanted`` cards of a pack whose order the other three arguments fix."""
    # 512 bits dwarf the 226 that order a pack, so taking remainders leaves no usable bias.
    message = f"cribbage:{purpose}:{number}:{seed}".encode("utf-8", "surrogatepass")
    # Dropping the part that these cards don't use makes each division below quicker.
    draws = int.from_bytes(sha512(message).digest()) % perm(len(DECK), wanted)
    pack, top = list(DECK), []
    for left in range(len(DECK), len(DECK) - wanted, -1):
        draws, place = divmod(draws, left)
        top.append(pack.pop(place))
    return top
