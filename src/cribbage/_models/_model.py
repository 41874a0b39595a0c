"""What has been measured or solved of each two-player variant, and the odds that it is given in.

``tools/selfplay.py`` makes a table for each variant: how good players keep, throw and peg. The
standard game's keeps and throws come from ``tools/throws.py``, its play from ``tools/solve.py``,
and its close finishes from ``tools/solve_finishes.py``. Each file is read when it is first needed.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate
from math import exp
from operator import mul
from typing import Any, NamedTuple

import attrs

from cribbage._models._keeps import CLOSE, Keeps, finish_index, keeps_from_terms, keeps_of
from cribbage._models._ranks import Ranks, set_indexes
from cribbage.cards import Rank
from cribbage.rules import PRESETS, Rules
from cribbage.scoring import rank_sets

ONE = 1000  # the tables hold thousandths as whole numbers, so this stands for 1

MEASURED = ("standard", "five-card", "seven-card", "lowball")  # the presets that have tables
# Rules that don't change which tables apply. Any field that is not listed here must match.
_IGNORED_BY_TABLES = frozenset(
    "target skunk_margins pone_bonus stinkhole muggins muggins_in_play miscount_penalty "
    "own_penalties".split()
)

# A probability distribution of points: odds[n] is the chance of scoring exactly n.
Odds = tuple[float, ...]

NO_POINTS: Odds = (1.0,)  # sure to score 0
CERTAIN = 50  # the log odds that stand for a certainty in a table
_STEEPEST_TILT = 4.0
_BISECTIONS = 16


def table(name: str) -> Any:
    """Return the values in a JSON file in ``data``."""
    return json.loads((files(__package__) / "data" / f"{name}.json").read_bytes())


class ThrowRates(NamedTuple):
    """How often the others throw each set of ranks. Crib cards from the pack are part of it."""

    size: int  # the cards in the crib that are not ours
    rates: Sequence[int]  # by set of ranks: how often it is thrown, where ONE is as by chance
    # By set, and by rank less one: the factor on that rate, in thousandths, if a card of that rank
    # is known to lie elsewhere. A player who cannot hold our seven is readier to throw an eight.
    absent: Sequence[Sequence[int]]


@cache
def random_throws(size: int) -> ThrowRates:
    """Return the rates of others who throw ``size`` cards at random."""
    throws = len(rank_sets(size))
    return ThrowRates(size, [1] * throws, [[ONE] * len(Rank)] * throws)


@attrs.frozen(kw_only=True)
class Role:
    """What good players do as the dealer, or as the pone."""

    keeps: Keeps  # far from the end
    throws: ThrowRates  # what this seat throws, together with any crib cards from the pack
    # By set of ranks kept: the thousandths of a point that this seat pegs, and that the other does.
    pegs_by_keep: Sequence[Sequence[int]]
    pegs: Odds  # this seat's points in a whole play
    hand: Odds  # this seat's hand in the show
    finishes: Sequence[Sequence[int]]  # by this seat's holes in FINISHES: the terms of its keeps

    def keeps_at(self, size: int, holes: int) -> Keeps:
        """Return how this seat keeps ``size`` cards, in a deal that it begins with ``holes``."""
        if holes > CLOSE or not self.finishes:
            return self.keeps
        return keeps_from_terms(size, tuple(self.finishes[finish_index(holes)]))

    def pegs_with(self, keep: Ranks) -> tuple[float, float]:
        """Return what this seat and the other will peg on average, if it keeps these ranks."""
        own, other = self.pegs_by_keep[set_indexes(len(keep))[keep]]
        return own / ONE, other / ONE


@attrs.frozen(kw_only=True, eq=False)
class Model:
    """One variant's tables."""

    dealer: Role
    pone: Role
    crib: Odds
    # These two hold thousandths, indexed by [dealer's holes to go - 1][pone's holes to go - 1].
    # The chance that the dealer pegs out first, in a play that would take both seats out.
    dealer_first: Sequence[Sequence[int]]
    wins: Sequence[Sequence[int]]  # before a deal: the log odds that the dealer goes out first
    is_solved: bool = False  # whether the table of the play's first cards applies
    # False if the tables are borrowed from another variant. Then no chance may be shown to users.
    is_measured: bool = True

    def role(self, *, dealer: bool) -> Role:
        return self.dealer if dealer else self.pone

    def roles(self, *, we_deal: bool) -> tuple[Role, Role]:
        """Return our role and theirs."""
        return self.role(dealer=we_deal), self.role(dealer=not we_deal)

    def race(self, ours: int, theirs: int, *, we_deal: bool) -> float:
        """Return the log odds that we go out first, from the holes that each has before a deal."""
        if we_deal:
            return self.wins[ours - 1][theirs - 1] / ONE
        return -self.wins[theirs - 1][ours - 1] / ONE


@lru_cache(maxsize=64)
def model_for(rules: Rules) -> Model:
    """Return the tables for these rules, or where none were measured, a stand-in for them."""
    for name in MEASURED:
        if _rules_that_matter(PRESETS[name]) == _rules_that_matter(rules):
            return _shipped(name)
    return _stand_in(rules)


def model_from(tables: Mapping[str, Any], rules: Rules) -> Model:
    """Return the model for ``rules``, from ``tables`` as read from a variant's JSON file."""

    def role(name: str) -> Role:
        others = random_throws(rules.crib_size - rules.discarded)
        absent = tables[f"{name}_absent"] or others.absent
        rates = [rate / ONE for rate in tables[f"{name}_keeps"]]
        return Role(
            keeps=keeps_of(rules.kept, rates, tables[f"{name}_flush"] / ONE),
            finishes=tables[f"{name}_finishes"],
            throws=ThrowRates(others.size, tables[f"{name}_throws"], absent),
            pegs_by_keep=tables[f"{name}_pegs_by_keep"],
            pegs=odds_of(enumerate(tables[f"{name}_pegs"])),
            hand=odds_of(enumerate(tables[f"{name}_hand"])),
        )

    return Model(
        dealer=role("dealer"),
        pone=role("pone"),
        crib=odds_of(enumerate(tables["crib"])),
        dealer_first=tables["dealer_first"],
        # The file has the step from each entry to the next, which compresses to half the size.
        wins=[list(accumulate(steps)) for steps in tables["win_steps"]],
    )


def _rules_that_matter(rules: Rules) -> list[object]:
    """Return the values of the fields that decide which tables apply."""
    names = attrs.fields_dict(Rules).keys() - _IGNORED_BY_TABLES
    return [getattr(rules, name) for name in sorted(names)]


@cache
def _shipped(name: str) -> Model:
    """Return the model of the preset called ``name``, from the package's files."""
    if name != "standard":
        return model_from(table(name), PRESETS[name])
    tables = table(name) | table("throws") | table("solved") | table("finishes")
    return attrs.evolve(model_from(tables, PRESETS[name]), is_solved=True)


def _stand_in(rules: Rules) -> Model:
    """Return a model for unmeasured ``rules``, borrowed from the preset that keeps as many cards.

    That preset's keeps and throws would mislead, so all cards are taken to be kept and thrown
    equally often.
    """
    nearest = {3: "five-card", 4: "lowball" if rules.lowball else "standard", 5: "seven-card"}
    model = _shipped(nearest[rules.kept])
    throws = random_throws(rules.crib_size - rules.discarded)
    dealer, pone = (
        attrs.evolve(role, keeps=dict.fromkeys(role.keeps, (1, 0)), finishes=[], throws=throws)
        for role in (model.dealer, model.pone)
    )
    return attrs.evolve(model, dealer=dealer, pone=pone, is_solved=False, is_measured=False)


def odds_of(weighted: Iterable[tuple[int, float]]) -> Odds:
    """Return the odds given by pairs of (points, weight). The weights may have any sum."""
    weights: list[float] = []
    for points, weight in weighted:
        if points >= len(weights):
            weights += [0.0] * (points + 1 - len(weights))
        weights[points] += weight
    whole = sum(weights)
    return tuple([weight / whole for weight in weights])


def mean_of(odds: Odds) -> float:
    """Return the mean number of points."""
    return sum([points * chance for points, chance in enumerate(odds)])


@lru_cache(maxsize=256)  # a search adds the same hand and crib again and again
def added(one: Odds, other: Odds) -> Odds:
    """Return the odds of the sum of two independent scores."""
    if NO_POINTS in (one, other):
        return other if one == NO_POINTS else one
    total = [0.0] * (len(one) + len(other) - 1)
    for points, chance in enumerate(one):
        if chance:
            for together, also in enumerate(other, points):
                total[together] += chance * also
    return tuple(total)


@lru_cache(maxsize=2_048)
def tilted(odds: Odds, mean: float) -> Odds:
    """Return ``odds`` reweighted so that their mean is ``mean``, by exponential tilting.

    The chance of n points is multiplied by ``ratio ** n``, and the ratio is found by bisection.
    Shifting the odds along would be simpler, but would make certain what is only likely.
    """
    low, high = 0.0, _STEEPEST_TILT
    for _ in range(_BISECTIONS):
        ratio = (low + high) / 2
        weights = [chance * ratio**points for points, chance in enumerate(odds)]
        if sum(map(mul, weights, range(len(odds)))) > mean * sum(weights):
            high = ratio
        else:
            low = ratio
    return odds_of(enumerate(weights))


def chance_of(log_odds: float) -> float:
    """Return the chance that has these log odds."""
    return 0.0 if log_odds <= -CERTAIN else 1 / (1 + exp(-log_odds))
