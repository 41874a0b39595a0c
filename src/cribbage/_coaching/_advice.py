"""The advice for a view or a position, and why one move is better than another.

Every move in a position has a matching list of facts. A reason is made of the facts that are always
said, and the decisive fact: the one that most favours the better of two moves. If a fact that is
said points the other way, the reason sets the decisive fact against it.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple, Self, final

import attrs

from cribbage._checks import class_of
from cribbage._coaching._card_facts import facts_of_cards
from cribbage._coaching._facts import Fact, outcome_facts
from cribbage._coaching._throw_facts import facts_of_throws
from cribbage._expert import (
    SKUNK_CHANCE,
    SKUNKED_CHANCE,
    WIN_CHANCE,
    RatedMove,
    Scheme,
    Stakes,
    as_effort,
    expected,
    forecast_now,
    game_point_stakes,
    has_chances,
    true_calls,
    weigh,
)
from cribbage._models import model_for
from cribbage._partial import Move, PartView, action_of, cards_of
from cribbage.errors import RulesError
from cribbage.game import Phase, PlayerAction, Show, View
from cribbage.notation import Position, scores_before, view_in
from cribbage.rules import STANDARD, USUAL_SCHEME, as_scheme

_LEVEL = (Fact("the two moves are all but level", merit=0, weight=0),) * 2
_NOTHING = (Fact("", merit=0, weight=0),) * 2

# Michael Schell's par: a side that begins a deal on one of these is on course for a level finish.
_DEALERS_HOLES = (-8, 18, 44, 70, 96)
_PONES_HOLES = (8, 34, 60, 86, 112)


@final
@attrs.frozen(kw_only=True)
class Advice:
    """A legal action, and what the expert thinks that it is worth. It comes from :func:`advise`."""

    _move: Move = attrs.field(repr=lambda move: repr(str(move)))
    _parts: tuple[tuple[str, float], ...] = attrs.field(repr=False)
    win_chance: float | None
    """The chance of winning after it, at any score. It is ``None`` under rules for which
    :func:`win_chance` has no table."""
    points: float
    """The net points that it should bring: for a card, in the rest of the play; for a discard, in
    our hand, the crib and the play, but not their hand. More is better, in lowball too."""
    reason: str = attrs.field(repr=False)
    """In a player's words, how it differs from the best move; or, if it is best, from the next."""
    skunk_chance: float | None
    """The chance that we skunk them after it, a double skunk included. It is ``None`` where
    :attr:`win_chance` is, and so are the next two."""
    skunked_chance: float | None
    """The chance that they skunk us."""
    game_points: float | None
    """Our game points less theirs, on average. If no scheme is given, 2, 3, 3 is used."""

    @property
    def move(self) -> str:
        """The action in words, such as ``"Throw 9 Q"``, with only the suits that were given."""
        return str(self._move)

    @property
    def action(self) -> PlayerAction:
        """The action. If a position gave one of its cards no suit, this raises a
        :exc:`~cribbage.RecordError`: use :attr:`move`, or the ``"cards"`` of :meth:`as_dict`."""
        return action_of(self._move, "move, or as_dict()['cards']")

    @property
    def parts(self) -> dict[str, float]:
        """The parts that add up to :attr:`points`, by name.

        They are ``hand``, ``crib`` and net ``pegging`` for a discard; ``now`` and ``later`` for a
        card; and only ``now`` for a show or a call.
        """
        return dict(self._parts)

    def as_dict(self) -> dict[str, Any]:
        """Return plain JSON values, as ``cribbage advise --json`` prints them.

        >>> from cribbage.notation import Position
        >>> from cribbage.players import advise
        >>> advise(Position("0*-0 2-5-8-9-J-K"))[0].as_dict()["cards"]
        ['8', '9']
        """
        return {
            "move": self.move,
            "cards": [str(card) for card in cards_of(self._move)],
            "win_chance": self.win_chance,
            "skunk_chance": self.skunk_chance,
            "skunked_chance": self.skunked_chance,
            "game_points": self.game_points,
            "points": self.points,
            "parts": self.parts,
            "reason": self.reason,
        }


def advise(
    view: View | Position, *, effort: int = 1, scheme: Iterable[int] | None = None
) -> tuple[Advice, ...]:
    """Return every legal action with its figures, best first. The expert plays the first.

    The result is empty for a seat that is not to act. In muggins, the true claim or challenge
    always comes first.

    >>> from cribbage.notation import Position
    >>> from cribbage.players import advise
    >>> best = advise(Game.start(seed=7, dealer=0).view(0))[0]
    >>> best.action.cards, list(best.parts)
    (Hand('7C 8D'), ['hand', 'crib', 'pegging'])
    >>> advise(Position("114*-107 A-4-4-5 (7-9) cut 8 play 6 A 7 4 6"))[0].move
    'Play 5'

    Args:
        view: A seat's view, or a position. Moves that differ only in suits that a position
            leaves out are given once.
        effort: How hard to think about a card, from 1 to 1,000, as a multiple of what
            :class:`ExpertPlayer` spends. :func:`review` and ``cribbage advise`` use 5.
        scheme: The game points for a win, a skunk and a double skunk, as in a
            :class:`~cribbage.Match`. With one, moves are ranked by game points. With none, they
            are ranked by the chance of winning, until the game is all but decided.

    Raises:
        RulesError: The effort is out of range, or the scheme is impossible.
    """
    seen = _seen(view)
    effort, scheme = as_effort(effort), scheme_or_none(scheme)
    if seen is None or seen.seat not in seen.to_act:
        return ()
    return tuple(_advice(seen, weigh(seen, effort, scheme), scheme))


def win_chance(view: View | Position, *, effort: int = 1) -> float:
    """Return a seat's chance of winning now, on turn or not, if both play well from here on.

    >>> from cribbage.notation import Position
    >>> from cribbage.players import win_chance
    >>> round(win_chance(Position("0*-0")), 2)
    0.56

    Args:
        view: A seat's view, or a position.
        effort: As for :func:`advise`.

    Raises:
        RulesError: The view is a spectator's, or there is no table for its rules. There are
            tables for the two-player presets, with or without muggins, and for shorter games.
    """
    seen = _seen(view)
    if seen is None:
        raise RulesError("a spectator has no chance of winning; give a player's view")
    return expected(seen, forecast_now(seen, as_effort(effort)), WIN_CHANCE)


def scheme_or_none(scheme: Iterable[int] | None) -> Scheme:
    return None if scheme is None else as_scheme(scheme)


def _seen(view: View | Position) -> PartView | None:
    """Return what the seat knows, or None for a spectator."""
    if isinstance(view, Position):
        return view_in(view)
    if not isinstance(view, View):
        raise TypeError(f"view must be View or Position, not {class_of(view)}")
    return None if view.seat is None else PartView.of(view)


def _advice(view: PartView, moves: Sequence[RatedMove], scheme: Scheme) -> Iterator[Advice]:
    """Yield the public form of each of the engine's ``moves``, which come best first."""

    def mean(move: RatedMove, stakes: Stakes) -> float | None:
        return expected(view, move.forecast, stakes) if has_chances(view) else None

    reasons = Reasons.of(view, moves, scheme)
    for move in moves:
        yield Advice(
            move=move.action,
            parts=tuple([(name, part + 0.0) for name, part in move.points.items()]),  # never -0.0
            win_chance=mean(move, WIN_CHANCE),
            points=move.net,
            reason=reasons.for_move(move.action),
            skunk_chance=mean(move, SKUNK_CHANCE),
            skunked_chance=mean(move, SKUNKED_CHANCE),
            game_points=mean(move, game_point_stakes(scheme or USUAL_SCHEME)),
        )


class Reasons(NamedTuple):
    """The facts about each move in one position, from which reasons are written."""

    facts: dict[Move, list[Fact]]  # the best move comes first
    outcomes: Callable[[Move], list[Fact]]  # for when none of those favours the better move

    @classmethod
    def of(cls, view: PartView, moves: Sequence[RatedMove], scheme: Scheme) -> Self:
        """Gather the facts about a seat's ``moves``, which come best first."""
        actions = [move.action for move in moves]
        if view.phase is Phase.DISCARD:
            facts = facts_of_throws(view, moves, scheme)
        elif view.phase is Phase.PLAY:
            facts = facts_of_cards(view, moves, scheme)
        else:
            said = [_of_a_show_or_call(view, action) for action in actions]
            facts = [[Fact(words, merit=0, weight=0, always=True)] for words in said]
        by_action = dict(zip(actions, moves, strict=True))
        outcomes = cache(lambda action: outcome_facts(view, by_action[action], scheme))
        return cls(dict(zip(actions, facts, strict=True)), outcomes)

    def for_move(self, move: Move) -> str:
        """Return the reason for one move, which sets it against the best move.

        The best move, and any with the same facts, is set against the next that differs. But if
        the facts that are always said would put another above it, it is set against that one.
        """
        best = next(iter(self.facts))
        if self.facts[move] != self.facts[best]:
            _, reason = self.between(best, move)
        else:
            different = [other for other, facts in self.facts.items() if facts != self.facts[best]]
            tempting = [other for other in different if self._looks(other) > self._looks(best)]
            reason, _ = self.between(move, [*tempting, *different, move][0])
        return reason

    def _looks(self, move: Move) -> float:
        """Return how good a move looks, by the weight of the facts that are always said."""
        return sum([fact.weight for fact in self.facts[move] if fact.always])

    def between(self, better: Move, worse: Move) -> tuple[str, str]:
        """Return a reason for ``better`` and one for ``worse``, to be read side by side."""
        pairs = list(zip(self.facts[better], self.facts[worse], strict=True))
        against = [(a, b) for a, b in pairs if a.merit < b.merit and a.words != b.words]
        # What each reason says that argues against the ranking.
        doubts = [a.words for a, _ in against if a.always and a.words and not a.is_praise]
        merits = [b.words for _, b in against if b.always and b.words]
        decisive = _most_decisive(pairs)
        if not decisive and (doubts or merits):
            outcomes = zip(self.outcomes(better), self.outcomes(worse), strict=True)
            decisive = _most_decisive(outcomes) or _LEVEL
        first, second = decisive or _NOTHING
        ours = _said([a for a, _ in pairs], first, doubts, f"{worse}: {second.figure}")
        if [second] == [b for _, b in pairs if b.always][:1]:
            merits = []  # the worse move's reason already begins with its fault
        theirs = _said([b for _, b in pairs], second, merits, f"{better}: {first.figure}")
        return ours, theirs


def _most_decisive(pairs: Iterable[tuple[Fact, Fact]]) -> tuple[Fact, Fact] | None:
    """Return any pair of facts that most favours the better move, whose fact comes first."""
    in_favour = [(a, b) for a, b in pairs if a.merit > b.merit and a.words != b.words]
    return max(in_favour, key=lambda pair: _decisiveness(*pair), default=None)


def _decisiveness(better: Fact, worse: Fact) -> tuple[float, bool, float]:
    """Return a sort key for how far one fact sets the better move above the worse.

    The gap in weight comes first. In a tie, a fact that is always said keeps the reason short.
    """
    return better.weight - worse.weight, better.always, better.merit - worse.merit


def _said(facts: Sequence[Fact], decisive: Fact, contrary: Sequence[str], rival: str) -> str:
    """Join the words of the ``facts`` that are always said, and of the ``decisive`` one.

    If some are ``contrary`` to the ranking, they follow a "though", or the decisive fact follows a
    "but". Then it has the ``rival`` move's figure beside it.
    """
    words = list(dict.fromkeys(fact.words for fact in facts if fact.always and fact.words))
    if not (contrary and decisive.words) or decisive.words in contrary:
        return "; ".join(filter(None, dict.fromkeys([*words, decisive.words])))
    if decisive.words == words[0]:
        in_favour = [each for each in words if each not in contrary]
        return f"{'; '.join(in_favour)}, though {' and '.join(contrary)}"
    others = [each for each in words if each != decisive.words]
    beside = f" ({rival})" if decisive.figure else ""
    return f"{'; '.join(others)}; but {decisive.words}{beside}"


def _of_a_show_or_call(view: PartView, move: Move) -> str:
    """Return all that there is to say of showing a hand, or of a call in muggins."""
    if isinstance(move, Show):
        return "there is no choice"
    if move not in (calls := true_calls(view)):
        return "not the true count"
    return "the true count" if len(calls) == 1 else "the true count with some of the missing suits"


def against_par(position: Position) -> str | None:
    """Return a sentence on how far each side was from its nearest par hole as the deal began.

    Return None for rules that the holes do not suit, or if the scores before the deal are in doubt.
    """
    rules, scores = position.rules, scores_before(position)
    if not model_for(rules).is_solved or rules.target != STANDARD.target or min(scores) < 0:
        return None
    sides = []
    for seat, (who, score) in enumerate(zip(("you", "they"), scores, strict=True)):
        deals = seat == view_in(position).dealer
        hole = _nearest_hole(score, _DEALERS_HOLES if deals else _PONES_HOLES)
        place = f" (hole {hole})" if hole > 0 else ""
        sides.append(f"{who} are {score - hole:+} as {'dealer' if deals else 'pone'}{place}")
    return f"Against par, {' and '.join(sides)}."


def _nearest_hole(score: int, holes: tuple[int, ...]) -> int:
    return min(holes, key=lambda hole: abs(score - hole))
