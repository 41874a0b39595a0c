"""Judge a claim for cards that are partly known, and name the mistake that would explain it.

A hand has points that are sure, and totals that it could have. A hint names every well-known
mistake that gives just the number claimed.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

import attrs

from cribbage._partial._cards import (
    UNKNOWN,
    AnyCard,
    AnyCards,
    all_have_suits,
    check_one_pack,
    counts_of,
    named_in,
    rank_alone,
    with_known_suits,
)
from cribbage._partial._suits import points_by_suit
from cribbage.cards import Card, Rank, Suit, hand_of, names, total_of
from cribbage.errors import HandError
from cribbage.rules import BEST_HAND, Rules
from cribbage.scoring import (
    Score,
    ScoreItem,
    ScoreKind,
    find_by_rank,
    find_flush,
    find_nobs,
    find_runs,
    itemise,
    peg_pairs,
    peg_run,
    rank_points,
    rank_sets,
    score_of,
)

# By the number of cards beside the starter. The tests find each by trying every hand.
NO_HAND_MAKES = {3: (16, 17, 18, 19), 4: (19, 25, 26, 27), 5: (35, 41, 42, 43, 44, 45)}
_MOST_TRIED = 3  # unknown cards. More of them could make nearly any total.

Verdict = Literal["right", "unsure", "wrong"]

_ACE_IS_LOW = "the ace is low, so no run goes through K-A, as Q-K-A would"
_TENS_DO_NOT_PAIR = "a ten does not pair with a jack or another court card, though each counts 10"


def verdict_on(claim: int, right: Container[int], possible: Container[int] = ()) -> Verdict:
    """Return the verdict on a claim, given the ``right`` totals and those that are only possible.

    A total is only ``possible`` if it needs something that is not written, such as a suit for nobs.
    """
    if claim in right:
        return "right"
    return "unsure" if claim in possible else "wrong"


@attrs.frozen
class PartHand:
    """A hand or crib to be counted, as far as it is known. ``str`` gives ``5 5 J K with 4``."""

    cards: AnyCards
    starter: AnyCard | None  # None before the cut
    is_crib: bool
    elsewhere: AnyCards = attrs.field(default=(), repr=False)  # the rest of the deal

    @classmethod
    def with_starter_last(cls, cards: Sequence[AnyCard], *, crib: bool, rules: Rules) -> Self:
        check_one_pack(cards)
        size = rules.crib_size if crib else rules.kept
        if len(cards) != size + 1:
            raise HandError(f"give {size} cards and the starter, not {len(cards)} in all")
        return cls(tuple(cards[:-1]), cards[-1], crib)

    @property
    def _with_the_starter(self) -> AnyCards:
        return (*self.cards, self.starter) if self.starter else self.cards

    @property
    def has_every_rank(self) -> bool:
        return UNKNOWN not in self._with_the_starter

    @property
    def has_every_suit(self) -> bool:
        return all_have_suits(self._with_the_starter)

    @cached_property
    def score(self) -> Score:
        """What it is sure to score. Each item has its cards as far as they are known."""
        real, starter = sorted(with_known_suits(self.cards)), self.starter
        cut = starter if isinstance(starter, Card) else None
        if cut and len(real) == len(self.cards):
            return itemise(hand_of(real), cut, self.is_crib)
        items = find_by_rank(sorted([card for card in self._with_the_starter if card.rank]))
        if len(real) == len(self.cards):
            items += find_flush(real, None, crib=self.is_crib)
        return score_of(items + find_nobs(real, cut))

    def odds(self, named: int = 0) -> dict[int, float]:
        """Return the chance of each total, if every rank is known. ``named`` adds cards seen."""
        cards, odds = self._with_the_starter, defaultdict[int, float](float)
        named |= named_in([*cards, *self.elsewhere])
        by_rank = rank_points([card.rank for card in cards])
        for flush, nobs, chance in points_by_suit(
            self.cards, self.starter, named, crib=self.is_crib
        ):
            odds[by_rank + flush + nobs] += chance
        return odds

    @cached_property
    def possible(self) -> list[int]:
        """Every total that it could have, lowest first.

        If only suits are missing, the list is exact. If whole cards are, it may have too many.
        """
        if self.has_every_suit:
            return [self.score.total]
        cards, totals = self._with_the_starter, _every_total(len(self.cards))
        if cards.count(UNKNOWN) > _MOST_TRIED:
            return sorted([total for total in totals if total >= self.score.total])
        ranks = [card.rank for card in cards if card.rank]
        seen = Counter([card.rank for card in (*cards, *self.elsewhere)])
        by_rank = {
            rank_points([*ranks, *drawn])
            for drawn in rank_sets(cards.count(UNKNOWN))
            if all(seen[rank] + drawn.count(rank) <= len(Suit) for rank in drawn)
        }
        by_suit = {flush + nobs for flush, nobs in self._flushes_and_nobs()}
        return sorted({points + more for points in by_rank for more in by_suit} & totals)

    def _flushes_and_nobs(self) -> Iterator[tuple[int, int]]:
        """Yield the points for a flush and for nobs, in each way that they could go together."""
        # For these, an unknown card is either a jack or of some spare rank that is not in the hand.
        cards = self._with_the_starter
        ranks = {Rank.JACK, *(card.rank for card in cards)}
        spare: list[AnyCard] = [rank_alone(rank) for rank in Rank if rank not in ranks]
        named = named_in([*cards, *(card for card in self.elsewhere if card.rank in ranks)])
        starter = spare.pop() if self.starter is UNKNOWN else self.starter
        known = [card for card in self.cards if card.rank]
        for unknown in (spare, [rank_alone(Rank.JACK), *spare]):
            hand = (known + unknown)[: len(self.cards)]
            for flush, nobs, _ in points_by_suit(hand, starter, named, crib=self.is_crib):
                yield flush, nobs

    def verdict(self, claim: int) -> Verdict:
        """Judge a claim. It is "unsure" if it needs a flush or nobs that is not written.

        If a card's rank is not known, any total that the hand could make is taken as right.
        """
        if not self.has_every_rank:
            return verdict_on(claim, self.possible)
        if claim == self.score.total:
            return "right"  # without the cost of finding every possible total
        return verdict_on(claim, [self.score.total], self.possible)

    def hint(self, claim: int) -> str | None:
        """Name the well-known mistake that would give a wrong claim, if there is one."""
        if claim not in _every_total(len(self.cards)):
            slang = ", which is why players call a hand of nothing nineteen" if claim == 19 else ""
            return f"no hand makes {claim}{slang}"
        if not self.has_every_rank or self.verdict(claim) != "wrong":
            return None
        slips = slips_in_the_show(self.cards, self.starter, self.score)
        return hint_from(slips, claim - self.score.total)

    def what_is_open(self) -> str:
        """Say what the suits that are not written could add to the score, and to what totals."""
        sure = {item.kind: item.points for item in self.score.items}
        flushes, nobs = zip(*self._flushes_and_nobs(), strict=True)
        still_open = []
        if max(flushes) > sure.get(ScoreKind.FLUSH, 0):
            still_open.append("a longer flush" if ScoreKind.FLUSH in sure else "a flush")
        if max(nobs) > sure.get(ScoreKind.NOBS, 0):
            still_open.append("nobs")
        if not still_open:
            return "The missing suits cannot change the total."
        *lower, highest = map(str, self.possible)
        totals = f"could be {', '.join(lower)} or {highest}" if lower else f"must be {highest}"
        return f"The missing suits leave {' and '.join(still_open)} open: the total {totals}."

    def as_dict(self) -> dict[str, Any]:
        return {
            "hand": list(map(str, self.cards)),
            "starter": str(self.starter) if self.starter else None,
            "crib": self.is_crib,
            "ranks_only": not self.has_every_suit,
            "total": self.score.total,
            "items": items_as_dicts(self.score),
        }

    def __str__(self) -> str:
        return names(self.cards) + (f" with {self.starter}" if self.starter else "")


def verdicts_on_counts(cards: Sequence[AnyCard], said: Sequence[int | None]) -> Iterator[Verdict]:
    """Yield a verdict for each card of a play, on the count that the player said for it.

    ``said`` has None where none is written. After a slip the players add to the wrong number, so
    only the slip itself is judged wrong.
    """
    slip = 0
    for count, claim in zip(counts_of(cards), said, strict=True):
        total = total_of(count)
        if len(count) == 1:
            slip = 0
        yield "right" if claim is None else verdict_on(claim, [total, total + slip])
        if claim is not None:
            slip = claim - total


def _every_total(size: int) -> set[int]:
    """Return the totals that some hand of ``size`` cards makes with a starter."""
    return set(range(BEST_HAND[size] + 1)).difference(NO_HAND_MAKES[size])


def items_as_dicts(score: Score) -> list[dict[str, Any]]:
    return [
        {"kind": item.kind.value, "cards": list(map(str, item.cards)), "points": item.points}
        for item in score.items
    ]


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
