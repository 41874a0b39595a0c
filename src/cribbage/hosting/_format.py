"""The keys of each kind of saved value, in each version. Released ones must be read for ever.

To add a version:

1. Add its number to ``VERSIONS``. Give each new field as ``self.since(version, shape, value)``,
   where ``value`` is what the field is in older saves. Those are then brought up to date as they
   are read, and a value that does not need the field is still written in the old version.
2. Run ``python -m tools.schema``.
3. Add ``kinds-vN.jsonl`` and ``presets-vN.jsonl`` to ``tests/saved/``, and describe the version in
   ``docs/format.rst``.
"""

import re
from functools import cache
from types import SimpleNamespace
from typing import Any

import attrs

from cribbage._wording import quoted
from cribbage.cards import BY_NAME, DECK, MAX_COUNT, MAX_TEXT, ONE_CARD, Card, Hand, Play, as_card
from cribbage.game import (
    MAX_REASON,
    Action,
    Award,
    Awarded,
    Challenge,
    Challenged,
    Claim,
    Claimed,
    CountEnded,
    Cut,
    CutForDeal,
    Deal,
    Dealt,
    Discard,
    Discarded,
    GameOver,
    Outcome,
    Phase,
    PlayCard,
    Played,
    PlayerAction,
    Resign,
    SaidGo,
    Scored,
    Show,
    Shown,
    StarterCut,
    State,
    View,
    check_scores,
    is_false_call,
    outcome_of,
)
from cribbage.hosting._game import Game, awaits_chance, begin, recorded
from cribbage.hosting._match import Match
from cribbage.hosting._possible import check_state, check_view
from cribbage.hosting._shapes import (
    Absent,
    Fault,
    Schema,
    Shape,
    many,
    number,
    one_of,
    optional,
    plain,
    record,
    tagged,
    typed,
    within,
    word,
)
from cribbage.rules import MAX_TARGET, Rules, pegs_own_penalties
from cribbage.scoring import Score, ScoreItem, ScoreKind

FORMAT = "cribbage"
VERSIONS = (1, 2, 3, 4)

Kinds = dict[str, tuple[type, Shape]]


def _read_card(data: Any) -> Card:
    card = as_card(typed(data, str))
    if data not in BY_NAME and not re.fullmatch(ONE_CARD, data):  # so that the schema agrees
        raise Fault(f"{quoted(data)} has more in it than a card; write {card}")
    return card


_NUMBER, _NATURAL, _FLAG, _COUNT = number(), number(0), plain(bool), number(1, MAX_COUNT)
_REASON = plain(str)._replace(schema={"type": "string", "maxLength": MAX_REASON})
_CARD_SCHEMA = {"title": "Card", "type": "string", "pattern": ONE_CARD, "maxLength": MAX_TEXT}
CARD = Shape(str, _read_card, _CARD_SCHEMA | {"examples": ["5H", "TD"]})
_CARDS, HAND, PLAY = (many(CARD, len(DECK), build) for build in (tuple, Hand, Play))
_SCORE = record(
    Score, items=many(record(ScoreItem, kind=word(ScoreKind), cards=_CARDS, points=_NUMBER))
)


class Format:
    """The shapes of one version of the format. :meth:`since` marks what later ones added."""

    def __init__(self, version: int) -> None:
        self.version = version
        self.players = 4 if version < 2 else 5
        self.seat = number(0, self.players - 1)
        self.pegs = many(number(0, MAX_TARGET), self.players)
        self.hands = many(HAND, self.players)
        self.outcome = record(
            Outcome,
            winner=self.seat,
            skunks=many(number(0, 2), self.players),
            resigned=self.since(2, optional(self.seat), None),
        )
        self.awarded = record(Awarded, seat=self.seat, points=_NUMBER, reason=_REASON)
        self.rules, self.actions, self.events = self._rules(), self._actions(), self._events()
        self.kinds: Kinds = {
            "game": (Game, self._game()),
            "match": (Match, self._match()),
            "state": (State, self._state()),
            "view": (View, self._view()),
            "rules": (Rules, self.rules),
            "score": (Score, _SCORE),
            **self.actions,
            **self.events,
        }

    def since(self, version: int, shape: Shape, was: object) -> Shape | Absent:
        """Return the shape of a field that was added in ``version``.

        In older versions the field is absent, and has the value ``was``. That may be a function of
        the other fields.
        """
        if self.version >= version:
            note = {"description": f"Since version {version}."}
            return shape._replace(schema=shape.schema | note)
        return Absent(was if callable(was) else lambda fields: was)

    def _rules(self) -> Shape:
        def players(seats: int) -> int:
            if seats > self.players:
                raise Fault(f"this version has at most {self.players} players")
            return seats

        return record(
            Rules,
            players=number(2, self.players)._replace(write=players, read=_NUMBER.read),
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
            dealer_throws=self.since(2, _FLAG, True),
            captain=self.since(2, _FLAG, False),
            stinkhole=self.since(2, _FLAG, False),
            muggins_in_play=self.since(2, _FLAG, True),
            miscount_penalty=self.since(2, _FLAG, True),
            own_penalties=self.since(3, _FLAG, True),
        )

    def _actions(self) -> Kinds:
        actions = {
            "deal": _kind(Deal, hands=self.hands, crib=HAND),
            "cut": _kind(Cut, starter=CARD),
            "discard": _kind(Discard, seat=_NUMBER, cards=HAND),
            "play_card": _kind(PlayCard, seat=_NUMBER, card=CARD),
            "show": _kind(Show, seat=_NUMBER),
            "claim": _kind(Claim, seat=_NUMBER, points=_NUMBER),
            "challenge": _kind(Challenge, seat=_NUMBER, points=_NUMBER),
        }
        if self.version >= 2:
            actions["resign"] = _kind(Resign, seat=_NUMBER)
        if self.version >= 4:
            actions["award"] = _kind(Award, seat=_NUMBER, points=_NUMBER, reason=_REASON)
        return actions

    def _events(self) -> Kinds:
        seat, seen = self.seat, optional(HAND)
        events = {
            "cut_for_deal": _kind(CutForDeal, cards=many(CARD, self.players)),
            "dealt": _kind(Dealt, dealer=seat, hands=many(seen, self.players), crib=seen),
            "discarded": _kind(Discarded, seat=seat, cards=seen),
            "starter_cut": _kind(StarterCut, starter=CARD),
            "played": _kind(Played, seat=seat, card=CARD, total=_COUNT),
            "said_go": _kind(SaidGo, seat=seat, total=_COUNT),
            "count_ended": _kind(CountEnded, total=_COUNT),
            "shown": _kind(Shown, seat=seat, cards=HAND, starter=CARD, is_crib=_FLAG),
            "claimed": _kind(Claimed, seat=seat, points=_NATURAL),
            "challenged": _kind(Challenged, seat=seat, points=_NATURAL),
            "scored": _kind(Scored, _scored, seat=seat, score=_SCORE),
            "game_over": _kind(GameOver, _game_over, outcome=self.outcome, scores=self.pegs),
        }
        if self.version >= 4:
            events["awarded"] = (Awarded, self.awarded)
        return events

    def _in_state_and_view(self) -> dict[str, Shape | Absent]:
        """Return the shapes of the fields that a saved state and a saved view both have."""
        seats = many(self.seat, self.players)
        return {
            "rules": self.rules,
            "phase": word(Phase),
            "dealer": self.seat,
            "deal_number": number(1),
            "to_act": seats,
            "scores": self.pegs,
            "back_pegs": self.pegs,
            "starter": optional(CARD),
            "play": PLAY,
            "laid": many(self.events["played"][1], len(DECK)),
            "gos": many(self.events["said_go"][1], len(DECK)),
            "said_go": seats,
            "claim": optional(_NATURAL),
            "awards": self.since(4, many(self.awarded), ()),
        }

    def _state(self) -> Shape:
        return record(
            State,
            lambda **fields: check_state(State(**fields)),
            **self._in_state_and_view(),
            hands=self.hands,
            discards=self.hands,
            crib=HAND,
            shows=number(0, self.players + 1),
            outcome=self.since(2, optional(self.outcome), _outcome_by_scores),
        )

    def _view(self) -> Shape:
        # Whole documents, so that a client can send one back as it is. Version 1 holds them all.
        first = self if self.version == 1 else format_of(1)
        moves = {n: kind for n, kind in first.actions.items() if issubclass(kind[0], PlayerAction)}
        return record(
            View,
            _view,
            seat=optional(self.seat),
            **self._in_state_and_view(),
            hand=HAND,
            discards=HAND,
            hand_sizes=many(_NATURAL, self.players),
            crib_size=number(0, 5),
            shown=many(self.events["shown"][1], self.players + 1),
            outcome=optional(self.outcome),
            legal_actions=many(document({1: moves}), 100),
        )

    def _game(self) -> Shape:
        cut = many(CARD, self.players, CutForDeal)
        build, fields = (
            (_game, _game_fields) if self.version >= 3 else (_old_game, _old_game_fields)
        )
        game = record(
            Game,
            build,
            metadata=plain(dict),
            rules=self.rules,
            seed=optional(plain(str)),
            cuts=many(cut._replace(write=lambda each: cut.write(each.cards))),
            dealer=self.seat,
            scores=self.pegs,
            actions=many(one_of(self.actions)),
        )
        return game._replace(write=lambda value: game.write(fields(value)))

    def _match(self) -> Shape:
        return record(
            Match,
            target=_NUMBER,
            scheme=many(_NUMBER, 3),
            rules=self.rules,
            results=many(self.pegs),
            resigned=self.since(2, many(optional(self.seat)), ()),
        )


@cache
def format_of(version: int) -> Format:
    return Format(version)


def document(versions: dict[int, Kinds], *, checked: bool = True) -> Shape:
    """Return the shape of a whole saved value: one of the kinds, with ``format`` and ``version``.

    A value is written in the lowest version that can hold it. If ``checked``, it must read back.
    """
    shapes = {version: one_of(kinds) for version, kinds in versions.items()}

    def write(value: Any) -> Any:
        for version, shape in shapes.items():
            try:
                data = shape.write(value)
                # These three check themselves. Users can build or alter the rest to hold anything.
                is_sound = not checked or isinstance(value, Game | Match | Rules)
                if not is_sound and shape.read(data) != value:
                    raise Fault("it would load as a different value")
            except Fault as fault:
                why = fault
            else:
                return {"format": FORMAT, "version": version, **data}
        raise why

    def read(data: Any) -> Any:
        fields = dict(typed(data, dict))
        if fields.pop("format", None) != FORMAT:
            raise Fault(f'expected "format": "{FORMAT}", with a "version" and a "kind"')
        version = within("version", number(1).read, fields.pop("version", None))
        if version not in shapes:
            raise Fault(
                f"version {version} is newer than this release reads ({max(shapes)}); "
                "upgrade cribbage-rules",
                ".version",
            )
        return shapes[version].read(fields)

    schemas: list[Schema] = []
    for version, kinds in versions.items():
        name, numbered = {"type": "string", "const": FORMAT}, {"type": "integer", "const": version}
        schemas += tagged(kinds, "", format=name, version=numbered)
    return Shape(write, read, {"oneOf": schemas})


def _kind(kind: type, build: Any = None, /, **fields: Shape) -> tuple[type, Shape]:
    """Pair a class with the shape that saves its ``fields``. ``build`` makes one from them."""
    return kind, record(kind, build, **fields)


def _scored(seat: int, score: Score) -> Scored:
    if not score.items:
        raise Fault("an award cannot be empty", ".score")
    return Scored(seat, score)


def _game_over(outcome: Outcome, scores: tuple[int, ...]) -> GameOver:
    if len(scores) < 2 or len(outcome.skunks) != len(scores) or outcome.winner >= len(scores):
        raise Fault("the outcome and the scores must have the same two or more sides")
    return GameOver(outcome, scores)


def _outcome_by_scores(fields: dict[str, Any]) -> Outcome | None:
    return outcome_of(fields["rules"], check_scores(fields["rules"], fields["scores"], final=True))


def _view(legal_actions: tuple[Action, ...], **fields: Any) -> View:
    """Rebuild a saved view. Its legal actions follow from the rest, so they are only checked."""
    view = check_view(View(**fields))
    if legal_actions != view.legal_actions:
        raise Fault("these are not the seat's legal actions", ".legal_actions")
    return view


def _game(actions: tuple[Action, ...], **start: Any) -> Game:
    """Rebuild a saved game: begin it with the fields in ``start``, and replay its ``actions``."""
    try:
        game = begin(**start)
    except TypeError as error:  # only metadata that never was JSON can cause this
        raise Fault(str(error), ".metadata") from None
    for place, action in enumerate(actions):
        game = within(f"actions[{place}]", recorded, game, action)
    # A game with a seed deals and cuts by itself at once, so it is never saved with either due.
    if start["seed"] is not None and awaits_chance(game.state):
        raise Fault(f"they stop before the {game.state.phase} that is due", ".actions")
    return game


def _game_fields(game: Game) -> SimpleNamespace:
    """Return what is saved of a game: how it began, and its actions."""
    origin = game._origin
    return SimpleNamespace(
        metadata=game.metadata,
        rules=origin.state.rules,
        seed=origin.seed,
        cuts=origin.cuts,
        dealer=origin.state.dealer,
        scores=origin.state.scores,
        actions=game.actions,
    )


# Before version 3, a false call in lowball was settled as in the ordinary game. So in those
# versions, a game of lowball with a false call has own_penalties=False, without saying so.


def _old_game(rules: Rules, **fields: Any) -> Game:
    """Rebuild a game from version 1 or 2, with the scores that it had when it was saved."""
    if pegs_own_penalties(rules):
        game = _game(rules=attrs.evolve(rules, own_penalties=False), **fields)
        if _has_a_false_call(game):
            return game
    return _game(rules=rules, **fields)


def _old_game_fields(game: Game) -> SimpleNamespace:
    """Return what version 1 or 2 saves of a game, or raise if it would read back otherwise."""
    fields = _game_fields(game)
    if game.rules.lowball and game.rules.muggins and _has_a_false_call(game):
        if game.rules.own_penalties:
            raise Fault("this version has no own_penalties")
        fields.rules = attrs.evolve(game.rules, own_penalties=True)
    return fields


def _has_a_false_call(game: Game) -> bool:
    states = (state for state, _ in game.replay())
    return any(map(is_false_call, states, game.actions))
