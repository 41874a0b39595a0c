"""Deals and cuts as pure functions of a seed. What a seed gives must never change."""

from hashlib import sha512

from cribbage._checks import expect
from cribbage._frozen import unfrozen
from cribbage.cards._card import DECK, Card
from cribbage.cards._hand import NO_CARDS, hand_of
from cribbage.errors import IllegalActionError, Reason
from cribbage.game._actions import Cut, Deal
from cribbage.game._events import CutForDeal
from cribbage.game._moves import still_in_pack
from cribbage.game._state import Phase, State
from cribbage.rules import STANDARD, Rules

_UnfrozenDeal = unfrozen(Deal)


def chance_action(state: State, seed: int | str) -> Deal | Cut:
    """Return the deal or the cut that is due.

    It depends only on the seed and the deal's number, and is the same on every Python and in
    every release. ``7`` and ``"7"`` are one seed. If the hands came from elsewhere, the
    starter is the first card of the shuffle that nobody was dealt.

    >>> chance_action(new_game(STANDARD, dealer=0), seed=7).hands[0]
    Hand('5D 7C 8D TD JH KH')

    Raises:
        IllegalActionError: A player is to act, or the game is over.
    """
    rules = expect(state, State, "state").rules
    each, dealt = rules.dealt, rules.players * rules.dealt
    top = _shuffle("deal", state.deal_number, seed_text(seed), dealt + rules.dealt_to_crib + 1)
    if state.phase is Phase.DEAL:
        deal = _UnfrozenDeal()
        deal.hands = tuple([hand_of(top[at : at + each]) for at in range(0, dealt, each)])
        deal.crib = hand_of(top[dealt:-1]) if rules.dealt_to_crib else NO_CARDS
        deal.__class__ = Deal
        return deal  # type: ignore[no-any-return]
    if state.phase is Phase.CUT:
        return Cut(still_in_pack(state, top)[0])
    if state.phase is Phase.OVER:
        raise IllegalActionError("the game is over", Reason.GAME_OVER)
    raise IllegalActionError(f"chance is not due: a player is to {state.phase}", Reason.WRONG_PHASE)


def cut_for_deal(rules: Rules = STANDARD, *, seed: int | str) -> tuple[CutForDeal, ...]:
    """Cut for the first deal until one rank is lowest. The last cut names the dealer.

    For cards cut at a real table, use :class:`CutForDeal` itself.

    >>> cut_for_deal(STANDARD, seed=7)[-1].dealer
    0
    """
    players, text = expect(rules, Rules, "rules").players, seed_text(seed)
    cuts: list[CutForDeal] = []
    while not cuts or cuts[-1].dealer is None:
        cuts.append(CutForDeal(_shuffle("cut", len(cuts) + 1, text, players)))
    return tuple(cuts)


def seed_text(seed: int | str) -> str:
    if isinstance(seed, bool) or not isinstance(seed, (int, str)):
        raise TypeError(f"seed must be int or str, not {type(seed).__name__}")
    return str(seed)


def _shuffle(purpose: str, number: int, seed: str, wanted: int) -> list[Card]:
    """Return the top cards of a shuffled pack."""
    # 512 bits dwarf the 226 that order a pack, so taking remainders leaves no usable bias.
    message = f"cribbage:{purpose}:{number}:{seed}".encode("utf-8", "surrogatepass")
    draws = int.from_bytes(sha512(message).digest())
    pack, top = list(DECK), []
    for left in range(len(DECK), len(DECK) - wanted, -1):
        draws, place = divmod(draws, left)
        top.append(pack.pop(place))
    return top
