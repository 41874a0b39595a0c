"""The engine's two questions: what is each move worth, and what is our chance now?"""

from functools import partial

from cribbage.cards import UNKNOWN
from cribbage.engine._beliefs import guesses
from cribbage.engine._board import Board, TheShow, crib_odds, our_hand_odds, their_hand_odds
from cribbage.engine._choice import Choice
from cribbage.engine._laying import ThePlay, guesses_for, weigh_cards
from cribbage.engine._many_seats import weigh_with_many_seats
from cribbage.engine._model import Model, model_for
from cribbage.engine._odds import NO_POINTS, tidied
from cribbage.engine._settings import SETTINGS
from cribbage.engine._throwing import TheDeal, weigh_discards
from cribbage.errors import RulesError
from cribbage.game import Challenge, Claim, Phase, settle_challenge, settle_claim
from cribbage.known import KnownPlayed, KnownView
from cribbage.rules import opponent_of
from cribbage.scoring import ScoreKind, bare_points, peg_known, score_known


def weigh(view: KnownView, effort: float = 1, model: Model | None = None) -> list[Choice]:
    """Return the legal actions of a seat that is to act, best first."""
    model = model or model_for(view.rules)
    if view.phase is Phase.DISCARD:
        return weigh_discards(view, model)
    if view.phase is Phase.PLAY:
        return (weigh_cards if view.rules.players == 2 else weigh_with_many_seats)(
            view, model, effort
        )
    return _weigh_calls(view)


def true_call(view: KnownView) -> Claim | Challenge | None:
    """Muggins: return the truthful claim or challenge, if one is due from anybody."""
    if view.counting is None:
        return None
    seat, points = view.to_act[0], _true_count(view)
    return Claim(seat, points) if view.claim is None else Challenge(seat, points - view.claim)


def _true_count(view: KnownView) -> int:
    """Return what the card or hand being counted is worth.

    A claim that awaits a challenge is no overclaim. If it is more than we can see, then it
    includes cards or suits that we don't know.
    """
    counting = view.counting
    assert counting is not None
    if isinstance(counting, KnownPlayed):
        return peg_known(view.play).total
    sure = score_known(counting.cards, view.starter, crib=counting.is_crib).total
    return max(sure, view.claim or 0)


def has_chances(view: KnownView) -> bool:
    return view.rules.players == 2 and Board(view, model_for(view.rules)).has_table


def chance_now(view: KnownView, effort: float = 1) -> float:
    """Return a seat's chance of winning, if it plays well from here on."""
    if view.outcome:
        return float(view.outcome.winner == view.rules.side_of(view.seat))
    if not has_chances(view):
        raise RulesError(
            f"there is no table of win chances for {view.rules!r} at these scores; there are "
            "tables for the two-player presets, without the stinkhole, up to their own targets"
        )
    model = model_for(view.rules)
    is_hidden = view.shown and (view.starter is None or UNKNOWN in view.shown[-1].cards)
    if view.phase is Phase.CLAIM and is_hidden:  # then the count to come is a matter of odds
        return _in_the_show(view._replace(shown=view.shown[:-1]), model)
    if call := true_call(view):
        return _after_call(view, call)
    if view.phase is Phase.DEAL:
        return _before_the_deal(view, model)
    if (
        view.phase in (Phase.DISCARD, Phase.CUT)
        and len(view.hand) + len(view.discards) < view.rules.dealt
    ):
        hand, deal = (
            our_hand_odds(view),
            TheDeal(Board(view, model), None),
        )  # the throw is not known
        pegs = model.pegging(view.hand, dealer=view.seat == view.dealer)
        return tidied(deal.with_odds(hand, model.usual("crib"), pegs))
    if view.phase is Phase.SHOW:
        return _in_the_show(view, model)
    if view.phase is Phase.PLAY and view.seat not in view.to_act:
        return ThePlay(view, model, guesses_for(view, effort)).chance_while_waiting()
    best = (
        weigh_cards(view, model, effort)
        if view.phase is Phase.PLAY
        else weigh_discards(view, model)
    )[0]
    assert best.chance is not None
    return best.chance()


def _before_the_deal(view: KnownView, model: Model) -> float:
    board = Board(view, model)
    dealer, pone = board.holes if board.dealer else board.holes[::-1]
    bonus = 0 if any(view.scores) else view.rules.pone_bonus
    return board.before_a_deal(dealer, pone - bonus, we_deal=board.dealer)[0]


def _in_the_show(view: KnownView, model: Model) -> float:
    """Whatever has been shown has been pegged."""
    shown = {"crib" if each.is_crib else each.seat for each in view.shown}
    seat = view.seat
    ours = NO_POINTS if seat in shown else our_hand_odds(view)
    theirs = NO_POINTS
    if 1 - seat not in shown:
        theirs = their_hand_odds(view, model, guesses(view, model, SETTINGS.exact_guesses))
    crib = NO_POINTS if "crib" in shown else crib_odds(view, model)
    return tidied(TheShow(Board(view, model), ours, theirs, crib).chance())


def _weigh_calls(view: KnownView) -> list[Choice]:
    """Value a show, or each call in muggins. The true call comes first, even in lowball."""
    choices, sign, known = [], -1 if view.rules.lowball else 1, has_chances(view)
    for action in view.calls:
        if isinstance(action, Claim | Challenge):
            awards = _awards(view, action)
            gain = sum([points if seat == view.seat else -points for seat, points in awards])
            chance = partial(_after_call, view, action)
        else:
            gain, chance = 0, partial(chance_now, view)
        choices.append(Choice(action, {"now": sign * gain}, chance=chance if known else None))
    honest = true_call(view)
    return sorted(choices, key=lambda choice: (choice.action != honest, -choice.net))


def _awards(view: KnownView, call: Claim | Challenge) -> list[tuple[int, int]]:
    """Give who pegs what for a call, in order, against an opponent who misses nothing."""
    assert view.counting is not None
    rules, claimer, true = view.rules, view.counting.seat, _true_count(view)
    if view.claim is not None:
        own, other = settle_challenge(rules, true - view.claim, call.points)
    else:
        own, other = settle_claim(rules, bare_points(ScoreKind.CLAIM, true), call.points)
        if missed := max(0, true - call.points):
            _, other = settle_challenge(rules, missed, missed)
    return [(claimer, own.total), (opponent_of(rules, claimer), other.total)]


def _after_call(view: KnownView, call: Claim | Challenge) -> float:
    scores, rules = list(view.scores), view.rules
    for seat, points in _awards(view, call):
        scores[seat] += points
        if scores[seat] >= rules.target:
            return float((seat == view.seat) != rules.lowball)
    view, model = view._replace(scores=tuple(scores)), model_for(rules)
    if view.shown:
        return _in_the_show(view, model)
    # There are some thirty calls to value, so each gets a little thought.
    return ThePlay(view, model, guesses_for(view, 0.1)).chance_while_waiting()
