"""Value each discard: the hand, the crib, what the cards kept will peg, and the board."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial
from typing import Any, NamedTuple, cast

from cribbage.analysis.internal import ONE, CribOdds, Throw, weigh_throws
from cribbage.engine._board import Board, TheShow
from cribbage.engine._choice import Choice, best_first
from cribbage.engine._model import Model
from cribbage.engine._odds import Odds, added, from_log_odds, log_odds, odds_of, tidied, tilt_to
from cribbage.engine._settings import SETTINGS
from cribbage.game import View
from cribbage.known import KnownDiscard, KnownView
from cribbage.rules import seats_of
from cribbage.tables import table


def owns_crib(view: View | KnownView) -> bool:
    assert view.seat is not None
    return view.rules.side_of(view.seat) == view.rules.side_of(view.dealer)


def weigh_discards(view: KnownView, model: Model) -> list[Choice]:
    rules, dealer = view.rules, owns_crib(view)
    hand = view.held + view.discards
    crib = CribOdds(hand, model.throws(rules, of_dealer=not dealer))
    options = weigh_throws(hand, dealer, rules, crib)
    if view.discards:  # it is thrown already, and only its chance is wanted
        options = [option for option in options if option.discard == view.discards]
    sign = -1 if rules.lowball else 1
    choices = []
    for option in options:
        crib_mean = option.crib_mean if dealer else -option.crib_mean
        points = {"hand": sign * option.hand_mean, "crib": sign * crib_mean}
        if pegs := model.pegging(option.keep, dealer=view.seat == view.dealer):
            points["pegging"] = sign * (pegs[0] - pegs[1])
        choices.append(Choice(KnownDiscard(view.seat, option.discard), points))
    if rules.players > 2:
        return best_first(_by_going_out(view, options, choices))
    deal = TheDeal(Board(view, model), crib)
    if deal.board.near_end:
        return best_first([_by_chance(deal, *both) for both in zip(options, choices, strict=True)])
    if deal.board.has_table:
        best, option = max(zip(choices, options, strict=True), key=lambda both: both[0].net)
        curve = cache(partial(deal.curve, option))
        choices = [c._replace(chance=partial(_on_curve, curve, c.net - best.net)) for c in choices]
    return best_first(choices)


def _by_chance(deal: "TheDeal", option: Throw, choice: Choice) -> Choice:
    chance = tidied(deal.chance(option))
    if not deal.board.has_table:
        return choice._replace(prospects=chance)

    def stages() -> dict[str, float]:
        hand = deal.chance(option, its_crib=False, its_pegging=False)
        return {"hand": hand, "crib": deal.chance(option, its_pegging=False), "pegging": chance}

    return choice._replace(prospects=chance, chance=lambda: chance, stages=stages)


def _on_curve(curve: Callable[[], tuple[float, float]], points: float) -> float:
    level, slope = curve()
    return tidied(from_log_odds(level + slope * points))


def _by_going_out(view: KnownView, options: Sequence[Throw], choices: list[Choice]) -> list[Choice]:
    """With more seats: when our own hand might finish the game, keep the one likeliest to."""
    rules, side = view.rules, view.rules.side_of(view.seat)
    holes = rules.targets[side] - view.scores[side]
    if rules.lowball or holes > SETTINGS.near_end // 3 or len(seats_of(rules, side)) > 1:
        return choices
    weighed = []
    for option, choice in zip(options, choices, strict=True):
        # Pegging, and any crib, bring a few points more that are not known yet.
        extra = rules.kept * SETTINGS.pegs_a_card + option.crib_mean * owns_crib(view) / 2
        chances = [from_log_odds(points + extra - holes) for points in option.points]
        weighed.append(choice._replace(prospects=tidied(sum(chances) / len(chances))))
    return weighed


class TheDeal:
    """Our chance before the cut, with a given discard."""

    def __init__(self, board: Board, crib: CribOdds | None) -> None:
        self.board, self._crib = board, crib

    @cached_property
    def _their_hand(self) -> Odds:
        return self.board.model.usual("pone_hand" if self.board.dealer else "dealer_hand")

    def chance(self, option: Throw, *, its_crib: bool = True, its_pegging: bool = True) -> float:
        """Without ``its_crib`` or ``its_pegging``, that part is taken to be a usual one."""
        pegs = (
            self.board.model.pegging(option.keep, dealer=self.board.dealer) if its_pegging else None
        )
        return self.with_odds(*self._hand_and_crib(option, its_crib), pegs)

    def with_odds(self, hand: Odds, crib: Odds, pegs: tuple[float, float] | None) -> float:
        board = self.board
        pegging = _pegging(board, pegs)
        chance = pegging.we_go_out * board.we_go_out + pegging.they_go_out * board.they_go_out
        if pegging.ours:
            show = TheShow(
                board, added(pegging.ours, hand), added(pegging.theirs, self._their_hand), crib
            )
            chance += (1 - pegging.we_go_out - pegging.they_go_out) * show.chance()
        return chance

    def curve(self, option: Throw) -> tuple[float, float]:
        """Far from the end: the log odds of winning, and what one net point adds to them."""
        hand, crib = self._hand_and_crib(option, True)
        pegging = _pegging(
            self.board, self.board.model.pegging(option.keep, dealer=self.board.dealer)
        )
        show = TheShow(
            self.board, added(pegging.ours, hand), added(pegging.theirs, self._their_hand), crib
        )
        slope = abs(log_odds(show.chance(1, 0)) - log_odds(show.chance(0, 1))) / 2
        return log_odds(show.chance()), slope

    def _hand_and_crib(self, option: Throw, its_crib: bool) -> tuple[Odds, Odds]:
        hand = odds_of(option.distribution.items())
        if not its_crib or self._crib is None:
            return hand, self.board.model.usual("crib")
        by_rank = self._crib.totals_by_starter(option.discard)
        by_suit = min(1.0, self._crib.suit_mean(option.discard))
        if not self.board.dealer:
            crib = odds_of(each for totals in by_rank for each in totals.items())
            return hand, added([1 - by_suit, by_suit], crib)
        # A starter that helps our hand often helps our crib too, so add them starter by starter.
        left = Counter([card.rank for card in self._crib.unseen])
        hands = Counter(zip([card.rank for card in option.starters], option.points, strict=True))
        both = odds_of(
            (points + more, weight * starters / left[rank])
            for (rank, points), starters in sorted(hands.items())
            for more, weight in by_rank[rank - 1].items()
        )
        return both, [1 - by_suit, by_suit]


class _Pegging(NamedTuple):
    we_go_out: float
    they_go_out: float
    ours: Odds  # these two are for when nobody pegs out
    theirs: Odds


def _pegging(board: Board, means: tuple[float, float] | None) -> _Pegging:
    """Take the results of the play from self-play, weighted to the means that we expect."""
    results = _usual_results(board.model, board.dealer)
    if means is not None:
        ours, theirs = (_tilt(board.model, board.dealer, n, round(means[n], 1)) for n in (0, 1))
        results = [(we, they, weight * ours[we] * theirs[they]) for we, they, weight in results]
    (our_holes, their_holes), whole = board.holes, sum([weight for *_, weight in results])
    we_out = they_out = 0.0
    short = []
    for we, they, weight in results:
        if we < our_holes and they < their_holes:
            short.append((we, they, weight))
        else:
            first = (
                _we_are_first(board) if we >= our_holes and they >= their_holes else we >= our_holes
            )
            we_out += weight * first / whole
            they_out += weight * (1 - first) / whole
    return _Pegging(
        we_out,
        they_out,
        odds_of((we, weight) for we, _, weight in short),
        odds_of((they, weight) for _, they, weight in short),
    )


def _we_are_first(board: Board) -> float:
    """When both would peg out: the chance that we get there first."""
    rows = _measured(board.model)["dealer_first"]
    dealer, pone = (min(n, len(rows)) for n in (board.holes if board.dealer else board.holes[::-1]))
    first: float = rows[dealer - 1][pone - 1] / ONE
    return first if board.dealer else 1 - first


def _measured(model: Model) -> Mapping[str, Any]:
    return (
        model.tables if "results" in model.tables else cast("Mapping[str, Any]", table("standard"))
    )


@lru_cache(maxsize=16)
def _usual_results(model: Model, dealer: bool) -> list[tuple[int, int, float]]:
    """Give each result of the play: our points, theirs, and how often it comes."""
    return [(d, p, n) if dealer else (p, d, n) for d, p, n in _measured(model)["results"]]


@lru_cache(maxsize=1_024)
def _tilt(model: Model, dealer: bool, whose: int, mean: float) -> list[float]:
    results = _usual_results(model, dealer)
    return tilt_to(odds_of(((we, they)[whose], weight) for we, they, weight in results), mean)
