"""The mean points of the hand and of the crib, for each way to throw from the cards dealt."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Any, Literal, NamedTuple

from cribbage._checks import as_flag, expect, quoted
from cribbage.cards import KnownCard, check_one_pack, without_each
from cribbage.errors import HandError, RulesError
from cribbage.models._crib import CribOdds, ThrowRates, random_throws
from cribbage.models._model import model_for
from cribbage.rules import Rules
from cribbage.scoring import points_with_each

Opponent = Literal["modelled", "random"]


class Throw(NamedTuple):
    """A :class:`DiscardOption`, with each card as far as it is known."""

    keep: tuple[KnownCard, ...]
    discard: tuple[KnownCard, ...]
    hand_mean: float
    crib_mean: float
    net: float  # the hand's mean, plus the crib's if it is ours, or else minus it
    starters: tuple[KnownCard, ...]  # every card that could be cut
    points: tuple[int, ...]  # the hand's, with each of those starters

    @property
    def distribution(self) -> dict[int, int]:
        """How many of the starters give the hand each number of points."""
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
            "distribution": {str(points): times for points, times in self.distribution.items()},
            "by_starter": dict(zip(map(str, self.starters), self.points, strict=True)),
        }


def rank_throws(
    dealt: Sequence[KnownCard], dealer: bool, rules: Rules, opponent: Opponent
) -> tuple[list[Throw], Opponent]:
    """Check a user's arguments, and return the throws from ``dealt``, best first.

    The opponent that was assumed is returned too, as in :func:`others_throws`.
    """
    dealer = as_flag(dealer, "dealer")
    check_one_pack(dealt)
    if len(dealt) != expect(rules, Rules, "rules").dealt:
        raise HandError(f"a discard is chosen from {rules.dealt} cards, not {len(dealt)}")
    others, opponent = others_throws(rules, check_opponent(opponent), dealer=dealer)
    return weigh_throws(dealt, dealer, rules, CribOdds(dealt, others)), opponent


def check_opponent(opponent: Opponent) -> Opponent:
    if expect(opponent, str, "opponent") not in ("modelled", "random"):
        raise RulesError(f"opponent must be 'modelled' or 'random', not {quoted(opponent)}")
    return opponent


def others_throws(rules: Rules, opponent: Opponent, *, dealer: bool) -> tuple[ThrowRates, Opponent]:
    """Return how the other seats throw, and the kind of opponent that this assumes.

    The kind is "random" if ``opponent`` asks for that, or if no throws were measured for ``rules``.
    ``dealer`` says whether we deal.
    """
    if opponent == "modelled" and (model := model_for(rules)).is_measured:
        return model.role(dealer=not dealer).throws, opponent
    return random_throws(rules.crib_size - rules.discarded), "random"


def weigh_throws(
    dealt: Sequence[KnownCard], dealer: bool, rules: Rules, crib: CribOdds
) -> list[Throw]:
    """Return each different throw from ``dealt`` with its means, best first.

    ``dealer`` says whether the crib is ours, and ``crib`` must be made from the same cards.
    """
    throws = []
    for discard in dict.fromkeys(combinations(sorted(dealt), rules.discarded)):
        keep = without_each(sorted(dealt), discard)
        points = points_with_each(keep, crib.unseen)
        hand_mean, crib_mean = sum(points) / len(points), crib.mean(discard)
        net = hand_mean + crib_mean if dealer else hand_mean - crib_mean
        throws.append(Throw(keep, discard, hand_mean, crib_mean, net, crib.unseen, points))
    return sorted(throws, key=lambda throw: throw.net, reverse=not rules.lowball)
