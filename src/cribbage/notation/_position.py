"""What one seat knows at one moment."""

from __future__ import annotations

from typing import final

import attrs

from cribbage._checks import expect
from cribbage.cards import UNKNOWN
from cribbage.errors import LineError, RulesError
from cribbage.game import Phase, View
from cribbage.known import KnownView, WrittenView, real_view
from cribbage.notation._auditing import AuditedDeal
from cribbage.notation._checking import check_deal
from cribbage.notation._lines import DealLine, Held
from cribbage.notation._parser import MAX_LENGTH, read_line
from cribbage.notation._writing import line_of_view
from cribbage.rules import STANDARD, Rules


@final
@attrs.frozen(init=False, repr=False, getstate_setstate=False)
class Position(WrittenView):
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
    _line: DealLine  # in its regular form, with the scores as they stand now
    _view: KnownView = attrs.field(eq=False)

    def __init__(self, text: str, *, rules: Rules = STANDARD) -> None:
        _check_two_players(expect(rules, Rules, "rules"))
        text = expect(text, str, "text").strip("\r\n").rstrip()
        if len(text) <= MAX_LENGTH and ("\n" in text or "\r" in text):
            if "#" in text:
                raise LineError("a position with a comment is one line", 2)
            text = text.replace("\r", " ").replace("\n", " ")
        line = read_line(text, rules)
        if line.forgotten:
            raise line.fault("a position needs all of the play so far, without dots", "play")
        audited = check_deal(line)
        view = audited.deal.seen_by(0, audited.end)
        if view.outcome:
            scores = "-".join(map(str, view.scores))
            raise line.fault(f"the game is over, at {scores}; use a Record for a finished game")
        for verdict, miscount in audited.findings:
            # In muggins a wrong claim for points is a move like any other.
            if miscount and verdict == "wrong" and not _is_a_move(miscount.what, rules):
                part = "show" if miscount.what in ("hand", "crib") else "play"
                raise line.fault(str(miscount), part)
        if UNKNOWN in view.held:
            raise line.fault("a position needs all of seat 0's hand", "hand 0")
        self.__attrs_init__(rules, view.scores, _regular(audited, view), view)

    @classmethod
    def of(cls, view: View | KnownView) -> Position:
        """Return a seat's view as a position, in which that seat is seat 0.

        >>> from cribbage.notation import Position
        >>> print(Position.of(Game.start(seed=7, dealer=1).view(0)))
        0-0* 5D-7C-8D-TD-JH-KH

        Raises:
            RulesError: It is a spectator's, the game is over, or it is not for two players.
        """
        if not isinstance(view, KnownView):
            expect(view, View, "view")
        _check_two_players(view.rules)
        if view.seat is None or view.outcome:
            raise RulesError("a position is a player's view of a game that is not over")
        known = (view if isinstance(view, KnownView) else KnownView.of(view)).from_seat_0()
        return _position(line_of_view(known), known)

    def view(self) -> View:
        """Return seat 0's view, which any player can move from.

        A position has no past. So this is deal 1, and a side that has not pegged in it has both
        pegs in one hole.

        >>> from cribbage.notation import Position
        >>> Position("76-61* 2C-3D-3H-5S (9C-QD) cut KH play 3D 4S").view().hand
        Hand('2C 3H 5S')

        Raises:
            RecordError: A card that the seat has seen is not written, or has no suit.
        """
        audited = check_deal(self._line)
        deal, view = audited.deal, self._view
        seen = [*view.held, *(card for shown in view.shown for card in shown.cards)]
        seen += [] if view.phase is Phase.DEAL else [*deal.thrown[0], *view.laid_by(1)]
        seen += [deal.starter] if deal.starter else []
        if not (audited.has_its_play and all(card.card for card in seen)):
            raise self._line.fault("a View needs every card that seat 0 has seen, with its suit")
        return real_view(deal, [turn.action for turn in audited.turns], view)

    def _known(self) -> KnownView:
        return self._view

    def __reduce__(self) -> tuple[object, ...]:
        return _position, (self._line, self._view)

    def __str__(self) -> str:
        # The forums give the scores before the deal, so do the same wherever they lead to these.
        before = scores_before(self)
        if min(before) >= 0 and (any(before) or not self.rules.pone_bonus):
            return str(attrs.evolve(self._line, now=False, scores=before))
        return str(self._line)

    def __repr__(self) -> str:
        return f"Position({str(self)!r}{'' if self.rules == STANDARD else f', rules={self.rules}'})"


def scores_before(position: Position) -> tuple[int, ...]:
    """Return the scores as the deal began. After "now", a miscount can make one negative."""
    return check_deal(position._line).start.scores


def _position(line: DealLine, view: KnownView) -> Position:
    position = object.__new__(Position)
    position.__attrs_init__(view.rules, view.scores, line, view)
    return position


def _is_a_move(what: str, rules: Rules) -> bool:
    return rules.muggins and what != "count" and (what != "play" or rules.muggins_in_play)


def _check_two_players(rules: Rules) -> None:
    if rules.players != 2:
        raise RulesError(f"a position is for two players, not {rules.players}; use a View")


def _regular(audited: AuditedDeal, view: KnownView) -> DealLine:
    """Return seat 0's view as a line, with whatever else was written that it does not show."""
    deal, written, line = audited.deal, audited.line, line_of_view(view)
    if view.phase is Phase.DEAL:  # a whole deal leaves only its scores
        return line
    theirs = written.hands[1] if written.hands else None
    if theirs and {*theirs.cards, *theirs.thrown} != {UNKNOWN}:
        cards = theirs.cards if len(theirs.cards) == len(deal.kept[1]) else deal.kept[1]
        theirs = Held(tuple(sorted(cards)), tuple(sorted(theirs.thrown)))
        crib = () if theirs.thrown else line.crib  # where the view has put their throw
        line = attrs.evolve(line, hands=(line.hands[0], theirs), crib=crib)
    if written.crib:
        own = written.hands[0] if written.hands else None
        told_our_throw = view.discards and (own is None or UNKNOWN in (own.thrown or [UNKNOWN]))
        line = attrs.evolve(line, crib=deal.crib if told_our_throw else tuple(sorted(written.crib)))
    # A claim is kept where the cards may not give it.
    is_unsure = any(finding.verdict == "unsure" for finding in audited.findings)
    if line.show and (UNKNOWN in deal.cards or is_unsure):
        calls = zip(line.show, written.show or (), strict=True)
        line = attrs.evolve(line, show=tuple([own._replace(claim=c.claim) for own, c in calls]))
    return line
