"""The engine's questions: what is each move worth, and what may follow from here?"""

from functools import cache

from cribbage.cards import UNKNOWN
from cribbage.engine._beliefs import guesses, their_hand_odds
from cribbage.engine._calls import awards, true_call
from cribbage.engine._certainties import Endgame, is_exact_endgame, sure_things_first
from cribbage.engine._effort import THOROUGH
from cribbage.engine._endings import the_show
from cribbage.engine._laying import ThePlay
from cribbage.engine._many_seats import weigh_with_many_seats
from cribbage.engine._objective import Forecast, Objective, Outlook, holes_of, objective_for
from cribbage.engine._rated_move import RatedMove
from cribbage.engine._showing import our_hand_odds
from cribbage.engine._stakes import Stakes, game_point_stakes, played_for
from cribbage.engine._throwing import TheDeal, weigh_discards
from cribbage.errors import RulesError
from cribbage.game import Challenge, Claim, Phase
from cribbage.known import KnownView
from cribbage.models import NO_POINTS, model_for

Scheme = tuple[int, ...] | None


def weigh(view: KnownView, effort: float = 1, scheme: Scheme = None) -> list[RatedMove]:
    """Return the legal actions of a seat that is to act, best first."""
    objective = objective_for(view, played_for(scheme), model_for(view.rules))
    if view.phase is Phase.DISCARD:
        return weigh_discards(view, objective)
    if view.phase is not Phase.PLAY:
        return _weigh_calls(view, objective, effort)
    if view.rules.players > 2:
        return sure_things_first(view, weigh_with_many_seats(view, objective, effort))
    choices = ThePlay(view, objective, effort).choices()
    if is_exact_endgame(view):
        choices = Endgame(view, game_point_stakes(scheme)).unbeaten_first(choices)
    return sure_things_first(view, choices)


def has_chances(view: KnownView) -> bool:
    """Say whether the tables were measured for this game, so that its chances may be shown."""
    rules, model = view.rules, model_for(view.rules)
    return model.is_measured and not rules.stinkhole and max(holes_of(view)) <= len(model.wins)


def expected(view: KnownView, forecast: Forecast, stakes: Stakes) -> float:
    """Return the average of the stakes, such as the chance of winning, over a forecast."""
    mean = objective_for(view, stakes, model_for(view.rules)).of_forecast(forecast)
    # A forecast's chances add up to 1 only to within rounding, which must not spoil a certainty.
    sure = [each for each in (*stakes.won, *stakes.lost) if each and abs(mean - each) < 1e-12]
    return float(sure[0]) if sure else mean


def in_parts(view: KnownView, choice: RatedMove, stakes: Stakes) -> dict[str, float]:
    """Return what allowing for each part of a move adds to the average of the stakes."""
    parts, before = {}, 0.0
    for name, forecast in choice.forecasts.items():
        mean = expected(view, forecast, stakes)
        parts[name], before = mean - before, mean
    return parts


def forecast_now(view: KnownView, effort: float = 1, scheme: Scheme = None) -> Forecast:
    """Say what may follow for a seat, on turn or not, if both play well from here on."""
    if view.outcome:
        # A resignation counts as a plain win, as if both were at the end.
        is_out = (view.outcome.winner == view.rules.side_of(view.seat)) != view.rules.lowball
        resigned = (0, 1) if is_out else (1, 0)
        return [(1.0, Outlook(True, resigned if min(holes_of(view)) > 0 else holes_of(view)))]
    if not has_chances(view):
        raise RulesError(
            f"there is no table of win chances for {view.rules!r} at these scores; there are "
            "tables for the two-player presets, without the stinkhole, up to their own targets"
        )
    objective = objective_for(view, played_for(scheme), model_for(view.rules))
    is_hidden = view.shown and (view.starter is None or UNKNOWN in view.shown[-1].cards)
    if view.phase is Phase.CLAIM and is_hidden:  # then the count to come is a matter of odds
        return _in_the_show(view._replace(shown=view.shown[:-1]), objective, effort)
    if call := true_call(view):
        return _after_a_call(view, _scores_after(view, call), objective, effort)
    if view.phase is Phase.DEAL:
        return _before_the_deal(view)
    if view.phase is Phase.SHOW:
        return _in_the_show(view, objective, effort)
    if view.phase is Phase.PLAY:
        if view.seat in view.to_act:
            return weigh(view, effort, scheme)[0].forecast
        return ThePlay(view, objective, effort).waiting()
    if len(view.hand) + len(view.discards) < view.rules.dealt:  # the throw is not known
        deal = TheDeal(view, objective.model)
        outlook = deal.outlook(our_hand_odds(view), objective.model.crib, deal.pegs_with(view.hand))
        return [(1.0, outlook)]
    return weigh_discards(view, objective)[0].forecast


def _before_the_deal(view: KnownView) -> Forecast:
    """That is the end of a deal by the other seat, in which nothing more is to come."""
    (ours, theirs), we_deal = holes_of(view), view.seat == view.dealer
    bonus = 0 if any(view.scores) else view.rules.pone_bonus
    holes = (ours, theirs - bonus) if we_deal else (ours - bonus, theirs)
    return [(1.0, Outlook(not we_deal, holes))]


def _in_the_show(view: KnownView, objective: Objective, effort: float) -> Forecast:
    """Whatever has been shown has been pegged."""
    shown = {"crib" if each.is_crib else each.seat for each in view.shown}
    show, theirs = the_show(view, objective.model), NO_POINTS
    if 1 - view.seat not in shown:
        theirs = their_hand_odds(view, objective.model, guesses(view, objective, effort))
    ours = NO_POINTS if view.seat in shown else show.hands[0]
    crib = NO_POINTS if "crib" in shown else show.crib
    return [(1.0, show._replace(hands=(ours, theirs), crib=crib))]


def _weigh_calls(view: KnownView, objective: Objective, effort: float) -> list[RatedMove]:
    """Value a show, or each call in muggins. The true call comes first, even in lowball."""

    @cache
    def forecast(scores: tuple[int, ...]) -> Forecast:
        return _after_a_call(view, scores, objective, effort) if has_chances(view) else []

    choices = []
    for action in view.calls:
        pegs = awards(view, action) if isinstance(action, Claim | Challenge) else []
        gain = objective.sign * sum([n if seat == view.seat else -n for seat, n in pegs])
        after = forecast(_scores_after(view, action))
        choices.append(
            RatedMove(action, {"now": gain}, objective.of_forecast(after), {"now": after})
        )
    honest = true_call(view)
    return sorted(choices, key=lambda choice: (choice.action != honest, -choice.net))


def _scores_after(view: KnownView, call: object) -> tuple[int, ...]:
    scores, rules = list(view.scores), view.rules
    for seat, points in awards(view, call) if isinstance(call, Claim | Challenge) else ():
        if all(map(int.__lt__, scores, rules.targets)):
            scores[rules.side_of(seat)] += points
    return tuple(scores)


def _after_a_call(
    view: KnownView, scores: tuple[int, ...], objective: Objective, effort: float
) -> Forecast:
    view = view._replace(scores=scores)
    if min(holes_of(view)) <= 0:
        return [(1.0, Outlook(True, holes_of(view)))]
    if view.shown or view.phase is Phase.SHOW:
        return _in_the_show(view, objective, effort)
    # There are some thirty calls to value, so each gets less thought.
    return ThePlay(view, objective, effort / THOROUGH).waiting()
