"""Score a play as it is printed in a book, with or without the hands, and check its claims."""

from collections.abc import Sequence
from typing import NamedTuple

from cribbage.cards import (
    KnownCard,
    all_have_suits,
    began_a_count,
    cards_that_fit,
    check_one_pack,
    read_known,
)
from cribbage.errors import HandError, NotationError
from cribbage.known import Totals
from cribbage.notation._lines import Laid, WrittenClaim
from cribbage.notation._miscount import Claimant, Miscount
from cribbage.notation._parser import MAX_LENGTH, plain, read_play
from cribbage.notation._turns import claims_a_go, readings
from cribbage.rules import STANDARD, Rules
from cribbage.scoring import KnownPeg, LaidCard, pegs_from_hands, pegs_in_order, verdicts_on_counts


class PrintedPlay(NamedTuple):
    pegs: list[KnownPeg]  # one for each card
    ranks_only: bool  # whether any card was written without its suit
    miscounts: list[Miscount]


def peg_printed(text: str, hand_texts: Sequence[str], rules: Rules | None) -> PrintedPlay:
    """Return what each card of the play in ``text`` pegs, and any wrong claims in it.

    ``hand_texts`` has each seat's hand, the leader's first, or is empty. Without ``rules``, the
    hands may be of any size.
    """
    if len(text) > MAX_LENGTH:
        raise NotationError(f"a play is limited to {MAX_LENGTH:,} characters")
    play = read_play(plain(text).rstrip().removesuffix(" ?"))
    if not play:
        raise HandError("no cards are given")
    if any(laid.claim != WrittenClaim() for laid in play):
        raise NotationError("calls of muggins belong in a record, which cribbage check reads")
    check_one_pack([laid.card for laid in play])
    hands = [tuple(read_known(hand)) for hand in hand_texts]
    pegs = _with_hands(play, hands, rules) if hands else _without_hands(play, rules)
    cards = [laid.card for laid in play] + [card for hand in hands for card in hand]
    return PrintedPlay(pegs, not all_have_suits(cards), _miscounts(play, pegs))


def _miscounts(play: Sequence[Laid], pegs: Sequence[KnownPeg]) -> list[Miscount]:
    """Return the counts and points written in ``play`` that differ from the true ``pegs``."""
    cards, written = tuple([laid.card for laid in play]), [laid.total for laid in play]
    verdicts = verdicts_on_counts(cards, [peg.total for peg in pegs], written)
    findings = []
    for place, (laid, peg, verdict) in enumerate(zip(play, pegs, verdicts, strict=True)):
        played = LaidCard(cards[: place + 1], peg.total, peg.score)
        findings += Claimant(1, peg.seat).card(laid, played, verdict, Totals([peg.score.total]))
    return [each.miscount for each in findings if each.miscount]


def _without_hands(play: Sequence[Laid], rules: Rules | None) -> list[KnownPeg]:
    """Return what each card pegs when no hands are given. Raise for a go that cannot be true."""
    if rules and len(play) > rules.players * rules.kept:
        raise HandError(f"a play has at most {rules.players * rules.kept} cards by these rules")
    rules = rules or STANDARD
    ends_in_a_go = bool(play[-1].gos) or claims_a_go(play)
    pegs = pegs_in_order([laid.card for laid in play], rules, go=ends_in_a_go)
    # Only the first cards are checked. Later, a go might be written for a seat with no cards left.
    for laid, peg in zip(play, pegs[: rules.kept], strict=False):
        if laid.gos and cards_that_fit(peg.total) == cards_that_fit(0):
            raise HandError(f"nobody can say go on {peg.total}, where every card fits")
    for laid, following in zip(play, pegs[1:], strict=False):
        if laid.gos >= rules.players and not began_a_count(following.card, following.total):
            raise HandError(f"everyone said go after {laid.card}, but {following.card} would fit")
    return pegs


def _with_hands(
    play: Sequence[Laid], hands: list[tuple[KnownCard, ...]], rules: Rules | None
) -> list[KnownPeg]:
    """Return who laid each card and what it pegs, by the likeliest reading of the play."""
    pegs_from_hands(hands, [], rules)  # a fault in the hands comes first
    reading = next(readings(play, hands, 0, bool(rules and rules.single_count)))
    # A card that the play gives by its rank alone stays so, even if the hand gives its suit.
    order = [(seat, laid.card) for seat, laid in zip(reading.layers, play, strict=True)]
    return pegs_from_hands(reading.hands, order, rules)
