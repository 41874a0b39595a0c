"""Go over one seat's game: what each choice cost, and how much was luck."""

from collections.abc import Iterator
from typing import Any, final

import attrs

from cribbage.cards import UNKNOWN
from cribbage.engine import SETTINGS, chance_now, true_call
from cribbage.errors import RecordError
from cribbage.game import Action, Challenge, Claim, Phase, Resign, check_seat, view_for
from cribbage.known import (
    KnownAction,
    KnownDiscard,
    KnownPlayCard,
    KnownView,
    cards_of,
    known_action,
)
from cribbage.notation import Position, Record
from cribbage.notation.internal import moments, position_of
from cribbage.players._advice import advice_on, as_effort
from cribbage.records import Game
from cribbage.svg import Picture
from cribbage.svg.internal import Point, chart

COSTLY = 0.01  # a move that costs this much of the game is marked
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
    """How much of that chance the move gave up."""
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
        title = (
            f"The chance of winning went from {self.start:.0%} to {self.end:.0%}: "
            f"luck {self.luck:+.0%}, and mistakes cost {self.cost:.0%}"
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
            "moves": [m.as_dict() for m in self.moves]
        }

    def _repr_svg_(self) -> str:
        return str(self.picture())


def review(game: Game | Record, seat: int, *, effort: int = SETTINGS.thorough) -> Review:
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

    Raises:
        RulesError: There is no table of chances for these rules; see :func:`win_chance`.
        RecordError: The record has none of that seat's cards.
        IllegalActionError: There is no such seat.
    """
    if not isinstance(game, Game | Record):
        raise TypeError(f"expected a Game or a Record, not {type(game).__name__}")
    seat, effort = check_seat(game.rules.players, seat), as_effort(effort)
    moves: list[ReviewedMove] = []
    points: list[Point] = []
    after, skipped = [], 0  # for each move, the place of the point that it led to
    history = list(moments(game, seat) if isinstance(game, Record) else _moments(game, seat))
    for place, (deal, view, action) in enumerate(history, 1):
        is_last, is_known = place == len(history), UNKNOWN not in view.held
        if view.phase is Phase.DEAL or view.outcome:
            points.append(Point(points[-1].deal if points and is_last else deal, chance_now(view)))
        elif is_last and is_known:
            points.append(Point(deal, chance_now(view, effort)))
        if action is None or not _is_a_choice(view, action):
            continue
        if not is_known:
            skipped += 1
            continue
        move = _judged(deal, view, action, effort)
        if move is not None:
            moves.append(move)
            points += [Point(deal, move.chance), Point(deal, move.chance - move.cost)]
            after.append(len(points) - 1)
    if skipped and not moves:
        raise RecordError(f"the record does not give seat {seat}'s cards")
    costliest = sorted(zip(moves, after, strict=True), key=lambda both: -both[0].cost)
    for move, place in costliest[:_MOST_MARKED]:
        if move.cost >= COSTLY:
            played, best, _ = move._words
            note = f"Deal {move.deal}: {played} cost {move.cost:.1%}" + f" (best: {best})" * bool(
                best
            )
            points[place] = points[place]._replace(note=note)
    return Review(
        seat=seat,
        moves=tuple(moves),
        start=points[0].chance,
        end=points[-1].chance,
        skipped=skipped,
        points=tuple(points),
    )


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


def _judged(deal: int, view: KnownView, action: KnownAction, effort: int) -> ReviewedMove | None:
    """Return None if the moves differ only in suits that the record does not give."""
    advice = advice_on(view, effort)
    best = next(iter(advice.values()), None)
    chance = chance_now(view, effort) if best is None else best.win_chance or 0.0
    played: Action
    if isinstance(action, Resign):
        played, cost = action, chance
    elif best is None or len(advice) == 1:
        return None
    else:
        own = advice.get(action) or next(
            a for move, a in advice.items() if _same_ranks(move, action)
        )
        played, cost = own.action, max(0.0, chance - (own.win_chance or 0.0))
        if (own.value, own.points) == (best.value, best.points):
            best = own
    return ReviewedMove(
        deal=deal,
        position=position_of(view),
        played=played,
        best=best.action if best else None,
        chance=chance,
        cost=cost,
        words=(str(action), best.move if best else "", best.reason if best else ""),
    )


def _same_ranks(one: KnownAction, other: KnownAction) -> bool:
    """A record may say only that a 5 was laid from a hand that has two."""
    return [card.rank for card in cards_of(one)] == [card.rank for card in cards_of(other)]
