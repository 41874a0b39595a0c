"""Version 1 of the save format. Released keys and kinds must be read for ever."""

from types import SimpleNamespace
from typing import Any

from cribbage.cards._card import DECK, as_card
from cribbage.cards._hand import Hand
from cribbage.cards._play import MAX_COUNT, Play
from cribbage.game import _actions as act
from cribbage.game import _events as ev
from cribbage.game._outcome import Outcome
from cribbage.game._state import Phase, State
from cribbage.game._views import View
from cribbage.records._game import Game, awaits_chance, begin, recorded
from cribbage.records._match import Match
from cribbage.records._possible import check_state, check_view
from cribbage.records._shapes import (
    Fault,
    Shape,
    many,
    number,
    one_of,
    optional,
    plain,
    record,
    typed,
    within,
    word,
)
from cribbage.rules import MAX_TARGET, Rules
from cribbage.scoring._kinds import ScoreKind
from cribbage.scoring._score import Score, ScoreItem

FORMAT = "cribbage"
VERSION = 1

_NUMBER, _NATURAL, _FLAG = number(), number(0), plain(bool)
_SEAT, _COUNT = number(0, 3), number(1, MAX_COUNT)
_SEATS, _PEGS = many(_SEAT, 4), many(number(0, MAX_TARGET), 4)
_CARD = Shape(str, lambda data: as_card(typed(data, str)))
_CARDS, _HAND, _PLAY = (many(_CARD, len(DECK), build) for build in (tuple, Hand, Play))
_HANDS = many(_HAND, 4)

_RULES = record(
    Rules,
    players=_NUMBER,
    partners=_FLAG,
    dealt=_NUMBER,
    kept=_NUMBER,
    dealt_to_crib=_NUMBER,
    target=_NUMBER,
    skunk_margins=many(_NUMBER, 2),
    pone_bonus=_NUMBER,
    single_count=_FLAG,
    lowball=_FLAG,
    muggins=_FLAG,
)
_SCORE = record(
    Score, items=many(record(ScoreItem, kind=word(ScoreKind), cards=_CARDS, points=_NUMBER))
)


def _kind(kind: type, /, **fields: Shape) -> tuple[type, Shape]:
    return kind, record(kind, **fields)


def _scored(seat: int, score: Score) -> ev.Scored:
    if not score.items:
        raise Fault("an award cannot be empty", ".score")
    return ev.Scored(seat, score)


def _game_over(outcome: Outcome, scores: tuple[int, ...]) -> ev.GameOver:
    if len(scores) < 2 or len(outcome.skunks) != len(scores) or outcome.winner >= len(scores):
        raise Fault("the outcome and the scores must have the same two or more sides")
    return ev.GameOver(outcome, scores)


_ACTIONS = {
    "deal": _kind(act.Deal, hands=_HANDS, crib=_HAND),
    "cut": _kind(act.Cut, starter=_CARD),
    "discard": _kind(act.Discard, seat=_NUMBER, cards=_HAND),
    "play_card": _kind(act.PlayCard, seat=_NUMBER, card=_CARD),
    "show": _kind(act.Show, seat=_NUMBER),
    "claim": _kind(act.Claim, seat=_NUMBER, points=_NUMBER),
    "challenge": _kind(act.Challenge, seat=_NUMBER, points=_NUMBER),
}
_ACTION = one_of(_ACTIONS)
_OUTCOME = record(Outcome, winner=_SEAT, skunks=many(number(0, 2), 4))
_EVENTS = {
    "cut_for_deal": _kind(ev.CutForDeal, cards=_CARDS),
    "dealt": _kind(ev.Dealt, dealer=_SEAT, hands=many(optional(_HAND), 4), crib=optional(_HAND)),
    "discarded": _kind(ev.Discarded, seat=_SEAT, cards=optional(_HAND)),
    "starter_cut": _kind(ev.StarterCut, starter=_CARD),
    "played": _kind(ev.Played, seat=_SEAT, card=_CARD, total=_COUNT),
    "said_go": _kind(ev.SaidGo, seat=_SEAT, total=_COUNT),
    "count_ended": _kind(ev.CountEnded, total=_COUNT),
    "shown": _kind(ev.Shown, seat=_SEAT, cards=_HAND, starter=_CARD, is_crib=_FLAG),
    "claimed": _kind(ev.Claimed, seat=_SEAT, points=_NATURAL),
    "challenged": _kind(ev.Challenged, seat=_SEAT, points=_NATURAL),
    "scored": (ev.Scored, record(_scored, seat=_SEAT, score=_SCORE)),
    "game_over": (ev.GameOver, record(_game_over, outcome=_OUTCOME, scores=_PEGS)),
}

_PUBLIC = {
    "rules": _RULES,
    "phase": word(Phase),
    "dealer": _SEAT,
    "deal_number": number(1),
    "to_act": _SEATS,
    "scores": _PEGS,
    "back_pegs": _PEGS,
    "starter": optional(_CARD),
    "play": _PLAY,
    "laid": many(_EVENTS["played"][1], len(DECK)),
    "gos": many(_EVENTS["said_go"][1], len(DECK)),
    "said_go": _SEATS,
    "claim": optional(_NATURAL),
}
_STATE = record(
    lambda **fields: check_state(State(**fields)),
    **_PUBLIC,
    hands=_HANDS,
    discards=_HANDS,
    crib=_HAND,
    shows=number(0, 5),
)


def document(shape: Shape) -> Shape:
    """A value that stands alone, under the format's name and version."""

    def read(data: Any) -> Any:
        fields = dict(typed(data, dict))
        if fields.pop("format", None) != FORMAT:
            raise Fault(f'expected "format": "{FORMAT}", with a "version" and a "kind"')
        version = within("version", number(1).read, fields.pop("version", None))
        if version > VERSION:
            raise Fault(
                f"version {version} is newer than this release reads ({VERSION}); "
                "upgrade cribbage-rules",
                ".version",
            )
        return shape.read(fields)

    return Shape(lambda value: {"format": FORMAT, "version": VERSION, **shape.write(value)}, read)


def _view(outcome: Outcome | None, legal_actions: tuple[act.Action, ...], **fields: Any) -> View:
    view = check_view(View(**fields))
    if outcome != view.outcome:
        raise Fault("this does not follow from the scores", ".outcome")
    if legal_actions != view.legal_actions:
        raise Fault("these are not the seat's legal actions", ".legal_actions")
    return view


_VIEW = record(
    _view,
    seat=optional(_SEAT),
    **_PUBLIC,
    hand=_HAND,
    discards=_HAND,
    hand_sizes=many(_NATURAL, 4),
    crib_size=number(0, 5),
    shown=many(_EVENTS["shown"][1], 5),
    outcome=optional(_OUTCOME),
    # Whole documents, so that a client can send one back as it is.
    legal_actions=many(document(_ACTION), 100),
)


def _game(actions: tuple[act.Action, ...], **start: Any) -> Game:
    try:
        game = begin(**start)
    except TypeError as error:  # only metadata that never was JSON can cause this
        raise Fault(str(error), ".metadata") from None
    for place, action in enumerate(actions):
        game = within(f"actions[{place}]", recorded, game, action)
    if start["seed"] is not None and awaits_chance(game.state):
        raise Fault(f"they stop before the {game.state.phase} that is due", ".actions")
    return game


def _game_fields(game: Game) -> SimpleNamespace:
    first, cuts, seed = game._origin
    return SimpleNamespace(
        metadata=game.metadata,
        rules=first.rules,
        seed=seed,
        cuts=cuts,
        dealer=first.dealer,
        scores=first.scores,
        actions=game.actions,
    )


_GAME = record(
    _game,
    metadata=plain(dict),
    rules=_RULES,
    seed=optional(plain(str)),
    cuts=many(Shape(lambda cut: _CARDS.write(cut.cards), many(_CARD, 4, ev.CutForDeal).read)),
    dealer=_SEAT,
    scores=_PEGS,
    actions=many(_ACTION),
)

KINDS = {
    "game": (Game, Shape(lambda game: _GAME.write(_game_fields(game)), _GAME.read)),
    "match": _kind(
        Match, target=_NUMBER, scheme=many(_NUMBER, 3), rules=_RULES, results=many(_PEGS)
    ),
    "state": (State, _STATE),
    "view": (View, _VIEW),
    "rules": (Rules, _RULES),
    "score": (Score, _SCORE),
    **_ACTIONS,
    **_EVENTS,
}
