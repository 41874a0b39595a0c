"""Rank every discard."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Any, Literal, NamedTuple, final

import attrs

from cribbage._checks import as_flag, expect, quoted
from cribbage.analysis._crib import CribOdds, good_habits, random_habits
from cribbage.cards import (
    Card,
    CardsLike,
    Hand,
    KnownCard,
    all_known,
    as_hand,
    check_one_pack,
    hand_of,
    with_known_suits,
    without_each,
)
from cribbage.errors import HandError, RulesError
from cribbage.rules import STANDARD, Rules
from cribbage.scoring import points_with_each

Opponent = Literal["modelled", "random"]


class Throw(NamedTuple):
    """A :class:`DiscardOption`, with each card as far as it is known."""

    keep: tuple[KnownCard, ...]
    discard: tuple[KnownCard, ...]
    hand_mean: float
    crib_mean: float
    net: float
    starters: tuple[KnownCard, ...]
    points: tuple[int, ...]  # the hand's, with each of those starters

    @property
    def distribution(self) -> dict[int, int]:
        return dict(sorted(Counter(self.points).items()))

    def as_dict(self) -> dict[str, Any]:
        return {
            "discard": list(map(str, self.discard)),
            "keep": list(map(str, self.keep)),
            "hand_mean": self.hand_mean,
            "hand_min": min(self.points),
            "hand_max": max(self.points),
            "crib_mean": self.crib_mean,
            "net": self.net,
            "distribution": {str(points): count for points, count in self.distribution.items()},
            "by_starter": dict(zip(map(str, self.starters), self.points, strict=True)),
        }


@final
@attrs.frozen
class DiscardOption:
    """One way to discard, and what it is worth. These come from :func:`rank_discards`."""

    keep: Hand
    """The cards kept."""
    discard: Hand
    """The cards thrown."""
    hand_mean: float
    """The mean of the hand over every unseen starter. Heels are not part of it."""
    crib_mean: float
    """The mean of the whole crib."""
    net: float
    """The hand's mean, plus the crib's for the dealer, or less it for anyone else."""
    opponent: Literal["modelled", "random"]
    """The opponent behind the crib's mean: ``"random"`` where the rules have no model."""
    _throw: Throw = attrs.field(repr=False)

    @property
    def hand_min(self) -> int:
        """The least that the hand can score."""
        return min(self._throw.points)

    @property
    def hand_max(self) -> int:
        """The most that the hand can score."""
        return max(self._throw.points)

    @property
    def distribution(self) -> dict[int, int]:
        """How many starters give each score, lowest score first."""
        return self._throw.distribution

    @property
    def by_starter(self) -> dict[Card, int]:
        """The hand's score with each unseen starter."""
        return dict(zip(with_known_suits(self._throw.starters), self._throw.points, strict=True))

    def as_dict(self) -> dict[str, Any]:
        """Return plain JSON values, as ``cribbage discard --json`` prints them.

        >>> from cribbage.analysis import rank_discards
        >>> rank_discards("2C 5D 8H 9S JC KD", dealer=True)[0].as_dict()["discard"]
        ['8H', '9S']
        """
        return self._throw.as_dict()


def rank_discards(
    cards: CardsLike,
    *,
    dealer: bool,
    rules: Rules = STANDARD,
    opponent: Literal["modelled", "random"] = "modelled",
) -> tuple[DiscardOption, ...]:
    """Return every discard, best first: the highest net, or in lowball the lowest.

    >>> from cribbage.analysis import rank_discards
    >>> best = rank_discards("2C 5D 8H 9S JC KD", dealer=False)[0]
    >>> best.discard, round(best.hand_mean, 2)
    (Hand('9S KD'), 6.24)

    Args:
        cards: The cards dealt.
        dealer: Whether the crib is yours, or your partner's.
        rules: The variant.
        opponent: ``"random"`` is exact for an opponent who throws any cards. ``"modelled"``
            weights each throw by how often good play makes it. Only two-player games that
            are dealt and won like the standard one have a model; others use ``"random"``.

    Raises:
        HandError: A card is given twice, or there are not as many as the rules deal.
        RulesError: There is no such opponent.
    """
    throws, opponent = rank_throws(all_known(as_hand(cards)), dealer, rules, opponent)
    return tuple(
        DiscardOption(
            hand_of(with_known_suits(throw.keep)),
            hand_of(with_known_suits(throw.discard)),
            throw.hand_mean,
            throw.crib_mean,
            throw.net,
            opponent,
            throw,
        )
        for throw in throws
    )


def rank_throws(
    dealt: Sequence[KnownCard], dealer: bool, rules: Rules, opponent: Opponent
) -> tuple[list[Throw], Opponent]:
    """Return the throws of cards that may lack suits, best first, and the opponent assumed."""
    dealer = as_flag(dealer, "dealer")
    check_one_pack(dealt)
    if len(dealt) != expect(rules, Rules, "rules").dealt:
        raise HandError(f"a discard is chosen from {rules.dealt} cards, not {len(dealt)}")
    if expect(opponent, str, "opponent") not in ("modelled", "random"):
        raise RulesError(f"opponent must be 'modelled' or 'random', not {quoted(opponent)}")
    if opponent == "modelled" and is_modelled(rules):
        habits = good_habits(of_dealer=not dealer)
    else:
        opponent, habits = "random", random_habits(rules.crib_size - rules.discarded)
    return weigh_throws(dealt, dealer, rules, CribOdds(dealt, habits)), opponent


def weigh_throws(
    dealt: Sequence[KnownCard], dealer: bool, rules: Rules, crib: CribOdds
) -> list[Throw]:
    """Return each throw that can be told from the others, best first."""
    throws = []
    for discard in dict.fromkeys(combinations(sorted(dealt), rules.discarded)):
        keep = without_each(sorted(dealt), discard)
        points = points_with_each(keep, crib.unseen)
        hand_mean, crib_mean = sum(points) / len(points), crib.mean(discard)
        net = hand_mean + crib_mean if dealer else hand_mean - crib_mean
        throws.append(Throw(keep, discard, hand_mean, crib_mean, net, crib.unseen, points))
    return sorted(throws, key=lambda throw: throw.net, reverse=not rules.lowball)


def is_modelled(rules: Rules) -> bool:
    """Say whether each deal is played as in the standard game, which the tables assume."""
    shape = (rules.players, rules.dealt, rules.kept, rules.dealt_to_crib)
    return (
        shape == (2, 6, 4, 0) and rules.dealer_throws and not (rules.lowball or rules.single_count)
    )
