"""What holds whatever the others have: a win that is there, and a card that is never worse.

These overrule the estimates.
"""

from functools import cache

from cribbage.cards import KnownCard, cards_that_fit, without_each
from cribbage.engine._beliefs import FEW, could_hold, hidden_cards, their_hand
from cribbage.engine._endings import the_show, worth_of_endings
from cribbage.engine._face_up import FaceUp
from cribbage.engine._objective import holes_of, objective_for
from cribbage.engine._rated_move import RatedMove
from cribbage.engine._stakes import SKUNK, WIN_CHANCE, Stakes
from cribbage.game import is_void
from cribbage.known import KnownView, cards_of
from cribbage.models import Ranks, count_of, each_rank, model_for, ranks_of
from cribbage.scoring import ScoreKind, peg_go, peg_known

NEAR_END = 40  # holes: with more to go, this deal very seldom ends the game
_ROUNDING = 1e-12


def is_near_end(view: KnownView) -> bool:
    return min(holes_of(view)) <= NEAR_END


def goes_out(view: KnownView, card: KnownCard) -> bool:
    """Say whether a card reaches the target, with any go that nobody could take away."""
    holes = holes_of(view)[0] - peg_known([*view.play, card]).total
    if holes != 1 or is_void(view.rules, holes, ScoreKind.GO):
        return holes <= 0
    hands = [could_hold(view, other) if size else [] for other, size in enumerate(view.hand_sizes)]
    hands[view.seat] = list(without_each(view.hand, [card]))
    total = view.total + card.pips
    fits = any(each.mask & cards_that_fit(total) for hand in hands for each in hand)
    return not fits and bool(peg_go((), total, last_card=False))


def sure_things_first(view: KnownView, choices: list[RatedMove]) -> list[RatedMove]:
    """Put first any card that wins at once, or in lowball put last any that loses at once."""
    lowball = view.rules.lowball
    return sorted(choices, key=lambda each: goes_out(view, *cards_of(each.action)) == lowball)


def is_exact_endgame(view: KnownView) -> bool:
    return view.rules.players == 2 and hidden_cards(view) <= FEW and is_near_end(view)


class Endgame:
    """Our cards against each holding that the opponent may have, with both hands face up."""

    def __init__(self, view: KnownView, stakes: Stakes = WIN_CHANCE) -> None:
        objective = objective_for(view, stakes, model_for(view.rules))
        self._objective = objective
        self._worth = worth_of_endings(view, objective, the_show(view, objective.model))
        self._result = cache(self._play_out)
        self._count = count_of([card.rank for card in view.play])
        self._ours, self._holes = ranks_of(view.hand), holes_of(view)
        hand, holdings = their_hand(view)
        # Each set of ranks, with each total in the show, and the number of ways to hold that.
        self._holdings = [
            (each, *total) for each in holdings for total in hand.totals(each).items()
        ]

    def tally(self, card: KnownCard) -> tuple[int, int, int]:
        """Count the holdings that surely lose to a card, those that surely beat it, and all."""
        results = [(self._result(card.rank, *each[:2]), each[2]) for each in self._holdings]
        wins = sum([ways for chance, ways in results if chance > 1 - _ROUNDING])
        losses = sum([ways for chance, ways in results if chance == 0])
        return round(wins), round(losses), round(sum([ways for _, ways in results]))

    def unbeaten_first(self, choices: list[RatedMove]) -> list[RatedMove]:
        """Never rank a card above one that beats it, or give it better prospects."""
        ranked, waiting = [], choices.copy()
        while waiting:
            best = waiting[0]
            while better := next((each for each in waiting if self._beats(each, best)), None):
                best = better
            later = max(best.forecast, waiting[0].forecast, key=self._objective.of_forecast)
            ranked.append(best._replace(forecasts={**best.forecasts, "later": later}))
            waiting.remove(best)
        return ranked

    def _beats(self, one: RatedMove, other: RatedMove) -> bool:
        """Say whether a card does as well against every holding, and better against one."""
        (card,), (other_card,) = cards_of(one.action), cards_of(other.action)
        if card.rank == other_card.rank:
            return False
        is_better, result = False, self._result
        for ranks, shows, _ in self._holdings:
            gain = result(card.rank, ranks, shows) - result(other_card.rank, ranks, shows)
            if gain < -_ROUNDING:
                return False
            is_better |= gain > SKUNK  # less than that may rightly be given up for a skunk
        return is_better

    def _play_out(self, rank: int, theirs: Ranks, shows: int) -> float:
        count, ours, (we, they) = self._count, dict(each_rank(self._ours))[rank], self._holes
        play = FaceUp(self._objective, self._worth, shows)
        return play.ending(count.after(rank), ours, theirs, we - count.points[rank], they, True)[0]
