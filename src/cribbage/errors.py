"""The errors that the library raises."""

from enum import StrEnum


class CribbageError(ValueError):
    """The base of every error about cards, rules, moves or records.

    A value of the wrong Python type raises :exc:`TypeError` instead.
    """


class NotationError(CribbageError):
    """Text that does not read as cards, or as a position or a record."""

    line: int | None = None
    """In a position or a record: the line at fault, from 1."""
    column: int | None = None
    """The place in that line, from 1, where it is known."""


def fault_at(column: int, why: str) -> NotationError:
    error = NotationError(why)
    error.column = column
    return error


class HandError(CribbageError):
    """Cards that cannot go together: a card twice, a wrong size or a count over 31."""


class RulesError(CribbageError):
    """Rules, a starting position or a setting that cannot be played."""


class RecordError(CribbageError):
    """A saved value, a score sheet or a game's record that cannot be read, and where and why."""

    line: int | None = None
    """The line at fault, from 1. It is ``None`` where there is none."""
    column: int | None = None
    """The place in that line, from 1, or ``None``."""


class Reason(StrEnum):
    """Why an action was refused. The values never change; later releases may add more."""

    GAME_OVER = "game_over"
    """The game, the play or the match has ended."""
    WRONG_PHASE = "wrong_phase"
    """This kind of action is not due."""
    NO_SUCH_SEAT = "no_such_seat"
    """The game has no such seat."""
    OUT_OF_TURN = "out_of_turn"
    """It is another seat's turn."""
    NOT_YOUR_SEAT = "not_your_seat"
    """The sender tried to act for another seat, for chance or for the table."""
    CARD_NOT_HELD = "card_not_held"
    """The seat does not hold the card."""
    CARD_IN_USE = "card_in_use"
    """The starter has already been dealt."""
    WRONG_SIZE = "wrong_size"
    """Too many or too few cards were dealt or discarded."""
    OVER_31 = "over_31"
    """The card would take the count past 31."""
    POINTS_OUT_OF_RANGE = "points_out_of_range"
    """A claim or challenge is below 0 or above the best possible hand, or an award is too large."""
    NOTHING_TO_UNDO = "nothing_to_undo"
    """No action has been applied yet."""


class IllegalActionError(CribbageError):
    """An action that the rules do not allow now.

    If the cause is the wrong number of cards, a card in use or a count over 31, you can catch it
    as a :exc:`HandError` too.
    """

    reason: Reason
    """A stable code for programs. The message is for people, and may change."""

    def __init__(self, message: str, reason: Reason) -> None:
        super().__init__(message, reason)  # both in args, so that the error pickles
        self.reason = reason

    def __str__(self) -> str:
        return str(self.args[0])


class IllegalCardsError(IllegalActionError, HandError):
    """An action refused for one of the causes that HandError covers."""


class LineError(NotationError, RecordError):
    """A fault in a line of the notation, whose message begins with its place."""

    def __init__(self, why: str, line: int, column: int = 1) -> None:
        super().__init__(why, line, column)  # all in args, so that the error pickles
        self.why, self.line, self.column = why, line, column

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.why}"
