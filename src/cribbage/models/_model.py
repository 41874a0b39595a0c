"""What has been measured of each two-player variant: how good players keep, throw and peg.

``tools/selfplay.py`` makes a table for each. The standard game's keeps and throws come from
``tools/throws.py``, and what each holding pegs from ``tools/solve.py``.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

import attrs

from cribbage.models._crib import ThrowRates, random_throws
from cribbage.models._files import ONE, table
from cribbage.models._odds import Odds, odds_of
from cribbage.models._ranks import Ranks, set_places
from cribbage.rules import PRESETS, Rules

MEASURED = ("standard", "five-card", "seven-card", "lowball")
# Rules that don't change which tables apply. A field added later does, until it is listed.
_IGNORED_BY_TABLES = frozenset(
    "target skunk_margins pone_bonus stinkhole muggins muggins_in_play miscount_penalty".split()
)


@attrs.frozen(kw_only=True)
class Role:
    """What good players do as the dealer, or as the pone."""

    keeps: Sequence[int]  # by set of ranks: how readily it is kept, where ONE is as by chance
    flush: int  # how much more readily, if the cards are of one suit
    throws: ThrowRates  # how the rest of the crib comes, beside the other seat's throw
    pegs_by_keep: Sequence[Sequence[int]]  # by set of ranks kept: its mean pegging, and the other's
    pegs: Odds  # of its points in the play
    hand: Odds  # of its hand in the show

    def pegs_with(self, keep: Ranks) -> tuple[float, float]:
        """Return what this seat and the other will peg on average, if it keeps these ranks."""
        own, other = self.pegs_by_keep[set_places(len(keep))[keep]]
        return own / ONE, other / ONE


@attrs.frozen(kw_only=True, eq=False)
class Model:
    """One variant's tables."""

    dealer: Role
    pone: Role
    crib: Odds
    # Each of these is by the dealer's holes to go, less one, and then by the pone's.
    dealer_first: Sequence[Sequence[int]]  # when both would peg out: the chance that it is first
    wins: Sequence[Sequence[int]]  # before a deal: the log odds that the dealer goes out first
    is_solved: bool = False  # whether the solved play applies
    is_measured: bool = True  # if not, it is only a guide to moves, and no chance may be shown

    def role(self, *, dealer: bool) -> Role:
        return self.dealer if dealer else self.pone

    def race(self, ours: int, theirs: int, *, we_deal: bool) -> float:
        """Return the log odds, before a deal, that we peg our holes before they peg theirs."""
        if we_deal:
            return self.wins[ours - 1][theirs - 1] / ONE
        return -self.wins[theirs - 1][ours - 1] / ONE


@lru_cache(maxsize=64)
def model_for(rules: Rules) -> Model:
    """Return the tables for these rules, or where none were measured, a stand-in for them."""
    for name in MEASURED:
        if _shape(PRESETS[name]) == _shape(rules):
            return _shipped(name)
    return _stand_in(rules)


def model_from(tables: Mapping[str, Any], rules: Rules) -> Model:
    """Make a model from the values in a table's file."""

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
        wins=tables["wins"],
    )


def _shape(rules: Rules) -> list[object]:
    names = attrs.fields_dict(Rules).keys() - _IGNORED_BY_TABLES
    return [getattr(rules, name) for name in sorted(names)]


@cache
def _shipped(name: str) -> Model:
    if name != "standard":
        return model_from(table(name), PRESETS[name])
    tables = table(name) | table("throws") | table("solved")
    return attrs.evolve(model_from(tables, PRESETS[name]), is_solved=True)


def _stand_in(rules: Rules) -> Model:
    """Take the pegging and the pace of the variant that keeps as many cards.

    Its keeps and throws would mislead, so any cards are as likely to be kept or thrown.
    """
    nearest = {3: "five-card", 4: "lowball" if rules.lowball else "standard", 5: "seven-card"}
    model = _shipped(nearest[rules.kept])
    throws = random_throws(rules.crib_size - rules.discarded)
    dealer, pone = (
        attrs.evolve(role, keeps=[ONE] * len(role.keeps), flush=0, throws=throws)
        for role in (model.dealer, model.pone)
    )
    return attrs.evolve(model, dealer=dealer, pone=pone, is_solved=False, is_measured=False)
