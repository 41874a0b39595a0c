"""Rank every discard."""

from collections import Counter
from itertools import combinations
from typing import Any, Literal, final

import attrs

from cribbage._checks import as_flag, expect, quoted
from cribbage.analysis._crib import CribOdds, good_habits, random_habits
from cribbage.cards import Card, CardsLike, Hand, as_hand, hand_of, writer
from cribbage.errors import HandError, RulesError
from cribbage.rules import STANDARD, Rules
from cribbage.scoring import count_known, hand_points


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
    _starters: tuple[Card, ...] = attrs.field(repr=False)
    _points: tuple[int, ...] = attrs.field(repr=False)
    _bare: int = attrs.field(default=0, repr=False)

    @property
    def hand_min(self) -> int:
        """The least that the hand can score."""
        return min(self._points)

    @property
    def hand_max(self) -> int:
        """The most that the hand can score."""
        return max(self._points)

    @property
    def distribution(self) -> dict[int, int]:
        """How many starters give each score, lowest score first."""
        return dict(sorted(Counter(self._points).items()))

    @property
    def by_starter(self) -> dict[Card, int]:
        """The hand's score with each unseen starter."""
        return dict(zip(self._starters, self._points, strict=True))

    def as_dict(self) -> dict[str, Any]:
        """Return plain JSON values, as ``cribbage discard --json`` prints them.

        >>> from cribbage.analysis import rank_discards
        >>> rank_discards("2C 5D 8H 9S JC KD", dealer=True)[0].as_dict()["discard"]
        ['8H', '9S']
        """
        write, figures = (
            writer(self._bare),
            ("hand_mean", "hand_min", "hand_max", "crib_mean", "net"),
        )
        # Where a rank has a stand-in, nobody knows which of its suits are left to cut.
        vague = {card.rank for card in (*self.keep, *self.discard) if card.bit & self._bare}
        starters = writer(sum([card.bit for card in self._starters if card.rank in vague]))
        by_starter: dict[str, int] = {}
        for card, points in self.by_starter.items():
            name = starters([card])
            by_starter[name] = min(points, by_starter.get(name, points))
        return {
            "discard": write(self.discard).split(),
            "keep": write(self.keep).split(),
            **{name: getattr(self, name) for name in figures},
            "distribution": {str(points): count for points, count in self.distribution.items()},
            "by_starter": by_starter,
        }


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
    return discards_of(as_hand(cards), 0, dealer, rules, opponent)


def discards_of(
    hand: Hand, bare: int, dealer: bool, rules: Rules, opponent: Literal["modelled", "random"]
) -> tuple[DiscardOption, ...]:
    """Rank the discards of cards that may be stand-ins."""
    dealer = as_flag(dealer, "dealer")
    if len(hand) != expect(rules, Rules, "rules").dealt:
        raise HandError(f"a discard is chosen from {rules.dealt} cards, not {len(hand)}")
    if expect(opponent, str, "opponent") not in ("modelled", "random"):
        raise RulesError(f"opponent must be 'modelled' or 'random', not {quoted(opponent)}")
    if opponent == "modelled" and is_modelled(rules):
        habits = good_habits(of_dealer=not dealer)
    else:
        opponent, habits = "random", random_habits(rules.crib_size - rules.discarded)
    return weigh_throws(hand, bare, dealer, rules, CribOdds(hand, habits), opponent)


def weigh_throws(
    hand: Hand,
    bare: int,
    dealer: bool,
    rules: Rules,
    crib: CribOdds,
    opponent: Literal["modelled", "random"],
) -> tuple[DiscardOption, ...]:
    """Throws that differ only in their stand-ins are given once."""
    unseen = crib.unseen
    options: dict[object, DiscardOption] = {}
    for thrown in combinations(hand.cards, rules.discarded):
        keep, discard = hand_of([c for c in hand.cards if c not in thrown]), hand_of(thrown)
        if keep.mask & bare:
            points = tuple([count_known(keep, card, bare, crib=False).total for card in unseen])
        else:
            points = tuple([hand_points(keep, starter, rules=rules) for starter in unseen])
        hand_mean, crib_mean = sum(points) / len(points), crib.mean(discard, bare)
        net = hand_mean + crib_mean if dealer else hand_mean - crib_mean
        options.setdefault(
            writer(bare)(discard) if bare else discard.mask,
            DiscardOption(keep, discard, hand_mean, crib_mean, net, opponent, unseen, points, bare),
        )
    return tuple(sorted(options.values(), key=lambda option: option.net, reverse=not rules.lowball))


def is_modelled(rules: Rules) -> bool:
    """Say whether each deal is played as in the standard game, which the tables assume."""
    shape = (rules.players, rules.dealt, rules.kept, rules.dealt_to_crib)
    return (
        shape == (2, 6, 4, 0) and rules.dealer_throws and not (rules.lowball or rules.single_count)
    )
