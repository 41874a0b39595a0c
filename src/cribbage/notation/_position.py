"""What one seat knows at one moment."""

from __future__ import annotations

from typing import final

import attrs

from cribbage._checks import expect
from cribbage._partial import UNKNOWN, PartView, all_have_suits, refuse_a_shared_suit
from cribbage.errors import LineError, RulesError
from cribbage.game import Phase, View, head_start
from cribbage.notation._deal_audit import AuditedDeal
from cribbage.notation._game_audit import check_deal
from cribbage.notation._lines import DealLine, Held, placed
from cribbage.notation._miscount import What
from cribbage.notation._parser import MAX_LENGTH, read_line
from cribbage.notation._writing import line_of_view
from cribbage.rules import STANDARD, Rules, has_calls


@final
@attrs.frozen(init=False, repr=False, getstate_setstate=False)
class Position:
    """What seat 0 knows at one moment of a two-player game, from one line of the notation.

    ``str`` writes it in standard form, without claims and marks, and with any awards in the scores.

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
    _line: DealLine  # in standard form, with the scores as they stand now
    _view: PartView = attrs.field(eq=False)

    def __init__(self, text: str, *, rules: Rules = STANDARD) -> None:
        _check_two_players(expect(rules, Rules, "rules"))
        text = _as_one_line(expect(text, str, "text"))
        line = read_line(text, rules)
        # Only a position refuses this, since any record that was once read must read for ever.
        hands_end = min([line.columns.get(part, len(text) + 1) for part in ("cut", "play", "show")])
        in_hands = [(column, card) for column, card in line.cards if column < hands_end]
        with placed(line.number):
            refuse_a_shared_suit(text[: hands_end - 1], in_hands)
        if line.forgotten:
            raise line.fault("a position needs all of the play so far, without dots", "play")
        audited = check_deal(line)
        view = audited.deal.seen_by(0, audited.end)
        if view.outcome:
            scores = "-".join(map(str, view.scores))
            raise line.fault(f"the game is over, at {scores}; use a Record for a finished game")
        _refuse_wrong_claims(audited)
        if UNKNOWN in view.held:
            raise line.fault("a position needs all of seat 0's hand", "hand 0")
        self.__attrs_init__(rules, view.scores, _standard_form(audited, view), view)

    @classmethod
    def of(cls, view: View) -> Position:
        """Return a seat's view as a position, in which that seat is seat 0.

        >>> from cribbage.notation import Position
        >>> print(Position.of(Game.start(seed=7, dealer=1).view(0)))
        0-0* 5D-7C-8D-TD-JH-KH

        Raises:
            RulesError: The view is a spectator's, or its game is over or is not for two players.
        """
        _check_two_players(expect(view, View, "view").rules)
        if view.seat is None or view.outcome:
            raise RulesError("a position is a player's view of a game that is not over")
        return position_of(PartView.of(view))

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
        deal = audited.deal
        view = deal.seen_by(0, audited.end)
        seen = [*view.held, *(card for shown in view.shown for card in shown)]
        if view.phase is not Phase.DEAL:
            seen += [*deal.thrown[0], *view.laid_by(1)]
        if deal.starter:
            seen.append(deal.starter)
        if not (audited.has_its_play and all_have_suits(seen)):
            raise self._line.fault("a View needs every card that seat 0 has seen, with its suit")
        back_pegs = []
        for score, way in zip(self.scores, audited.board.as_written, strict=True):
            pegged = [each.points for each in way.pegged if each.points]
            back_pegs.append(max(0, score - sum(pegged[-1:])))
        laid = deal.laid_as_held()[: len(view.laid)]
        view = view._replace(scores=self.scores, laid=laid, play=laid[len(laid) - len(view.play) :])
        return view.as_view(tuple(back_pegs), crib_size=len(deal.crib))

    def __reduce__(self) -> tuple[object, ...]:
        return _position, (self._line, self._view)

    def __str__(self) -> str:
        # Forums give the scores before the deal, so do the same where they read back: not if one
        # is negative, nor at 0-0 with a head start, which would be pegged on reading.
        before = scores_before(self)
        if min(before) >= 0 and not head_start(self.rules, before):
            return str(attrs.evolve(self._line, now=False, scores=before))
        return str(self._line)

    def __repr__(self) -> str:
        rules = "" if self.rules == STANDARD else f", rules={self.rules}"
        return f"Position({str(self)!r}{rules})"


def position_of(view: PartView) -> Position:
    """Return a view of a two-player game that is not over as a position, with its seat as 0."""
    view = view.from_seat_0()
    return _position(line_of_view(view), view)


def view_in(position: Position) -> PartView:
    """Return what seat 0 knows."""
    return position._view


def scores_before(position: Position) -> tuple[int, ...]:
    """Return the scores as the deal began. After "now", a miscount can make one negative."""
    return check_deal(position._line).start.scores


def _position(line: DealLine, view: PartView) -> Position:
    """Return a position from its ``line`` in standard form and its ``view``, with no checks."""
    position = object.__new__(Position)
    position.__attrs_init__(view.rules, view.scores, line, view)
    return position


def _as_one_line(text: str) -> str:
    """Return the text with a space for each line break, since a position may be wrapped."""
    text = text.strip("\r\n").rstrip()
    if len(text) <= MAX_LENGTH and ("\n" in text or "\r" in text):
        if "#" in text:
            raise LineError("a position with a comment is one line", 2)
        return text.replace("\r", " ").replace("\n", " ")
    return text


def _refuse_wrong_claims(audited: AuditedDeal) -> None:
    """Raise for the first wrong claim, unless it is a call in muggins and so a legal move."""
    line = audited.line
    for verdict, miscount in audited.findings:
        if miscount and verdict == "wrong" and not _is_a_call(miscount.what, line.rules):
            part = "show" if miscount.what in ("hand", "crib") else "play"
            raise line.fault(str(miscount), part)


def _is_a_call(what: What, rules: Rules) -> bool:
    """Say whether these rules make this kind of claim a call in muggins."""
    return what != "count" and has_calls(rules, in_play=what == "play")


def _check_two_players(rules: Rules) -> None:
    if rules.players != 2:
        raise RulesError(f"a position is for two players, not {rules.players}; use a View")


def _standard_form(audited: AuditedDeal, view: PartView) -> DealLine:
    """Return the line in standard form: seat 0's ``view``, sorted and without marks.

    Anything else that was written of the other hand or the crib is kept. So are the claims in the
    show, where the known cards may not give them.
    """
    line = line_of_view(view)
    if view.phase is Phase.DEAL:  # a whole deal leaves only its scores
        return line
    line = _with_their_hand(line, audited)
    line = _with_the_crib(line, audited, view)
    is_unsure = any(finding.verdict == "unsure" for finding in audited.findings)
    if line.show and (UNKNOWN in audited.deal.cards or is_unsure):
        pairs = zip(line.show, audited.line.show or (), strict=True)
        show = [claim._replace(points=written.points) for claim, written in pairs]
        line = attrs.evolve(line, show=tuple(show))
    return line


def _with_their_hand(line: DealLine, audited: AuditedDeal) -> DealLine:
    """Return ``line`` with whatever the audited line says of seat 1's hand and throw."""
    written = audited.line.hand_of(1)
    if written is None or {*written.cards, *written.thrown} == {UNKNOWN}:
        return line
    kept = audited.deal.kept[1]
    cards = written.cards if len(written.cards) == len(kept) else kept  # leave out their throw
    theirs = Held(tuple(sorted(cards)), tuple(sorted(written.thrown)))
    crib = () if theirs.thrown else line.crib  # a view gives their throw as the crib; say it once
    return attrs.evolve(line, hands=(line.hands[0], theirs), crib=crib)


def _with_the_crib(line: DealLine, audited: AuditedDeal, view: PartView) -> DealLine:
    """Return ``line`` with any crib that the audited line has.

    If seat 0's throw was learned from that crib, ``line`` has the throw, so give the whole crib.
    """
    if not audited.line.crib:
        return line
    own = audited.line.hand_of(0)
    throw_is_written = own is not None and own.thrown and UNKNOWN not in own.thrown
    if view.discards and not throw_is_written:
        return attrs.evolve(line, crib=audited.deal.crib)
    return attrs.evolve(line, crib=tuple(sorted(audited.line.crib)))
