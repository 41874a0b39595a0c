"""What has been measured of each two-player variant: how good players keep, throw and peg.

``tools/selfplay.py`` makes a table for each. The standard game's keeps and throws come from
``tools/throws.py``, and what each holding pegs from ``tools/solve.py``.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any

import attrs

from cribbage.models._crib import ThrowRates, random_throws
from cribbage.models._files import ONE, table
from cribbage.models._odds import Odds, odds_of
from cribbage.models._ranks import Ranks, set_indexes
from cribbage.rules import PRESETS, Rules

MEASURED = ("standard", "five-card", "seven-card", "lowball")  # the presets that have tables
# Rules that don't change which tables apply. Any field that is not listed here must match.
_IGNORED_BY_TABLES = frozenset(
    "target skunk_margins pone_bonus stinkhole muggins muggins_in_play miscount_penalty "
    "own_penalties".split()
)


@attrs.frozen(kw_only=True)
class Role:
    """What good players do as the dealer, or as the pone."""

    # By set of ranks: its keep rate. That is how often it is kept, where ONE is as often as it
    # would be by chance.
    keeps: Sequence[int]
    flush: int  # what is added to a keep rate if the cards are all of one suit
    throws: ThrowRates  # what this seat throws, together with any crib cards from the pack
    # By set of ranks kept: the thousandths of a point that this seat pegs, and that the other does.
    pegs_by_keep: Sequence[Sequence[int]]
    pegs: Odds  # this seat's points in a whole play
    hand: Odds  # this seat's hand in the show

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
        return Role(
            keeps=tables[f"{name}_keeps"],
            flush=tables[f"{name}_flush"],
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
    tables = table(name) | table("throws") | table("solved")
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
        attrs.evolve(role, keeps=[ONE] * len(role.keeps), flush=0, throws=throws)
        for role in (model.dealer, model.pone)
    )
    return attrs.evolve(model, dealer=dealer, pone=pone, is_solved=False, is_measured=False)
