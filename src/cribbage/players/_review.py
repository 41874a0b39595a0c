"""Go over one seat's game: what each choice cost, and how much was luck."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, final

import attrs

from cribbage.cards import UNKNOWN
from cribbage.engine import (
    THOROUGH,
    WIN_CHANCE,
    Forecast,
    Scheme,
    counted_in,
    expected,
    forecast_now,
    true_call,
    weigh,
)
from cribbage.errors import RecordError
from cribbage.game import Action, Challenge, Claim, Phase, Resign, check_seat, view_for
from cribbage.known import (
    KnownAction,
    KnownDiscard,
    KnownPlayCard,
    KnownView,
    cards_of,
    known_action,
    real_action,
)
from cribbage.notation import Position, Record
from cribbage.notation.internal import moments, position_of
from cribbage.players._advice import as_effort, scheme_or_none
from cribbage.players._reasons import reason_for
from cribbage.records import Game
from cribbage.svg import Picture
from cribbage.svg.internal import Point, chart

COSTLY = 0.01  # a move that costs this much of the gap between a win and a loss is marked
_MOST_MARKED = 8


@final
@attrs.frozen(kw_only=True)
class ReviewedMove:
    """One choice in a :class:`Review`."""

    deal: int
    """The number of its deal, from 1."""
    position: Position
    """What the seat knew. In a position, that seat is always seat 0."""
    played: Action = attrs.field(repr=False)
    """What it did. If a record gave a card no suit, its suit here means nothing."""
    best: Action | None = attrs.field(repr=False)
    """What the expert would do. It is ``None`` only for a resignation out of turn."""
    chance: float
    """The chance of winning with the best move."""
    cost: float
    """How much of that chance the move gave up; or with a scheme, how many game points."""
    _words: tuple[str, str, str]  # the two moves, and the reason

    def as_dict(self) -> dict[str, Any]:
        """Return plain JSON values, as ``cribbage review --json`` prints them.

        >>> from cribbage.notation import Record
        >>> from cribbage.players import review
        >>> move = review(Record("0-0* 2-8-9-K (5-5)"), 0).moves[0].as_dict()
        >>> move["position"], move["played"], move["cost"] > 0.1
        ('0-0* 2-5-5-8-9-K', 'Throw 5 5', True)
        """
        played, best, reason = self._words
        return {
            "deal": self.deal,
            "position": str(self.position),
            "played": played,
            "best": best or None,
            "chance": self.chance,
            "cost": self.cost,
            "reason": reason,
        }


@final
@attrs.frozen(kw_only=True)
class Review:
    """What :func:`review` found. Every figure is a chance of winning, from 0 to 1.

    With a scheme, each is in game points instead: ours less theirs, on average.
    ``start + luck - cost`` is ``end``. A notebook displays it as its :meth:`picture`.
    """

    seat: int
    """Whose game it is."""
    moves: tuple[ReviewedMove, ...]
    """Every choice between moves, and any wrong call in muggins or resignation."""
    start: float
    """The chance before the first deal."""
    end: float
    """The chance where the game stops: 1 or 0 if it is over."""
    skipped: int
    """How many choices could not be judged, because a record leaves out the seat's cards."""
    scheme: tuple[int, ...] | None = None
    """The game points for a win, a skunk and a double skunk, if it is reckoned in those."""
    _points: tuple[Point, ...] = attrs.field(repr=False)

    @property
    def cost(self) -> float:
        """What the seat's own moves gave up, in all."""
        return sum([move.cost for move in self.moves], 0.0)

    @property
    def luck(self) -> float:
        """What all else brought: the cards, and the opponent's mistakes."""
        return self.end - self.start + self.cost

    def picture(self) -> Picture:
        """Draw the chance of winning through the game, with the costliest moves marked.

        >>> from cribbage.players import review
        >>> review(Game.start(seed=7), 0).picture()[:4]
        '<svg'
        """
        what = "Game points" if self.scheme else "The chance of winning"
        style = "z.2f" if self.scheme else "z.0%"
        title = (
            f"{what} went from {self.start:{style}} to {self.end:{style}}: "
            f"luck {self.luck:+{style}}, and mistakes cost {self.cost:{style}}"
        )
        return chart(self._points, title)

    def as_dict(self) -> dict[str, Any]:
        """Return plain JSON values, as ``cribbage review --json`` prints them for each game.

        >>> from cribbage.players import review
        >>> review(Game.start(seed=7), 0).as_dict()["moves"]
        []
        """
        names = ("seat", "start", "luck", "cost", "end", "skipped")
        return {name: getattr(self, name) for name in names} | {
            "scheme": list(self.scheme) if self.scheme else None,
            "moves": [m.as_dict() for m in self.moves],
        }

    def _repr_svg_(self) -> str:
        return str(self.picture())


def review(
    game: Game | Record, seat: int, *, effort: int = THOROUGH, scheme: Iterable[int] | None = None
) -> Review:
    """Judge every choice of one seat, by only what that seat could see at the time.

    >>> from cribbage.notation import Record
    >>> from cribbage.players import review
    >>> found = review(Record("114*-107 A-4-4-5 (7-9) cut 8 play 6 A 7 4 6 4"), 0)
    >>> last = found.moves[-1].as_dict()
    >>> last["played"], last["best"], last["cost"] > 0.05
    ('Play 4', 'Play 5', True)

    Args:
        game: A game or a record, finished or not.
        seat: Whose moves to judge.
        effort: As for :func:`advise`.
        scheme: As for :func:`advise`. With one, the review is reckoned in game points.

    Raises:
        RulesError: There is no table of chances for these rules; see :func:`win_chance`. Or the
            scheme is impossible.
        RecordError: The record has none of that seat's cards.
        IllegalActionError: There is no such seat.
    """
    if not isinstance(game, Game | Record):
        raise TypeError(f"expected a Game or a Record, not {type(game).__name__}")
    seat, effort = check_seat(game.rules.players, seat), as_effort(effort)
    scheme = scheme_or_none(scheme)
    moves: list[ReviewedMove] = []
    stages: list[_Stage] = []
    after, skipped = [], 0  # for each move, the place of the stage that it led to
    history = list(moments(game, seat) if isinstance(game, Record) else _moments(game, seat))
    for place, (deal, view, action) in enumerate(history, 1):
        is_last, is_known = place == len(history), UNKNOWN not in view.held
        between_deals = view.phase is Phase.DEAL or view.outcome
        if between_deals or (is_last and is_known):
            shown_in = stages[-1].deal if stages and is_last and between_deals else deal
            stages.append(_stage(shown_in, view, forecast_now(view, effort, scheme), scheme))
        if action is None or not _is_a_choice(view, action):
            continue
        if not is_known:
            skipped += 1
        elif judged := _judged(deal, view, action, effort, scheme):
            moves.append(judged[0])
            stages += judged[1:]
            after.append(len(stages) - 1)
    if skipped and not moves:
        raise RecordError(f"the record does not give seat {seat}'s cards")
    notes = _notes(dict(zip(after, moves, strict=True)), scheme)
    return Review(
        seat=seat,
        moves=tuple(moves),
        start=stages[0].worth,
        end=stages[-1].worth,
        skipped=skipped,
        scheme=scheme,
        points=tuple([Point(s.deal, s.chance, notes.get(n, "")) for n, s in enumerate(stages)]),
    )


class _Stage(NamedTuple):
    """How the game stands at one moment."""

    deal: int
    chance: float
    worth: float  # the chance again, or game points


def _stage(deal: int, view: KnownView, forecast: Forecast, scheme: Scheme) -> _Stage:
    chance = expected(view, forecast, WIN_CHANCE)
    return _Stage(deal, chance, expected(view, forecast, counted_in(scheme)) if scheme else chance)


def _notes(moves: dict[int, ReviewedMove], scheme: Scheme) -> dict[int, str]:
    """Describe the costliest moves, under the same keys."""
    won, lost, _ = counted_in(scheme)
    notes = {}
    for place, move in sorted(moves.items(), key=lambda each: -each[1].cost)[:_MOST_MARKED]:
        if move.cost >= COSTLY * (won[0] - lost[0]):
            played, best, _ = move._words
            cost = f"{move.cost:.2f} game points" if scheme else f"{move.cost:.1%}"
            better = f" (best: {best})" if best else ""
            notes[place] = f"Deal {move.deal}: {played} cost {cost}{better}"
    return notes


def _moments(game: Game, seat: int) -> Iterator[tuple[int, KnownView, KnownAction | None]]:
    """Yield what ``moments`` does for a record."""
    actions = [*map(known_action, game.actions), None]
    for (state, _), action in zip(game.replay(), actions, strict=True):
        yield state.deal_number, KnownView.of(view_for(state, seat)), action


def _is_a_choice(view: KnownView, action: KnownAction) -> bool:
    if action.seat != view.seat:
        return False
    if isinstance(action, Claim | Challenge):
        return action != true_call(view)
    if isinstance(action, KnownPlayCard):
        return len(view.playable) > 1
    return isinstance(action, KnownDiscard | Resign)


def _judged(
    deal: int, view: KnownView, action: KnownAction, effort: int, scheme: Scheme
) -> tuple[ReviewedMove, _Stage, _Stage] | None:
    """Return the move, and how the game stood before and after it.

    Return None if the moves differ only in suits that the record does not give.
    """
    choices = weigh(view, effort, scheme) if view.seat in view.to_act else []
    best = choices[0] if choices else None
    before = _stage(
        deal, view, best.forecast if best else forecast_now(view, effort, scheme), scheme
    )
    played: Action
    if isinstance(action, Resign):
        played, forecast = action, forecast_now(view.at_scores(view.scores, view.seat))
    elif best is None or len(choices) == 1:
        return None
    else:
        exact = [each for each in choices if each.action == action]
        own, *_ = exact or [each for each in choices if _same_ranks(each.action, action)]
        played, forecast = real_action(own.action, view), own.forecast
        if (round(own.worth, 12), own.net) == (round(best.worth, 12), best.net):
            best, forecast = own, best.forecast
    after = _stage(deal, view, forecast, scheme)
    move = ReviewedMove(
        deal=deal,
        position=position_of(view),
        played=played,
        best=real_action(best.action, view) if best else None,
        chance=before.chance,
        cost=max(0.0, before.worth - after.worth),
        words=(str(action), *((str(best.action), reason_for(best, view)) if best else ("", ""))),
    )
    return move, before, after


def _same_ranks(one: KnownAction, other: KnownAction) -> bool:
    """A record may say only that a 5 was laid from a hand that has two."""
    return [card.rank for card in cards_of(one)] == [card.rank for card in cards_of(other)]
