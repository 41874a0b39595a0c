"""Score a play as it is printed in a book, with or without the hands, and check its claims."""

from collections.abc import Sequence
from typing import NamedTuple

from cribbage.cards import KnownCard, began_a_count, cards_that_fit, check_one_pack, read_known
from cribbage.errors import HandError, NotationError
from cribbage.known import Totals
from cribbage.notation._lines import Call, Laid
from cribbage.notation._miscount import Claimant, Miscount
from cribbage.notation._parser import MAX_LENGTH, plain, read_play
from cribbage.notation._turns import claims_a_go, readings
from cribbage.rules import STANDARD, Rules
from cribbage.scoring import KnownPeg, LaidCard, pegs_from_hands, pegs_in_order, verdicts_on_counts


class PrintedPlay(NamedTuple):
    pegs: list[KnownPeg]
    ranks_only: bool
    miscounts: list[Miscount]


def peg_printed(text: str, hand_texts: Sequence[str], rules: Rules | None) -> PrintedPlay:
    """The first hand leads. Without rules, the hands may be of any size."""
    if len(text) > MAX_LENGTH:
        raise NotationError(f"a play is limited to {MAX_LENGTH:,} characters")
    play = read_play(plain(text).rstrip().removesuffix(" ?"))
    if not play:
        raise HandError("no cards are given")
    if any(laid.call != Call() for laid in play):
        raise NotationError("calls of muggins belong in a record, which cribbage check reads")
    check_one_pack([laid.card for laid in play])
    hands = [tuple(read_known(hand)) for hand in hand_texts]
    pegs = _with_hands(play, hands, rules) if hands else _without_hands(play, rules)
    totals = [peg.total for peg in pegs]
    counts = verdicts_on_counts([x.card for x in play], totals, [x.total for x in play])
    findings, so_far = [], tuple[KnownCard, ...]()
    for laid, (seat, _, total, score), count in zip(play, pegs, counts, strict=True):
        so_far += (laid.card,)
        played = LaidCard(so_far, total, score)
        findings += Claimant(1, seat).card(laid, played, count, Totals([score.total]))
    cards = [*so_far, *(card for hand in hands for card in hand)]
    miscounts = [each.miscount for each in findings if each.miscount]
    return PrintedPlay(pegs, not all(card.card for card in cards), miscounts)


def _without_hands(play: Sequence[Laid], rules: Rules | None) -> list[KnownPeg]:
    if rules and len(play) > rules.players * rules.kept:
        raise HandError(f"a play has at most {rules.players * rules.kept} cards by these rules")
    rules = rules or STANDARD
    pegs = pegs_in_order([x.card for x in play], rules, go=bool(play[-1].gos) or claims_a_go(play))
    # Later on, a go might be written for a seat that has no cards left.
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
    pegs_from_hands(hands, [], rules)  # a fault in the hands comes first
    reading = next(readings(play, hands, 0, bool(rules and rules.single_count)))
    # A card that was laid by its rank is given back so, though the hand may have its suit.
    order = [(seat, laid.card) for seat, laid in zip(reading.layers, play, strict=True)]
    return pegs_from_hands(reading.hands, order, rules)
