"""Score a play as it is printed in a book, with or without the hands, and check its claims."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from cribbage._partial import (
    AnyCards,
    all_have_suits,
    check_one_pack,
    counts_of,
    items_as_dicts,
    read_known,
    rest_of_the_pack,
    verdicts_on_counts,
)
from cribbage.cards import cards_that_fit, total_of
from cribbage.errors import HandError, NotationError
from cribbage.notation._lines import Laid, WrittenClaim
from cribbage.notation._miscount import Claimant, Miscount, miscounts_in
from cribbage.notation._parser import MAX_LENGTH, plain, read_play
from cribbage.notation._pegs import Totals
from cribbage.notation._turns import claims_a_go, readings
from cribbage.rules import STANDARD, Rules
from cribbage.scoring import Score, Turn, check_hand_sizes, next_turn, peg_with_go, spoken_score


class PrintedPlay(NamedTuple):
    hands: Sequence[AnyCards]  # empty if they are not given
    layers: Sequence[int | None]  # for each card: who laid it, if the hands are given
    counts: Sequence[AnyCards]  # its count so far, which ends with it
    scores: Sequence[Score]  # and what it pegs, with any go
    miscounts: Sequence[Miscount]

    def as_dict(self) -> dict[str, Any]:
        cards, totals = [], [0] * len(self.hands)
        for seat, count, score in zip(self.layers, self.counts, self.scores, strict=True):
            card = {"seat": seat, "card": str(count[-1]), "count": total_of(count)}
            cards.append(card | {"points": score.total, "items": items_as_dicts(score)})
            if seat is not None:
                totals[seat] += score.total
        ranks_only = not all_have_suits(chain(*self.counts, *self.hands))
        data = {"cards": cards, "totals": totals or None, "ranks_only": ranks_only}
        miscounts = [each.as_dict() for each in self.miscounts]
        return data | {"miscounts": miscounts} if miscounts else data

    def remarks(self) -> Iterator[str]:
        """Yield, for each card, whether it begins a new count, and what is said of its points."""
        for place, (count, score) in enumerate(zip(self.counts, self.scores, strict=True)):
            words = ["(new count)"] if place and len(count) == 1 else []
            yield " ".join([*words, spoken_score(score.items, in_play=True)] if score else words)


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
    cards = tuple([laid.card for laid in play])
    check_one_pack(cards)
    counts, hands = counts_of(cards), [tuple(read_known(hand)) for hand in hand_texts]
    layers, turns = _with_hands(play, hands, rules) if hands else _without_hands(play, rules)
    scores = list(map(peg_with_go, counts, turns))
    verdicts, findings = verdicts_on_counts(cards, [laid.total for laid in play]), []
    for place, (seat, score, verdict) in enumerate(zip(layers, scores, verdicts, strict=True)):
        so_far, true = cards[: place + 1], Totals([score.total])
        findings += Claimant(1, seat).card(play[place], so_far, score, verdict, true)
    return PrintedPlay(hands, layers, counts, scores, miscounts_in(findings, "wrong"))


def _without_hands(play: Sequence[Laid], rules: Rules | None) -> tuple[list[None], list[Turn]]:
    """Return what follows each card when no hands are given. Raise for a go that cannot be true."""
    if rules and len(play) > rules.players * rules.kept:
        raise HandError(f"a play has at most {rules.players * rules.kept} cards by these rules")
    rules, cards = rules or STANDARD, [laid.card for laid in play]
    # One card stands for all that the seats hold after the last. A play of one count stops at its
    # go, so there as where a go is written, that is the highest card. Or else it is the lowest.
    unlaid = [] if len(play) == rules.players * rules.kept else rest_of_the_pack(cards)
    may_be_a_go = play[-1].gos or claims_a_go(play) or rules.single_count
    to_come = [*cards[1:], *(unlaid[-1:] if may_be_a_go else unlaid[:1])]
    turns = []
    for place, (laid, count) in enumerate(zip(play, counts_of(cards), strict=True)):
        total, following = total_of(count), cards[place + 1 : place + 2]
        turn = next_turn(to_come[place : place + 1], count, total, 0, rules.single_count)
        if following and turn.seat is None:
            raise HandError(f"the play is over before {following[0]}")
        # Only the first cards are checked. Later, a go might be written for a seat with none left.
        if laid.gos and place < rules.kept and cards_that_fit(total) == cards_that_fit(0):
            raise HandError(f"nobody can say go on {total}, where every card fits")
        if following and laid.gos >= rules.players and turn.go is None:
            raise HandError(f"everyone said go after {laid.card}, but {following[0]} would fit")
        turns.append(turn)
    return [None] * len(play), turns


def _with_hands(
    play: Sequence[Laid], hands: list[AnyCards], rules: Rules | None
) -> tuple[Sequence[int], Sequence[Turn]]:
    """Return who laid each card and what follows it, by the likeliest reading of the play."""
    check_one_pack([*chain(*hands)])
    check_hand_sizes(list(map(len, hands)), rules)
    reading = next(readings(play, hands, 0, bool(rules and rules.single_count)))
    return reading.layers, reading.turns
