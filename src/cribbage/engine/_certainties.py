"""What is true whatever the others hold: a card that wins at once, or one that is never worse.

The search only estimates, so its order of the cards is corrected by these facts.
"""

from functools import cache

from cribbage._partial import AnyCard, PartView, cards_of, peg_last, without_each
from cribbage.cards import cards_that_fit
from cribbage.engine._beliefs import FEW, could_hold, their_hand
from cribbage.engine._endings import the_show, worth_of_endings
from cribbage.engine._face_up import FaceUp
from cribbage.engine._objective import objective_for
from cribbage.engine._rated_move import RatedMove
from cribbage.engine._stakes import SKUNK_WORTH, WIN_CHANCE, Stakes
from cribbage.engine._view_facts import current_count, hidden_cards, holes_of
from cribbage.game import is_void
from cribbage.models import Ranks, each_rank, model_for, ranks_of
from cribbage.scoring import ScoreKind, peg_go

NEAR_END = 40  # holes: with more to go, this deal very seldom ends the game
_ROUNDING = 1e-12


def is_near_end(view: PartView) -> bool:
    return min(holes_of(view)) <= NEAR_END


def goes_out(view: PartView, card: AnyCard) -> bool:
    """Say whether laying ``card`` is sure to reach the target, by its own points or by a go."""
    holes = holes_of(view)[0] - peg_last([*view.play, card]).total
    if holes != 1 or is_void(view.rules, holes, ScoreKind.GO):
        return holes <= 0
    # A go would do it, and is sure if no card that anyone could hold still fits.
    hands = [could_hold(view, other) if size else [] for other, size in enumerate(view.hand_sizes)]
    hands[view.seat] = list(without_each(view.hand, [card]))
    total = view.total + card.pips
    any_fits = any(each.mask & cards_that_fit(total) for hand in hands for each in hand)
    return not any_fits and bool(peg_go((), total, last_card=False))


def sure_things_first(view: PartView, moves: list[RatedMove]) -> list[RatedMove]:
    """Return ``moves`` with any card that goes out put first, or in lowball, put last."""
    out, others = [], []
    for move in moves:
        if goes_out(view, *cards_of(move.action)):
            out.append(move)
        else:
            others.append(move)
    return others + out if view.rules.lowball else out + others


def is_exact_endgame(view: PartView) -> bool:
    """Say whether the end is near, with few enough hidden cards to try every holding."""
    return view.rules.players == 2 and hidden_cards(view) <= FEW and is_near_end(view)


class Endgame:
    """Plays each of our cards against every hand that the opponent may have, with both face up."""

    def __init__(self, view: PartView, stakes: Stakes = WIN_CHANCE) -> None:
        objective = objective_for(view, stakes, model_for(view.rules))
        self._objective = objective
        self._worth = worth_of_endings(view, objective, the_show(view, objective.model))
        self._result = cache(self._play_out)
        self._count = current_count(view)
        self._ours, self._holes = ranks_of(view.hand), holes_of(view)
        hand, holdings = their_hand(view)
        self._their_hands = [
            (ranks, score, ways) for ranks in holdings for score, ways in hand.totals(ranks).items()
        ]

    def tally(self, card: AnyCard) -> tuple[int, int, int]:
        """Return how many of their hands surely lose to ``card``, surely beat it, and are possible.

        It needs the default stakes, under which a worth is our chance of winning.
        """
        results = [
            (self._result(card.rank, ranks, score), ways)
            for ranks, score, ways in self._their_hands
        ]
        wins = sum([ways for chance, ways in results if chance > 1 - _ROUNDING])
        losses = sum([ways for chance, ways in results if chance == 0])
        return round(wins), round(losses), round(sum([ways for _, ways in results]))

    def unbeaten_first(self, moves: list[RatedMove]) -> list[RatedMove]:
        """Return ``moves``, which are best first, with no card left above one that dominates it.

        A card that is moved up takes the forecast of the card that it displaces, if that is better,
        so that its chance of winning is not shown as the lower.
        """
        ranked, waiting = [], moves.copy()
        while waiting:
            best = waiting[0]
            while better := next((each for each in waiting if self._dominates(each, best)), None):
                best = better
            later = max(best.forecast, waiting[0].forecast, key=self._objective.of_forecast)
            ranked.append(best._replace(forecast=later))
            waiting.remove(best)
        return ranked

    def _dominates(self, one: RatedMove, other: RatedMove) -> bool:
        """Say whether ``one`` is never worse than ``other``, and clearly better at least once.

        The two cards are compared against each hand that the opponent may hold.
        """
        (card,) = cards_of(one.action)
        (other_card,) = cards_of(other.action)
        if card.rank == other_card.rank:
            return False
        is_better, result = False, self._result
        for ranks, score, _ in self._their_hands:
            gain = result(card.rank, ranks, score) - result(other_card.rank, ranks, score)
            if gain < -_ROUNDING:
                return False
            # A skunk is worth a tiny part of a win, so a smaller gain may be traded for one.
            is_better |= gain > SKUNK_WORTH
        return is_better

    def _play_out(self, rank: int, theirs: Ranks, their_score: int) -> float:
        """Return the worth of laying ``rank``, if they hold ``theirs`` and show ``their_score``."""
        we, they = self._holes
        we -= self._count.points[rank]
        rest = dict(each_rank(self._ours))[rank]
        play = FaceUp(self._objective.rules, self._worth, their_score)
        worth, _, _ = play.ending(self._count.after(rank), rest, theirs, we, they, last=True)
        return worth
