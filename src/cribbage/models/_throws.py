"""The mean points of the hand and of the crib, for each way to throw from the cards dealt."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from operator import mul
from typing import Any, Literal, NamedTuple

from cribbage._checks import as_flag, expect, quoted
from cribbage._partial import (
    AnyCard,
    AnyCards,
    HandScores,
    check_one_pack,
    named_in,
    scores_with_each,
    without_each,
)
from cribbage.errors import HandError, RulesError
from cribbage.models._crib import CribOdds, ThrowRates, random_throws
from cribbage.models._model import model_for
from cribbage.rules import Rules

Opponent = Literal["modelled", "random"]


class Throw(NamedTuple):
    """One way to throw from cards that may lack their suits."""

    keep: AnyCards
    discard: AnyCards
    hand_mean: float
    crib_mean: float
    net: float  # the hand's mean, plus the crib's if it is ours, or else minus it
    scores: HandScores

    def as_dict(self) -> dict[str, Any]:
        cuts = self.scores.distribution
        # Cards of one rank that lack their suits are alike, so each is written once.
        by_starter: dict[str, float] = defaultdict(int)
        for starter, points, chance in dict.fromkeys(zip(*self.scores, strict=True)):
            by_starter[str(starter)] += points * chance
        return {
            "discard": list(map(str, self.discard)),
            "keep": list(map(str, self.keep)),
            "hand_mean": self.hand_mean,
            "hand_min": min(cuts),
            "hand_max": max(cuts),
            "crib_mean": self.crib_mean,
            "net": self.net,
            "distribution": {str(points): round(times, 9) for points, times in cuts.items()},
            "by_starter": {name: round(points, 9) for name, points in by_starter.items()},
        }


def rank_throws(
    dealt: Sequence[AnyCard], dealer: bool, rules: Rules, opponent: Opponent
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
    dealt: Sequence[AnyCard], dealer: bool, rules: Rules, crib: CribOdds
) -> list[Throw]:
    """Return each different throw from ``dealt`` with its means, best first.

    ``dealer`` says whether the crib is ours, and ``crib`` must be made from the same cards.
    """
    throws, named = [], named_in(dealt)
    for discard in dict.fromkeys(combinations(sorted(dealt), rules.discarded)):
        keep = without_each(sorted(dealt), discard)
        scores = scores_with_each(keep, crib.unseen, named)
        hand_mean = sum(map(mul, scores.points, scores.chances)) / len(crib.unseen)
        crib_mean = crib.mean(discard)
        net = hand_mean + crib_mean if dealer else hand_mean - crib_mean
        throws.append(Throw(keep, discard, hand_mean, crib_mean, net, scores))
    return sorted(throws, key=lambda throw: throw.net, reverse=not rules.lowball)
