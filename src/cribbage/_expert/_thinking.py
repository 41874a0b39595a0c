"""The engine's two questions: what is each move worth, and what may follow from here?

``weigh`` answers the first and ``forecast_now`` the second. Each passes the question to the module
for the phase of the deal. ``effort`` scales the number of hidden hands that are sampled.
"""

from collections.abc import Iterable
from functools import cache

from cribbage._checks import as_int
from cribbage._expert._beliefs import guesses, our_hand_odds
from cribbage._expert._laying import ThePlay
from cribbage._expert._many_seats import weigh_with_many_seats
from cribbage._expert._objective import Objective, Stakes, objective_for, played_for
from cribbage._expert._outlook import Forecast, Outlook, RatedMove, holes_of
from cribbage._expert._search import the_show
from cribbage._expert._throwing import TheDeal, weigh_discards
from cribbage._models import NO_POINTS, model_for
from cribbage._partial import UNKNOWN, PartHand, PartView, named_in, peg_last
from cribbage.errors import RulesError
from cribbage.game import MUGGINS_PHASES, Challenge, Claim, Phase, Show, head_start, settle_call
from cribbage.rules import holes_to_go, opponent_of
from cribbage.scoring import ScoreKind, bare_points

# The game points for a win, a skunk and a double skunk, or None to play just for the win.
Scheme = tuple[int, ...] | None

_THINNER_FOR_CALLS = 5  # there are some thirty calls to value, so each gets a fifth of the sample

THOROUGH = 5  # the effort of a review, a quiz, a hint, and advice on the command line
MOST_EFFORT = 1_000


def weigh(view: PartView, effort: float = 1, scheme: Scheme = None) -> list[RatedMove]:
    """Return the legal actions of a seat that is to act, best first."""
    objective = objective_for(view, played_for(scheme), model_for(view.rules))
    if view.phase is Phase.DISCARD:
        return weigh_discards(view, objective, effort)
    if view.phase is not Phase.PLAY:
        return _weigh_show_or_calls(view, objective, effort)
    if view.rules.players > 2:
        return weigh_with_many_seats(view, objective, effort)
    return ThePlay(view, objective, effort).rated_moves()


def has_chances(view: PartView) -> bool:
    """Say whether the tables were measured for this game, so that its chances may be shown."""
    rules, model = view.rules, model_for(view.rules)
    return model.is_measured and not rules.stinkhole and max(holes_of(view)) <= len(model.wins)


def expected(view: PartView, forecast: Forecast, stakes: Stakes) -> float:
    """Return the expected value of ``stakes`` over ``forecast``, such as the chance of winning."""
    mean = objective_for(view, stakes, model_for(view.rules)).of_forecast(forecast)
    # A forecast's chances add up to 1 only to within rounding, which must not spoil a certainty.
    sure = [each for each in (*stakes.won, *stakes.lost) if each and abs(mean - each) < 1e-12]
    return float(sure[0]) if sure else mean


def forecast_now(view: PartView, effort: float = 1, scheme: Scheme = None) -> Forecast:
    """Return what may follow for a seat, on turn or not, if both play well from here on.

    Raises:
        RulesError: The game is not over, and no win table covers its rules and scores.
    """
    if view.outcome:
        return _game_over(view, we_won=view.outcome.winner == view.rules.side_of(view.seat))
    if not has_chances(view):
        raise RulesError(
            f"there is no table of win chances for {view.rules!r} at these scores; there are "
            "tables for the two-player presets, without the stinkhole, up to their own targets"
        )
    objective = objective_for(view, played_for(scheme), model_for(view.rules))
    is_hidden = view.shown and (view.starter is None or UNKNOWN in view.shown[-1])
    if view.phase is Phase.CLAIM and is_hidden:  # we can't score it, so treat it as not yet shown
        return _in_the_show(view._replace(shown=view.shown[:-1]), objective, effort)
    if view.phase in MUGGINS_PHASES:
        forecast = []
        for true, chance in _true_scores(view).items():
            scores = _scores_after(view, _awards(view, _true_call(view, true), true))
            after = _forecast_at(view, scores, objective, effort)
            forecast += [(chance * share, outlook) for share, outlook in after]
        return forecast
    if view.phase is Phase.DEAL:
        return _before_the_deal(view)
    if view.phase is Phase.SHOW:
        return _in_the_show(view, objective, effort)
    if view.phase is Phase.PLAY:
        if view.seat in view.to_act:
            return weigh(view, effort, scheme)[0].forecast
        return ThePlay(view, objective, effort).waiting()
    if len(view.hand) + len(view.discards) < view.rules.dealt:  # the throw is not known
        deal = TheDeal(view, objective, effort)
        return deal.forecast(view.hand, our_hand_odds(view), objective.model.crib)
    return weigh_discards(view, objective, effort)[0].forecast


def _game_over(view: PartView, *, we_won: bool) -> Forecast:
    """Return the forecast of a finished game, in which nothing more is to come."""
    holes = holes_of(view)
    if min(holes) > 0:  # a resignation, which is valued as a win by one hole
        we_are_out = we_won != view.rules.lowball
        holes = (0, 1) if we_are_out else (1, 0)
    return [(1.0, Outlook(we_deal=True, holes=holes))]  # who deals no longer matters


def _before_the_deal(view: PartView) -> Forecast:
    """Return the forecast before the cards are dealt, with any bonus for the first pone.

    An outlook describes a deal in progress, so this is given as the very end of the previous deal,
    which the other seat dealt.
    """
    ours, theirs = holes_of(view)
    we_deal = view.owns_crib
    bonus = head_start(view.rules, view.scores)
    holes = (ours, theirs - bonus) if we_deal else (ours - bonus, theirs)
    return [(1.0, Outlook(not we_deal, holes))]


def _in_the_show(view: PartView, objective: Objective, effort: float) -> Forecast:
    """Return the forecast during the show. The hands in ``view.shown`` are taken as pegged."""
    shown = set(map(view.shown_by, range(len(view.shown))))
    likely = [] if 1 - view.seat in shown else guesses(view, objective, effort)
    show = the_show(view, objective.model, likely)
    ours = NO_POINTS if view.seat in shown else show.hands[0]
    crib = NO_POINTS if view.crib_is_shown else show.crib
    return [(1.0, show._replace(hands=(ours, show.hands[1]), crib=crib))]


def _weigh_show_or_calls(view: PartView, objective: Objective, effort: float) -> list[RatedMove]:
    """Return the one move of showing a hand, or each call in muggins, rated.

    Any truthful call comes first, and the rest are in order of net points.
    """

    @cache
    def forecast(scores: tuple[int, ...]) -> Forecast:
        return _forecast_at(view, scores, objective, effort) if has_chances(view) else []

    moves, odds = [], _true_scores(view) if view.phase in MUGGINS_PHASES else {0: 1.0}
    for action in view.shows_and_calls:
        gain, after = 0.0, []
        for true, chance in odds.items():
            # A show pegs nothing here: its points are in its forecast.
            pegs = [] if isinstance(action, Show) else _awards(view, action, true)
            gain += chance * objective.sign * sum([n if s == view.seat else -n for s, n in pegs])
            after += [(chance * p, outlook) for p, outlook in forecast(_scores_after(view, pegs))]
        moves.append(RatedMove(action, {"now": gain}, objective.of_forecast(after), after))
    honest = true_calls(view)
    return sorted(moves, key=lambda move: (move.action not in honest, -move.net))


def _scores_after(view: PartView, awards: Iterable[tuple[int, int]]) -> tuple[int, ...]:
    """Return the scores once the ``awards`` are pegged, stopping if a side goes out."""
    scores, rules = list(view.scores), view.rules
    for seat, points in awards:
        if min(holes_to_go(rules, scores)) > 0:
            scores[rules.side_of(seat)] += points
    return tuple(scores)


def _forecast_at(
    view: PartView, scores: tuple[int, ...], objective: Objective, effort: float
) -> Forecast:
    """Return what may follow a show, or a call in muggins.

    ``scores`` include any points for the call. The points of a show are in the forecast instead.
    """
    view = view._replace(scores=scores)
    if min(holes_of(view)) <= 0:  # the game is over, so who deals no longer matters
        return [(1.0, Outlook(we_deal=True, holes=holes_of(view)))]
    if view.phase is Phase.SHOW or view.shown:  # a show, or a call about a hand just shown
        return _in_the_show(view, objective, effort)
    return ThePlay(view, objective, effort / _THINNER_FOR_CALLS).waiting()


def as_effort(effort: int) -> int:
    """Return the effort as an int, or raise if it is out of range."""
    effort = as_int(effort, "effort")
    if not 1 <= effort <= MOST_EFFORT:
        raise RulesError(f"effort must be from 1 to {MOST_EFFORT:,}, not {effort}")
    return effort


def true_calls(view: PartView) -> list[Claim | Challenge]:
    """Return the truthful claim or challenge that is due, if any is.

    There are several if suits that are not known decide it.
    """
    if view.phase not in MUGGINS_PHASES:
        return []
    return [_true_call(view, true) for true in _true_scores(view)]


def _true_call(view: PartView, true: int) -> Claim | Challenge:
    seat = view.to_act[0]
    return Claim(seat, true) if view.claim is None else Challenge(seat, true - view.claim)


def _true_scores(view: PartView) -> dict[int, float]:
    """Return the points that the card, hand or crib being claimed may have, with their chances.

    A claim that awaits a challenge cannot be an overclaim. So if it is more than we can allow for,
    it must include cards or suits that we don't know, and we believe it.
    """
    if not view.shown:
        return {peg_last(view.play).total: 1}
    hand = PartHand(view.shown[-1], view.starter, view.crib_is_shown)
    odds: dict[int, float] = {hand.score.total: 1}
    if view.starter and hand.has_every_rank:
        is_ours = not hand.is_crib and view.shown_by(len(view.shown) - 1) == view.seat
        named = named_in(view.seen_cards())
        odds = view.scores_of(view.held).distribution if is_ours else hand.odds(named)
    possible = {points: chance for points, chance in odds.items() if points >= (view.claim or 0)}
    whole = sum(possible.values())
    return {points: chance / whole for points, chance in possible.items()} or {view.claim or 0: 1}


def _awards(view: PartView, call: Claim | Challenge, true: int) -> list[tuple[int, int]]:
    """Return the (seat, points) that ``call`` leads to, in order, if ``true`` is the true count.

    After a claim that is too low, the opponent is assumed to call every point missed.
    """
    rules, score = view.rules, bare_points(ScoreKind.CLAIM, true)
    claimer = view.shown_by(len(view.shown) - 1) if view.shown else view.layers[-1]
    if view.claim is None:
        stages = settle_call(rules, score, call.points, called=true - call.points)
    else:
        stages = settle_call(rules, score, view.claim, call.points)[1:]
    return [
        (claimer, sum([own.total for own, _ in stages])),
        (opponent_of(rules, claimer), sum([other.total for _, other in stages])),
    ]
