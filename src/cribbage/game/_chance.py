"""Deals and cuts as pure functions of a seed. What a seed gives must never change."""

from collections.abc import Iterator
from hashlib import sha512
from itertools import islice

from cribbage._checks import expect
from cribbage.cards._card import DECK, Card
from cribbage.cards._hand import hand_of
from cribbage.errors import IllegalActionError, Reason
from cribbage.game._actions import Cut, Deal
from cribbage.game._events import CutForDeal
from cribbage.game._moves import in_pack
from cribbage.game._state import Phase, State
from cribbage.rules import STANDARD, Rules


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
    pack = _shuffle("deal", state.deal_number, seed_text(seed))
    if state.phase is Phase.DEAL:
        hands = [hand_of(list(islice(pack, rules.dealt))) for _ in range(rules.players)]
        return Deal(hands, hand_of(list(islice(pack, rules.dealt_to_crib))))
    if state.phase is Phase.CUT:
        return Cut(next(card for card in pack if in_pack(state, card)))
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
        cuts.append(CutForDeal(islice(_shuffle("cut", len(cuts) + 1, text), players)))
    return tuple(cuts)


def seed_text(seed: int | str) -> str:
    if isinstance(seed, bool) or not isinstance(seed, int | str):
        raise TypeError(f"seed must be int or str, not {type(seed).__name__}")
    return str(seed)


def _shuffle(purpose: str, number: int, seed: str) -> Iterator[Card]:
    # 512 bits dwarf the 226 that order a pack, so taking remainders leaves no usable bias.
    message = f"cribbage:{purpose}:{number}:{seed}".encode(errors="surrogatepass")
    draws = int.from_bytes(sha512(message).digest())
    pack = list(DECK)
    while pack:
        draws, place = divmod(draws, len(pack))
        yield pack.pop(place)
