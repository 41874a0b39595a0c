"""All that is random: deals and cuts from a seed, and the cards that a seat cannot see.

What a seed gives must never change.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from hashlib import sha512
from math import perm
from random import Random

from cribbage._checks import as_int, class_of, expect
from cribbage.cards import DECK, MAX_COUNT, NO_CARDS, Card, Hand, cards_that_fit, hand_of
from cribbage.errors import HandError, IllegalActionError, Reason
from cribbage.game._actions import Cut, Deal
from cribbage.game._events import CutForDeal, SaidGo, sides_out
from cribbage.game._moves import still_in_pack
from cribbage.game._state import Phase, State
from cribbage.game._views import PUBLIC_FIELDS, View
from cribbage.rules import STANDARD, Rules, dealt_sizes, has_calls, seats_after
from cribbage.scoring import peg_last_laid

# A real view succeeds at least once in about 50 tries, so only a forged one runs out.
_TRIES = 3_000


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
        raise TypeError(f"seed must be int or str, not {class_of(seed)}") from None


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


def sample_state(view: View, rng: Random) -> State:
    """Return a random state that gives this view.

    Every arrangement of the unseen cards that fits is equally likely. A player who could not
    play on 25 holds nothing under 7, and the player to act has a card that fits.

    >>> import random
    >>> view = Game.start(seed=7).view(0)
    >>> view_for(sample_state(view, random.Random(1)), 0) == view
    True
    """
    expect(view, View, "view")
    expect(rng, Random, "rng")
    known = _known_hands(view)
    unseen, due = unseen_cards(view), _due_to_lay(view)
    for _ in range(_TRIES):
        hands, pack = _fill_hands(view, known, unseen, rng)
        if due is None or hands[due].mask & view.play.fitting:
            discards, crib = _fill_crib(view, pack, rng)
            public = {name: getattr(view, name) for name in PUBLIC_FIELDS}
            return State(hands=hands, discards=discards, crib=crib, shows=len(view.shown), **public)
    raise HandError("the seat to act can hold no card that fits the count")


def unseen_cards(view: View) -> list[Card]:
    seen = {*view.hand, *view.discards, view.starter}
    seen.update(played.card for played in view.laid)
    seen.update(card for shown in view.shown for card in shown.cards)
    return [card for card in DECK if card not in seen]


def ruled_out(seat: int, gos: Iterable[SaidGo], totals: Sequence[int], count_over: bool) -> int:
    """Return a bit mask of the cards that a seat cannot hold, because it would have laid one.

    ``totals`` has the count after each card laid. ``count_over`` says that the last count ended.
    """
    said = {go.total for go in gos if go.seat == seat}
    # Whoever takes the go never says it, but cannot play either.
    for total, following in zip(totals, (*totals[1:], None), strict=False):
        ended_here = count_over if following is None else following < total
        if ended_here:
            said.add(total)
    return cards_that_fit(min(said, default=MAX_COUNT))


def _due_to_lay(view: View) -> int | None:
    """Return the seat that is known to hold a card that fits, if any is."""
    if view.phase is Phase.PLAY:
        return view.to_act[0]
    if not (view.outcome and view.play and view.laid):
        return None
    # A resignation or an award leaves nobody to act. Find whose turn it was, if it had passed.
    last = view.laid[-1]
    passed = bool(view.said_go and view.gos and view.gos[-1].total == last.total)
    is_out = view.rules.side_of(last.seat) in sides_out(view.rules, view.scores)
    may_have_won = is_out and peg_last_laid(view.play.cards, view.play.total)
    if not passed and (may_have_won or has_calls(view.rules, in_play=True)):
        return None
    seats = seats_after(view.rules, last.seat)
    return next((s for s in seats if view.hand_sizes[s] and s not in view.said_go), None)


def _known_hands(view: View) -> list[list[Card]]:
    """Return the cards that each seat is known to hold now."""
    known: list[list[Card]] = [[] for _ in view.hand_sizes]
    for seat, size in enumerate(view.hand_sizes):
        if size == view.rules.kept:  # the cards laid, if any, have been picked up for the show
            known[seat] = [played.card for played in view.laid if played.seat == seat]
    for shown in view.shown:
        if not shown.is_crib:
            known[shown.seat] = list(shown.cards)
    if view.seat is not None:
        known[view.seat] = list(view.hand)
    return known


def _fill_hands(
    view: View, known: list[list[Card]], pack: list[Card], rng: Random
) -> tuple[tuple[Hand, ...], list[Card]]:
    """Complete the ``known`` hands from ``pack``. Return them, and what is left of the pack."""
    hands = [NO_CARDS] * len(known)
    # The tightest limit goes first. The limits nest, so no arrangement is favoured.
    totals = [played.total for played in view.laid]
    limits = [
        (ruled_out(seat, view.gos, totals, not view.play), seat) for seat in range(len(known))
    ]
    for barred, seat in sorted(limits, reverse=True):
        wanted = view.hand_sizes[seat] - len(known[seat])
        allowed = [card for card in pack if not card.mask & barred]
        drawn = _draw(allowed, wanted, rng)
        hands[seat] = hand_of(known[seat] + drawn)
        pack = [card for card in pack if card not in drawn]
    return tuple(hands), pack


def _fill_crib(view: View, pack: list[Card], rng: Random) -> tuple[tuple[Hand, ...], Hand]:
    """Complete the crib from ``pack``. Return what each seat threw, and the crib."""
    if view.shown and view.shown[-1].is_crib:
        pack = [card for card in view.shown[-1].cards if card not in view.discards]
    others = _draw(pack, view.crib_size - len(view.discards), rng)
    crib = hand_of([*view.discards, *others])
    discards, dealt = [], dealt_sizes(view.rules, view.dealer)
    for seat, size in enumerate(view.hand_sizes):
        if seat == view.seat:
            discards.append(view.discards)
        elif not view.crib_size or size == dealt[seat] or dealt[seat] == view.rules.kept:
            discards.append(NO_CARDS)
        else:
            discards.append(hand_of(others[: view.rules.discarded]))
            del others[: view.rules.discarded]
    return tuple(discards), crib


def _draw(cards: list[Card], wanted: int, rng: Random) -> list[Card]:
    if not 0 <= wanted <= len(cards):
        raise HandError("the numbers of cards in this view do not add up")
    return rng.sample(cards, wanted)
