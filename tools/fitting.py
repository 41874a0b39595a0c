"""Turn deals of self-play into a variant's table. Fractions are kept as thousandths.

habits                    how a card's points, its risk, the total and its rank sway a choice
dealer_ and pone_pegging  what each two ranks kept add to that seat's pegging, and to the other's
dealer_ and pone_keeps    how readily each set of ranks is kept; _throws, the same for the crib
pone_hand, dealer_hand,
crib, results             how often each count came in the show, and each result of the play
dealer_first              when both would peg out: the chance that the dealer does so first
wins                      by holes to go: the log odds that the dealer goes out first
"""

from collections import Counter
from itertools import combinations
from typing import Any, NamedTuple

import attrs
import numpy as np
from numpy.typing import NDArray

from cribbage import DECK, Rank, Rules
from cribbage.analysis.internal import CERTAIN, LOG_ODDS_UNIT, ONE, set_places, ways
from cribbage.cards import MAX_COUNT
from cribbage.scoring import rank_points, rank_sets

DEALER, PONE = 0, 1
ROLES = {"dealer": DEALER, "pone": PONE}
RARE = 3_000  # results of the play under one in so many are dropped, to keep the expert quick
CLOSE_FINISH = 10  # holes: beyond this, it is very rare for both to peg out
NEVER = 99  # a place after every award of a deal

Floats = NDArray[np.float64]


class Option(NamedTuple):
    """A rank that could have been laid."""

    rank: int
    before: int  # the count
    after: int
    points: int
    risk: int
    paired: bool  # whether another of the rank was held


@attrs.define
class PlayedDeal:
    keeps: list[tuple[int, ...]]  # by seat
    throws: list[tuple[int, ...]]
    pegs: list[int] = attrs.Factory(lambda: [0, 0])  # by seat, with heels
    # By seat: the net pegging that it expected at its first card. It is steadier than the result.
    forecasts: dict[int, float] = attrs.Factory(dict)
    shows: list[int] = attrs.Factory(list)  # the pone's hand, the dealer's, the crib
    awards: list[tuple[int, int]] = attrs.Factory(list)  # every seat and points, in order
    choices: list[list[Option]] = attrs.Factory(list)  # the one that was laid is first


def first_habits(rules: Rules) -> dict[str, Any]:
    """Take the points, and fear the reply a little."""
    sign = -1 if rules.lowball else 1
    return _habits(np.array([sign * 1.5, -sign * 0.3, *[0.0] * (_FEATURES - 2)]))


def fit_players(deals: list[PlayedDeal], rules: Rules, *, with_discards: bool) -> dict[str, Any]:
    tables: dict[str, Any] = {"habits": _fit_habits([c for deal in deals for c in deal.choices])}
    for role, seat in ROLES.items():
        tables[f"{role}_pegging"] = _fit_pegging(deals, seat)
        if with_discards:
            tables[f"{role}_keeps"] = _fit_keeps([deal.keeps[seat] for deal in deals])
            tables[f"{role}_throws"] = _fit_throws([deal.throws[seat] for deal in deals], rules)
    return tables


# Where each kind of feature begins in a row: points, risk and the two pair bonuses come first.
_TOTAL, _LEAD, _LATER, _FEATURES = np.cumsum(
    [4, MAX_COUNT + 1, len(Rank) + 1, len(Rank) + 1]
).tolist()


def _habits(weights: Floats) -> dict[str, Any]:
    whole = _thousandths(weights)
    names = dict(zip(("points", "risk", "lead_pair", "later_pair"), whole, strict=False))
    return names | {
        "total": whole[_TOTAL:_LEAD],
        "lead": whole[_LEAD:_LATER],
        "later": whole[_LATER:],
    }


def _fit_habits(choices: list[list[Option]]) -> dict[str, Any]:
    """Fit a conditional logit by Newton's method. An option's odds are exp(features . weights)."""
    options = [option for choice in choices for option in choice]
    features = np.zeros((len(options), _FEATURES))
    for row, option in zip(features, options, strict=True):
        later = bool(option.before)
        row[0], row[1], row[2 + later] = option.points, option.risk, option.paired
        row[_TOTAL + option.after] = later
        row[(_LATER if later else _LEAD) + option.rank] = 1
    sizes = np.array([len(choice) for choice in choices])
    firsts = np.cumsum(sizes) - sizes
    weights = np.zeros(_FEATURES)
    for _ in range(12):
        odds = np.exp(features @ weights)
        chances = odds / np.repeat(np.add.reduceat(odds, firsts), sizes)
        weighted = features * chances[:, None]
        means = np.add.reduceat(weighted, firsts)
        slope = features[firsts].sum(axis=0) - means.sum(axis=0) - weights
        weights += np.linalg.solve(
            weighted.T @ features - means.T @ means + np.eye(_FEATURES), slope
        )
    return _habits(weights)


def _fit_pegging(deals: list[PlayedDeal], seat: int) -> list[list[int]]:
    """Fit both seats' pegging as a sum over the pairs of ranks that one seat kept."""
    deals = [deal for deal in deals if seat in deal.forecasts]
    places = set_places(2)
    pairs = np.zeros((len(deals), len(places)))
    for row, deal in zip(pairs, deals, strict=True):
        for pair in combinations(deal.keeps[seat], 2):
            row[places[pair]] += 1

    def fit(values: list[float], mean: float, ridge: float) -> Floats:
        spread = pairs.T @ pairs + ridge * np.eye(len(places))
        found: Floats = np.linalg.solve(spread, pairs.T @ (np.array(values) - np.mean(values)))
        return found + mean / float(pairs[0].sum())

    both = [float(sum(deal.pegs)) for deal in deals]
    lead = np.mean([deal.pegs[seat] - deal.pegs[1 - seat] for deal in deals])
    net = fit([deal.forecasts[seat] for deal in deals], float(lead), 10)
    together = fit(both, float(np.mean(both)), 100)
    return [_thousandths((together + net) / 2), _thousandths((together - net) / 2)]


def _fit_keeps(keeps: list[tuple[int, ...]]) -> list[int]:
    """There are too few deals for each set, so fit a factor for its points and for each rank."""
    sets = rank_sets(len(keeps[0]))
    seen, chance = _seen_and_expected(keeps)
    groupings = [np.array([min(rank_points(ranks), 12) for ranks in sets])]
    groupings += [np.array([min(ranks.count(rank), 2) for ranks in sets]) for rank in Rank]
    rates = np.ones(len(sets))
    for groups in groupings * 5:
        rates *= ((np.bincount(groups, seen) + 1) / (np.bincount(groups, chance * rates) + 1))[
            groups
        ]
    return _rates((seen + 4) / (chance + 4 / rates))


def _fit_throws(throws: list[tuple[int, ...]], rules: Rules) -> list[int]:
    seen, chance = _seen_and_expected(throws)
    rates, places = (seen + 2) / (chance + 2), set_places(rules.discarded)
    # Any card from the pack may be any of the crib's other cards.
    others = rank_sets(rules.crib_size - rules.discarded)
    return _rates(
        np.array(
            [
                np.mean([rates[places[two]] for two in combinations(ranks, rules.discarded)])
                for ranks in others
            ]
        )
    )


def _seen_and_expected(found: list[tuple[int, ...]]) -> tuple[Floats, Floats]:
    size, counts = len(found[0]), Counter(found)
    chance = np.array(ways(size, DECK), float)
    return np.array([counts[ranks] for ranks in rank_sets(size)], float), chance * len(
        found
    ) / chance.sum()


def _rates(rates: Floats) -> list[int]:
    """Two figures are plenty, and pack smaller. Nothing is ruled out."""
    return [max(1, int(float(f"{rate * ONE:.2g}"))) for rate in rates]


def _thousandths(values: Floats) -> list[int]:
    return [round(value * ONE) for value in values.tolist()]


def usual_deal(deals: list[PlayedDeal]) -> dict[str, Any]:
    shows = np.array([deal.shows for deal in deals]).T
    counts: dict[str, Any] = {
        name: np.bincount(points).tolist()
        for name, points in zip(("pone_hand", "dealer_hand", "crib"), shows, strict=True)
    }
    results = Counter(tuple(deal.pegs) for deal in deals)
    counts["results"] = [
        [*pegs, n] for pegs, n in sorted(results.items()) if n * RARE >= len(deals)
    ]
    when, pegs = _when(deals, CLOSE_FINISH), np.array([deal.pegs for deal in deals]).T
    counts["dealer_first"] = []
    for dealer in range(1, CLOSE_FINISH + 1):
        row = []
        for pone in range(1, CLOSE_FINISH + 1):
            both = (pegs[DEALER] >= dealer) & (pegs[PONE] >= pone)
            first = both & (when[DEALER, dealer] < when[PONE, pone])
            row.append((first.sum() + 0.5) / (both.sum() + 1))
        counts["dealer_first"].append(_thousandths(np.array(row)))
    return counts


def _when(deals: list[PlayedDeal], most: int) -> NDArray[np.int8]:
    """By seat, points and deal: the place among the awards at which it has pegged so many."""
    when = np.full((2, most + 1, len(deals)), NEVER, np.int8)
    for number, deal in enumerate(deals):
        totals = [0, 0]
        for place, (seat, points) in enumerate(deal.awards):
            when[seat, totals[seat] + 1 : totals[seat] + points + 1, number] = place
            totals[seat] += points
    return when


def win_table(deals: list[PlayedDeal], target: int) -> list[list[int]]:
    """Work back from the game hole, trying every deal at each position, award by award."""
    when = _when(deals, target)
    totals = np.array(
        [[sum(p for s, p in deal.awards if s == seat) for deal in deals] for seat in (DEALER, PONE)]
    )
    # Each side's chance is kept, since one less a tiny chance would lose the tiny one.
    dealers, pones = np.zeros((2, target + 1, target + 1))
    for holes in range(2, 2 * target + 1):
        for dealer in range(max(1, holes - target), min(target, holes - 1) + 1):
            pone = holes - dealer
            first, second = when[DEALER, dealer], when[PONE, pone]
            on = first == second  # neither goes out, and they change places
            later = pone - totals[PONE, on], dealer - totals[DEALER, on]
            dealers[dealer, pone] = ((first < second).sum() + pones[later].sum()) / len(deals)
            pones[dealer, pone] = ((second < first).sum() + dealers[later].sum()) / len(deals)
    with np.errstate(divide="ignore"):
        log_odds = LOG_ODDS_UNIT * (np.log(dealers[1:, 1:]) - np.log(pones[1:, 1:]))
    rows: list[list[int]] = log_odds.clip(-CERTAIN, CERTAIN).round().astype(int).tolist()
    return rows
