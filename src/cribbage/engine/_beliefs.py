"""What the opponent probably holds, given what good players keep and how this one has played."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from cribbage.cards import KnownCard
from cribbage.engine._objective import Objective, holes_of
from cribbage.engine._opponent import Turn
from cribbage.engine._showing import PartlySeen
from cribbage.game import Phase, ruled_out
from cribbage.known import KnownView
from cribbage.models import Model, Odds, Ranks, count_of, odds_of, ranks_of, set_places

GUESSES = 200  # at the usual effort
FEW = 2  # with no more hidden cards than this, every holding is gone through
SURPRISE = 0.03  # the least chance of any card laid, so that odd play never rules a hand out


class Guess(NamedTuple):
    """One thing that the opponent may still hold."""

    ranks: Ranks
    chance: float
    # What the whole hand may count in the show, with the chance of each, since suits are not
    # guessed. It is 0 if the starter is not known.
    shows: Sequence[tuple[int, float]]


def hidden_cards(view: KnownView) -> int:
    return view.rules.kept - len(view.laid_by(1 - view.seat))


def could_hold(view: KnownView, seat: int) -> list[KnownCard]:
    """Return the cards that we have not seen, less any that a seat's gos rule out."""
    barred = ruled_out(seat, view.gos, [played.total for played in view.laid], not view.play)
    return [card for card in view.unseen_cards() if not card.mask & barred]


def their_hand(view: KnownView) -> tuple[PartlySeen, list[Ranks]]:
    """Return the opponent's hand as far as it is seen, and each set of ranks that it may hold."""
    opponent = 1 - view.seat
    laid, unseen = view.laid_by(opponent), could_hold(view, opponent)
    hand = PartlySeen(laid, hidden_cards(view), unseen, view.starter)
    holdings = [ranks for ranks, draws in hand.ways.items() if draws]
    if view.phase is Phase.PLAY and opponent in view.to_act:  # so it has a card that fits
        highest = count_of([card.rank for card in view.play]).highest
        holdings = [ranks for ranks in holdings if ranks[0] <= highest]
    return hand, holdings


def guesses(view: KnownView, objective: Objective, effort: float) -> list[Guess]:
    """Return every holding if few cards are hidden, or else a fair sample. Chances add up to 1."""
    hand, holdings = their_hand(view)
    role = objective.model.role(dealer=view.seat != view.dealer)
    laid, places = ranks_of(view.laid_by(1 - view.seat)), set_places(view.rules.kept)
    rates = {ranks: role.keeps[places[tuple(sorted(laid + ranks))]] for ranks in holdings}
    weights: dict[Ranks, float] = {
        ranks: hand.ways[ranks] * rate + len(hand.flushes.get(ranks, ())) * role.flush
        for ranks, rate in rates.items()
    }
    for turn, rank, laid_since in _their_turns(view, objective):
        for ranks in weights:
            chances = turn.chances(tuple(sorted(laid_since + ranks)))
            weights[ranks] *= SURPRISE + next(chance for chance, it, _ in chances if it == rank)
    if hidden_cards(view) > FEW:
        weights = _evenly_picked(weights, max(1, round(GUESSES * effort)))
    found, whole = [], sum(weights.values())
    for ranks, weight in weights.items():
        totals = hand.totals(ranks, rates[ranks], role.flush)
        shows = [(points, share / sum(totals.values())) for points, share in totals.items()]
        found.append(Guess(ranks, weight / whole, shows))
    return found


def their_hand_odds(view: KnownView, model: Model, likely: Sequence[Guess]) -> Odds:
    if view.starter is None:
        return model.role(dealer=view.seat != view.dealer).hand
    return odds_of((points, g.chance * share) for g in likely for points, share in g.shows)


def _their_turns(view: KnownView, objective: Objective) -> Iterator[tuple[Turn, int, Ranks]]:
    """Yield each turn that the opponent has had, its card, and that card with its later ones."""
    theirs = [int(card.rank) for card in view.laid_by(1 - view.seat)]
    count, laid, our_cards, we_said_go = count_of(), Ranks(), view.rules.kept, False
    for played in view.laid:
        if played.total == played.card.pips:
            count, we_said_go = count_of(), False
        rank = int(played.card.rank)
        if played.seat == view.seat:
            our_cards -= 1
        else:
            # It had at least as many holes to go then as now, and did not go out.
            holes = holes_of(view)[1] + count.points[rank]
            yield (
                Turn(objective, count, laid, holes, 0 if we_said_go else our_cards),
                rank,
                (*theirs,),
            )
            theirs.pop(0)
        count, laid, we_said_go = count.after(rank), (*laid, rank), played.seat != view.seat


def _evenly_picked(weights: dict[Ranks, float], picks: int) -> dict[Ranks, float]:
    """Pick so many holdings, each as often as it is probable, and say how often.

    Lay the weights end to end, and pick at equal steps along them. Unlike random picks, that gives
    one view one answer.
    """
    holdings, ends = list(weights), list(accumulate(weights.values()))
    step = ends[-1] / picks
    return dict(Counter([holdings[bisect(ends, (pick + 0.5) * step)] for pick in range(picks)]))
