"""Decide whether a claim is right, unsure or wrong, for hands, sheets, plays and records alike."""

from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from typing import Any, Literal, Self

import attrs

from cribbage.cards import UNKNOWN, KnownCard, all_have_suits, began_a_count, check_one_pack, names
from cribbage.errors import HandError
from cribbage.rules import Rules
from cribbage.scoring._hints import hint_from, slips_in_the_show
from cribbage.scoring._kinds import ScoreKind
from cribbage.scoring._known import KnownScore, score_known
from cribbage.scoring._possible import every_total, points_by_suit, possible_totals

Verdict = Literal["right", "unsure", "wrong"]


def verdict_on(claim: int, right: Container[int], possible: Container[int] = ()) -> Verdict:
    """Return the verdict on a claim, given the ``right`` totals and those that are only possible.

    A total is only ``possible`` if it needs something that is not written, such as a suit for nobs.
    """
    if claim in right:
        return "right"
    return "unsure" if claim in possible else "wrong"


@attrs.frozen
class KnownHand:
    """A hand or crib to be counted, as far as it is known. ``str`` gives ``5 5 J K with 4``."""

    cards: tuple[KnownCard, ...]
    starter: KnownCard | None  # None before the cut
    is_crib: bool
    elsewhere: tuple[KnownCard, ...] = attrs.field(default=(), repr=False)  # the rest of the deal

    @classmethod
    def with_starter_last(cls, cards: Sequence[KnownCard], *, crib: bool, rules: Rules) -> Self:
        check_one_pack(cards)
        size = rules.crib_size if crib else rules.kept
        if len(cards) != size + 1:
            raise HandError(f"give {size} cards and the starter, not {len(cards)} in all")
        return cls(tuple(cards[:-1]), cards[-1], crib)

    @property
    def has_every_rank(self) -> bool:
        return UNKNOWN not in (*self.cards, self.starter)

    @property
    def has_every_suit(self) -> bool:
        return all_have_suits(each for each in (*self.cards, self.starter) if each)

    @cached_property
    def score(self) -> KnownScore:
        """What it is sure to score, whatever its unknown cards and suits are."""
        return score_known(self.cards, self.starter, crib=self.is_crib)

    @cached_property
    def possible(self) -> list[int]:
        """Every total that it could have, lowest first."""
        if self.has_every_suit:
            return [self.score.total]
        return sorted(
            possible_totals(self.cards, self.starter, crib=self.is_crib, elsewhere=self.elsewhere)
        )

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
        if claim not in every_total(len(self.cards)):
            slang = ", which is why players call a hand of nothing nineteen" if claim == 19 else ""
            return f"no hand makes {claim}{slang}"
        if not self.has_every_rank or self.verdict(claim) != "wrong":
            return None
        slips = slips_in_the_show(self.cards, self.starter, self.score)
        return hint_from(slips, claim - self.score.total)

    def what_is_open(self) -> str:
        """Say what the suits that are not written could add to the score, and to what totals."""
        sure = {item.kind: item.points for item in self.score.items}
        ways = points_by_suit(self.cards, self.starter, self.is_crib, self.elsewhere)
        flushes, nobs = zip(*ways, strict=True)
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
            "items": self.score.as_list(),
        }

    def __str__(self) -> str:
        return names(self.cards) + (f" with {self.starter}" if self.starter else "")


def verdicts_on_counts(
    cards: Sequence[KnownCard], totals: Sequence[int], said: Sequence[int | None]
) -> Iterator[Verdict]:
    """Yield a verdict for each card of a play, on the count that the player said for it.

    ``totals`` has the true counts, and ``said`` has None where none is written. After a slip the
    players add to the wrong number, so only the slip itself is judged wrong.
    """
    slip = 0
    for card, total, claim in zip(cards, totals, said, strict=True):
        if began_a_count(card, total):
            slip = 0
        yield "right" if claim is None else verdict_on(claim, [total, total + slip])
        if claim is not None:
            slip = claim - total
