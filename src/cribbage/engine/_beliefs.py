"""What the opponent probably holds, given what good players keep and how this one has played."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, zip_longest
from math import exp
from typing import NamedTuple

from cribbage.cards import KnownCard, began_a_count
from cribbage.engine._objective import Objective, holes_of
from cribbage.engine._opponent import Turn
from cribbage.engine._showing import PartlySeen
from cribbage.game import Phase, ruled_out
from cribbage.known import KnownView
from cribbage.models import ONE, Count, Model, Odds, Ranks, count_of, odds_of, ranks_of, set_indexes

GUESSES = 80  # at the usual effort
FEW = 2  # with no more hidden cards than this, every holding is gone through
SURPRISE = 0.01  # the least chance of any card laid, so that odd play never rules a hand out
BRINK = 8, 16  # between these holes, a dealer comes to keep cards for the play and not the show
TASTE = 2  # there, each net point that a keep pegs adds this to its log odds


class Guess(NamedTuple):
    """One thing that the opponent may still hold."""

    ranks: Ranks
    chance: float
    # What the whole hand may count in the show, with the chance of each, since suits are not
    # guessed. It is 0 if the starter is not known.
    shows: Sequence[tuple[int, float]]


def nearness(holes: int, close: int, far: int) -> float:
    """Return 0 with ``far`` holes to go or more, rising evenly to 1 with ``close`` or fewer."""
    return min(1.0, max(0.0, (far - holes) / (far - close)))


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
    rates, flush = _keep_rates(view, objective, holdings)
    weights = {
        ranks: hand.ways[ranks] * rate + len(hand.flushes.get(ranks, ())) * flush
        for ranks, rate in rates.items()
    }
    for turn, rank, laid_since in _their_turns(view, objective):
        for ranks in weights:
            chances = turn.chances(tuple(sorted(laid_since + ranks)))
            weights[ranks] *= SURPRISE + next(chance for chance, it, _ in chances if it == rank)
    if hidden_cards(view) > FEW:
        # In this order, the picks have the right share of each total in the show.
        in_order = {
            ranks: weights[ranks] for ranks in sorted(weights, key=hand.by_rank.__getitem__)
        }
        weights = _evenly_picked(in_order, max(1, round(GUESSES * effort)))
    found, whole = [], sum(weights.values())
    for ranks, weight in weights.items():
        totals = hand.totals(ranks, rates[ranks], flush)
        shows = [(points, share / sum(totals.values())) for points, share in totals.items()]
        found.append(Guess(ranks, weight / whole, shows))
    return found


def their_hand_odds(view: KnownView, model: Model, likely: Sequence[Guess]) -> Odds:
    if view.starter is None:
        return model.role(dealer=view.seat != view.dealer).hand
    return odds_of((points, g.chance * share) for g in likely for points, share in g.shows)


def _keep_rates(
    view: KnownView, objective: Objective, holdings: Sequence[Ranks]
) -> tuple[dict[Ranks, float], float]:
    """Return how readily the hand with each holding is kept, and how much more as a flush."""
    is_dealer = view.seat != view.dealer
    role, laid = objective.model.role(dealer=is_dealer), ranks_of(view.laid_by(1 - view.seat))
    places = set_indexes(view.rules.kept)
    keeps = {ranks: tuple(sorted(laid + ranks)) for ranks in holdings}
    rates = {ranks: role.keeps[places[keep]] / ONE for ranks, keep in keeps.items()}
    # In lowball, nobody wants to peg out.
    brink = nearness(holes_of(view)[1], *BRINK) if is_dealer and objective.sign > 0 else 0
    for ranks, keep in keeps.items() if brink else ():
        own, other = role.pegs_with(keep)
        rates[ranks] = rates[ranks] ** (1 - brink) * exp(brink * TASTE * (own - other))
    return rates, (1 - brink) * role.flush / ONE


def _their_turns(view: KnownView, objective: Objective) -> Iterator[tuple[Turn, int, Ranks]]:
    """Yield each turn that the opponent has had, its card, and that card with its later ones."""
    ranks, replayed = tuple([int(played.card.rank) for played in view.laid]), [*_replayed(view)]
    theirs = [at for at, played in enumerate(view.laid) if played.seat != view.seat]
    for earlier_turns, at in enumerate(theirs):
        (count, _), since = replayed[at], theirs[earlier_turns:]
        holes_then = holes_of(view)[1] + sum([replayed[each][1] for each in since])
        we_said_go = count.total and at - 1 in theirs
        our_cards = 0 if we_said_go else view.rules.kept - (at - earlier_turns)
        turn = Turn(objective, count, ranks[:at], holes_then, our_cards)
        yield turn, ranks[at], tuple([ranks[each] for each in since])


def _replayed(view: KnownView) -> Iterator[tuple[Count, int]]:
    """Yield the count that each card was laid on, and what it pegged, with any go."""
    count = count_of()
    for played, following in zip_longest(view.laid, view.laid[1:]):
        ends_it = began_a_count(following.card, following.total) if following else not view.play
        after = count.after(played.card.rank)
        yield count, count.points[played.card.rank] + (after.go if ends_it else 0)
        count = count_of() if ends_it else after


def _evenly_picked(weights: dict[Ranks, float], picks: int) -> dict[Ranks, float]:
    """Pick so many holdings, each as often as it is probable, and say how often.

    Lay the weights end to end, and pick at equal steps along them. Unlike random picks, that gives
    one view one answer.
    """
    holdings, ends = list(weights), list(accumulate(weights.values()))
    step = ends[-1] / picks
    return dict(Counter([holdings[bisect(ends, (pick + 0.5) * step)] for pick in range(picks)]))
