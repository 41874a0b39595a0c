"""Rank every discard, and give the chance of winning from a position on the board."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Literal, final

import attrs

from cribbage._models import Throw, chance_of, model_for, rank_throws
from cribbage._partial import with_known_suits
from cribbage.cards import Card, CardsLike, Hand, as_hand, hand_of
from cribbage.errors import RulesError
from cribbage.game import check_dealer, check_scores, outcome_of
from cribbage.rules import STANDARD, Rules


@final
@attrs.frozen
class DiscardOption:
    """One way to discard, and what it is worth. These come from :func:`rank_discards`."""

    keep: Hand
    """The cards kept."""
    discard: Hand
    """The cards thrown."""
    hand_mean: float
    """The hand's mean score over every unseen starter. Heels are not part of it."""
    crib_mean: float
    """The mean score of the whole crib."""
    net: float
    """The hand's mean plus the crib's if the crib is yours, or else minus the crib's."""
    opponent: Literal["modelled", "random"]
    """The opponent assumed for the crib's mean: ``"random"`` where the rules have no model."""
    _throw: Throw = attrs.field(repr=False)

    @property
    def hand_min(self) -> int:
        """The least that the hand can score."""
        return min(self._throw.scores.points)

    @property
    def hand_max(self) -> int:
        """The most that the hand can score."""
        return max(self._throw.scores.points)

    @property
    def distribution(self) -> dict[int, int]:
        """How many starters give each score, lowest score first."""
        return dict(sorted(Counter(self._throw.scores.points).items()))

    @property
    def by_starter(self) -> dict[Card, int]:
        """The hand's score with each unseen starter."""
        starters, points, _ = self._throw.scores
        return dict(zip(with_known_suits(starters), points, strict=True))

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
            weights each throw by how often good play makes it. The two-player presets have a
            model, with any target or house rules. Other games use ``"random"``.

    Raises:
        HandError: A card is given twice, or there are not as many as the rules deal.
        RulesError: There is no such opponent.
    """
    throws, opponent = rank_throws(as_hand(cards).cards, dealer, rules, opponent)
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


def win_probability(scores: Iterable[int], dealer: int) -> float:
    """Return seat 0's chance of winning, before a deal of the standard game.

    Both players are taken to play well. The pone's hand is shown first, so with both near the end
    the pone is favoured. A finished game gives 1.0 or 0.0.

    >>> from cribbage.analysis import win_probability
    >>> round(win_probability((0, 0), dealer=0), 2)
    0.56
    >>> win_probability((113, 113), dealer=0) < 0.5
    True

    Args:
        scores: Each seat's score.
        dealer: The seat about to deal, 0 or 1.

    Raises:
        RulesError: There is no such seat or no such position.
    """
    dealer = check_dealer(STANDARD, dealer)
    pegs = check_scores(STANDARD, scores, final=True)
    if min(pegs) == STANDARD.target:
        raise RulesError(f"only one side can reach {STANDARD.target}")
    if outcome := outcome_of(STANDARD, pegs):
        return float(outcome.winner == 0)
    ours, theirs = (STANDARD.target - each for each in pegs)
    return chance_of(model_for(STANDARD).race(ours, theirs, we_deal=dealer == 0))
