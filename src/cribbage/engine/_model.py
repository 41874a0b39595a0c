"""What self-play has measured about a variant: how good players keep, throw and peg, and who wins.

``tools/selfplay.py`` makes the tables, and describes each.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import Any

import attrs

from cribbage.analysis.internal import (
    ONE,
    Habits,
    good_habits,
    is_modelled,
    random_habits,
    set_places,
)
from cribbage.cards import KnownCard
from cribbage.engine._odds import odds_of
from cribbage.rules import PRESETS, Rules
from cribbage.scoring import rank_sets
from cribbage.tables import table

MODELLED = ("standard", "five-card", "seven-card", "lowball")
# These fields of the rules make no difference to a deal far from the end, if all count truly.
_ALL_ONE = frozenset(
    "target skunk_margins pone_bonus stinkhole muggins muggins_in_play miscount_penalty".split()
)


class Model:
    """One variant's tables. Any of them may be missing, except the habits of the play."""

    def __init__(self, tables: Mapping[str, Any]) -> None:
        self.tables = tables

    def keep_rates(self, size: int, *, of_dealer: bool) -> Sequence[int]:
        """For each of ``rank_sets(size)``: how readily it is kept."""
        rates: Sequence[int] | None = self.tables.get(f"{_role(of_dealer)}_keeps")
        return rates or [ONE] * len(rank_sets(size))

    def throws(self, rules: Rules, *, of_dealer: bool) -> Habits:
        """How the rest of the crib is thrown."""
        if is_modelled(rules):
            return good_habits(of_dealer=of_dealer)
        habits = random_habits(rules.crib_size - rules.discarded)
        return habits._replace(rates=self.tables.get(f"{_role(of_dealer)}_throws", habits.rates))

    def pegging(self, keep: Sequence[KnownCard], *, dealer: bool) -> tuple[float, float] | None:
        """The points that we and they can expect to peg, heels included, if we keep these cards."""
        if (values := self.tables.get(f"{_role(dealer)}_pegging")) is None:
            return None
        places = [set_places(2)[pair] for pair in combinations([card.rank for card in keep], 2)]
        we, they = (sum([row[place] for place in places]) / ONE for row in values)
        return we, they

    def usual(self, what: str) -> list[float]:
        """The odds of each number of points in the "pone_hand", "dealer_hand" or "crib"."""
        return odds_of(enumerate((self.tables if what in self.tables else table("standard"))[what]))


def _role(dealer: bool) -> str:
    return "dealer" if dealer else "pone"


def _shape(rules: Rules) -> list[object]:
    """All that changes how a deal is played. A field added later counts, until it is listed."""
    return [getattr(rules, name) for name in attrs.fields_dict(Rules) if name not in _ALL_ONE]


@lru_cache(maxsize=64)
def model_for(rules: Rules) -> Model:
    for name in MODELLED:
        if _shape(PRESETS[name]) == _shape(rules):
            return _shipped(name)
    return _borrowed(
        "lowball" if rules.lowball else "standard", rules.kept == 4 and not rules.single_count
    )


def with_standard_keeps(tables: Mapping[str, Any]) -> dict[str, Any]:
    """Add the standard game's keeps, which ``tools/throws.py`` measures on far more deals."""
    return {**tables, **{f"{role}_keeps": rates for role, rates in table("keeps").items()}}


@cache
def _shipped(name: str) -> Model:
    return Model(with_standard_keeps(table(name)) if name == "standard" else table(name))


@cache
def _borrowed(name: str, pegs_alike: bool) -> Model:
    """Take what carries over from the nearest game that was measured."""
    keys = ["habits", *["dealer_pegging", "pone_pegging"] * pegs_alike]
    return Model({key: table(name)[key] for key in keys})
