"""The well-known mistakes in counting, and how many points each would add or lose.

A hint names every mistake that gives just the number claimed.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from cribbage._partial._cards import AnyCard, AnyCards, counts_of, rank_alone
from cribbage.cards import Rank
from cribbage.scoring import Score, ScoreItem, ScoreKind, find_runs, peg_pairs, peg_run

_ACE_IS_LOW = "the ace is low, so no run goes through K-A, as Q-K-A would"
_TENS_DO_NOT_PAIR = "a ten does not pair with a jack or another court card, though each counts 10"


class Slip(NamedTuple):
    """A mistake that could be made with some cards."""

    points: int  # what it adds to the true score; negative if it misses points
    why: str


def hint_from(slips: Iterable[Slip], too_many: int) -> str | None:
    """Return the slips that would add just ``too_many`` points, in words, or None if none would."""
    reasons = dict.fromkeys(slip.why for slip in slips if slip.points == too_many)
    return "; or ".join(reasons) if reasons and too_many else None


def slips_in_the_show(
    hand: Sequence[AnyCard], starter: AnyCard | None, score: Score
) -> Iterator[Slip]:
    """Yield the mistakes that a hand or crib invites, given its true score."""
    cards = [card for card in (*hand, starter) if card]
    ranks = [card.rank for card in cards]
    kinds = Counter([item.kind for item in score.items])
    if starter and starter.rank == Rank.JACK:
        yield Slip(1, "the starter is never nobs, which is a jack in the hand or the crib")
    if not kinds[ScoreKind.FLUSH]:
        yield from _false_flushes(hand, starter)
    yield from _with_a_high_ace(cards, lambda turned: find_runs(sorted(turned)))
    for paired in (ranks.count(Rank.JACK), sum([rank > Rank.TEN for rank in ranks])):
        yield Slip(2 * ranks.count(Rank.TEN) * paired, _TENS_DO_NOT_PAIR)
    if fifteens := kinds[ScoreKind.FIFTEEN]:
        there_are = f"there are {fifteens}" if fifteens > 1 else "there is one"
        yield Slip(-2, f"a fifteen may have been missed: {there_are}")
    runs = [item.points for item in score.items if item.kind is ScoreKind.RUN]
    for missed in range(1, len(runs)):
        yield Slip(-sum(runs[:missed]), f"a second run may have been missed: there are {len(runs)}")


def _false_flushes(hand: Sequence[AnyCard], starter: AnyCard | None) -> Iterator[Slip]:
    suits = Counter([card.suit for card in hand if card.suit is not None])
    if len(hand) in suits.values():  # in a hand, that would have scored
        yield Slip(len(hand), "a flush in the crib needs the starter to be of its suit too")
    if starter and starter.suit is not None and suits[starter.suit] == len(hand) - 1:
        yield Slip(len(hand), "the starter cannot make up a flush: it only adds to a whole one")


def _with_a_high_ace(
    cards: Sequence[AnyCard], runs_in: Callable[[AnyCards], list[ScoreItem]]
) -> Iterator[Slip]:
    """Yield the slips of letting a run go round from the king to the ace."""
    # Score the runs with each rank as the lowest. The first, with the ace lowest, is the true one.
    true, *others = (
        _points(runs_in(tuple([rank_alone((c.rank - lowest) % len(Rank) + 1) for c in cards])))
        for lowest in Rank
    )
    return (Slip(points - true, _ACE_IS_LOW) for points in others if points > true)


def slips_in_the_play(laid: AnyCards, score: Score) -> Iterator[Slip]:
    """Yield the mistakes that the last of the cards ``laid`` invites, given its true score."""
    count, kinds = counts_of(laid)[-1], [item.kind for item in score.items]
    yield from _runs_with_repeats(count)
    for name, pegs in (("run", peg_run), ("pair", peg_pairs)):
        more = _points(pegs(laid)) - _points(pegs(count))
        yield Slip(more, f"a go or 31 ends the count, and no {name} carries on into the next")
    yield from _with_a_high_ace(count, peg_run)
    last_two = [card.rank for card in count[-2:]]
    if min(last_two) == Rank.TEN and max(last_two) > Rank.TEN:
        yield Slip(2, _TENS_DO_NOT_PAIR)
    if ScoreKind.FIFTEEN in kinds:
        yield Slip(-2, "the fifteen may have been missed")
    if ScoreKind.THIRTY_ONE in kinds:
        yield Slip(1, "31 pegs two in all, with no more for the go or last card")


def _runs_with_repeats(count: AnyCards) -> Iterator[Slip]:
    """Yield the slips of taking the last cards of a count for a run although a rank comes twice.

    For 3 4 4 5, a player may claim three for its ranks or four for its cards.
    """
    true = _points(peg_run(count))
    for tail in [count[start:] for start in range(len(count))]:
        ranks = tuple({card.rank: card for card in tail}.values())
        if len(ranks) < len(tail) and _points(peg_run(ranks)) == len(ranks):
            for points in (len(ranks), len(tail)):
                yield Slip(points - true, "in the play, a pair or any repeated rank breaks a run")


def _points(items: Iterable[ScoreItem]) -> int:
    return sum([item.points for item in items])
