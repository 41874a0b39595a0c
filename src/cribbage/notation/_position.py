"""What one seat knows at one moment."""

from __future__ import annotations

from functools import partial
from typing import final

import attrs

from cribbage._checks import expect
from cribbage.cards import hand_of
from cribbage.errors import LineError, RulesError
from cribbage.game import Phase, View
from cribbage.notation._parser import MAX_LENGTH, read_line
from cribbage.notation._parts import DealLine, Held, in_rank_order
from cribbage.notation._replay import Replay, replay
from cribbage.notation._writing import line_of_view
from cribbage.rules import STANDARD, Rules


@final
@attrs.frozen(init=False, repr=False, getstate_setstate=False)
class Position:
    """What seat 0 knows at one moment of a two-player game, from one line of the notation.

    ``str`` writes it in a regular form, without claims and marks.

    >>> from cribbage.notation import Position
    >>> position = Position("103*-113  8,7,7,4  cut 7  play K 7 7 (24-2) 7! 6")
    >>> print(position)
    103*-113 4-7-7-8 cut 7 play K 7 7 7 6
    >>> position.scores
    (111, 115)

    Raises:
        NotationError: The line cannot be read, could not happen, or has a wrong claim. The
            message gives the column and the cause.
        RulesError: The rules are not for two players.
    """

    rules: Rules
    """The variant."""
    scores: tuple[int, ...]
    """The scores as they stand now, seat 0's first."""
    _text: str
    _view: View = attrs.field(eq=False)
    _bare: int = attrs.field(eq=False)

    def __init__(self, text: str, *, rules: Rules = STANDARD) -> None:
        _check_two_players(expect(rules, Rules, "rules"))
        text = expect(text, str, "text").strip("\r\n").rstrip()
        if len(text) <= MAX_LENGTH and ("\n" in text or "\r" in text):
            if "#" in text:
                raise LineError("a position with a comment is one line", 2)
            text = text.replace("\r", " ").replace("\n", " ")
        line = read_line(text, rules)
        deal = replay(line, rules, followed=False, finish=False)
        if deal.board.outcome:
            scores = "-".join(map(str, deal.board.scores))
            raise line.fault(f"the game is over, at {scores}; use a Record for a finished game")
        if deal.miscounts and not rules.muggins:
            raise line.fault(str(deal.miscounts[0]), "show" if line.show else "play")
        view, unknown = deal.now.view(0), deal.unknown
        if view.hand.mask & unknown:
            raise line.fault("a position needs all of seat 0's hand", "hand 0")
        view = attrs.evolve(
            view,
            discards=hand_of([card for card in view.discards if not card.bit & unknown]),
            starter=None if view.starter and view.starter.bit & unknown else view.starter,
        )
        self.__attrs_init__(rules, view.scores, str(_regular(line, deal)), view, deal.bare)

    @classmethod
    def of(cls, view: View) -> Position:
        """Return a seat's view as a position, in which that seat is seat 0.

        >>> from cribbage.notation import Position
        >>> print(Position.of(Game.start(seed=7, dealer=1).view(0)))
        0-0* 5D-7C-8D-TD-JH-KH

        Raises:
            RulesError: It is a spectator's, the game is over, or it is not for two players.
        """
        _check_two_players(expect(view, View, "view").rules)
        if view.seat is None or view.outcome:
            raise RulesError("a position is a player's view of a game that is not over")
        return position_of(view, 0, 0)

    def __reduce__(self) -> tuple[object, ...]:
        return partial(Position, rules=self.rules), (self._text,)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return (
            f"Position({self._text!r}{'' if self.rules == STANDARD else f', rules={self.rules}'})"
        )


def position_of(view: View, bare: int, unknown: int) -> Position:
    return Position(str(line_of_view(view, bare, unknown)), rules=view.rules)


def view_of(position: Position) -> tuple[View, int]:
    """Return seat 0's view, and the bits of its stand-ins.

    Unlike a view of a real game, it may lack the starter and the seat's own throw.
    """
    return position._view, position._bare


def _check_two_players(rules: Rules) -> None:
    if rules.players != 2:
        raise RulesError(f"a position is for two players, not {rules.players}; use a View")


def _regular(line: DealLine, deal: Replay) -> DealLine:
    """Keep what is known, and drop how it was put."""
    rules, view = deal.rules, deal.now.view(0)
    if view.phase is Phase.DEAL:  # a whole deal leaves only its scores
        return DealLine(list(view.scores), view.dealer, [None, None])
    regular = line_of_view(view, deal.bare, deal.unknown)
    if line.hands[1] and any(slot.card for slot in line.hands[1].cards + line.hands[1].thrown):
        regular.hands[1] = Held(*map(in_rank_order, line.hands[1]))
    regular.crib = in_rank_order(line.crib) or regular.crib
    if line.show and not line.play:
        regular.play = None
    for written, call in zip(regular.show or [], line.show or [], strict=True):
        written.claim = call.claim if deal.unknown or deal.unsure else written.claim
    # The forums give the scores before the deal, so do the same wherever they lead to these.
    before = replay(regular, rules, followed=False, finish=False).start
    if min(before) >= 0 and (any(before) or not rules.pone_bonus):
        regular.now, regular.scores = False, list(before)
    return regular
