"""Talk with a person at the terminal: cards with their symbols, colour, and questions."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterable
from typing import TextIO, TypeVar

from cribbage._partial import AnyCard, PartHand, PartView
from cribbage._wording import printable, quoted
from cribbage.cards import Card, symbol_names
from cribbage.cli._common import require_stdin
from cribbage.errors import CribbageError, NotationError
from cribbage.game import Phase, Shown

_RED_CARD = re.compile(r"\b(?:10|[2-9AJQK])[♦♥]")
_RED, _PLAIN = "\x1b[31m", "\x1b[0m"  # ANSI codes

T = TypeVar("T")


def can_show_symbols() -> bool:
    """Say whether the output's encoding has the suit symbols, as cp1252 does not."""
    return b"?" not in "♣♦♥♠".encode(sys.stdout.encoding or "utf-8", "replace")


def with_symbols(cards: Iterable[AnyCard]) -> str:
    """Return cards as a person reads them, such as ``10♥ J♣``, or ``10 J`` for ranks alone."""
    symbols = can_show_symbols()
    names = [
        symbol_names([each]) if symbols and isinstance(each, Card) else str(each) for each in cards
    ]
    return " ".join("10" if name == "T" else name for name in names)


def say(text: str) -> None:
    """Print ``text``, with its hearts and diamonds in red on a terminal."""
    print(_coloured(text, sys.stdout))


def ask(question: str, read: Callable[[str], T | None]) -> T:
    """Ask ``question`` until ``read`` accepts what is typed, and return what ``read`` made of it.

    To have the question asked again, ``read`` raises a ``CribbageError``, whose message is shown,
    or returns None, as it does after giving a hint.

    Raises:
        EOFError: The person has stopped, by typing "quit" or by closing the input.
    """
    require_stdin()
    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors == "strict":
        sys.stdin.reconfigure(errors="replace")  # a byte that doesn't decode is only a slip
    while True:
        # At a terminal, Python writes the question to standard error.
        text = input(_coloured(question, sys.stdout, sys.stderr)).strip()
        if text.lower() in ("quit", "exit"):
            raise EOFError
        try:
            if (answer := read(text)) is not None:
                return answer
        except CribbageError as error:  # a slip changes nothing, so ask again
            print(printable(str(error)))


def pause(until: str) -> None:
    """Wait for Enter, before what ``until`` names. Input from a pipe is not waited for."""
    if sys.stdin.isatty():
        ask(f"Press Enter for {until}. ", str)


def read_points(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 4):
        raise NotationError(f"give a number of points, not {quoted(text)}")
    return int(text)


def ask_for_the_score(shown: Shown, opening: str = "") -> bool:
    """Ask what a hand or crib scores, and explain any miss. Return whether the claim was right.

    ``opening`` is text to go before the question.
    """
    hand = PartHand(shown.cards.cards, shown.starter, shown.is_crib)
    cards = f"{with_symbols(hand.cards)} with {with_symbols([shown.starter])}"
    claim = ask(f"{opening}Count the {'crib' if hand.is_crib else 'hand'} {cards}: ", read_points)
    if claim == hand.score.total:
        print("Right.")
        return True
    print(f"No, it is {hand.score.total}.")
    for item in hand.score.items:
        say(f"    {item.kind.capitalize():<8} {item.points}  {with_symbols(item.cards)}")
    if hint := hand.hint(claim):
        print(f"    Hint: {hint}.")
    return False


def _coloured(text: str, *streams: TextIO | None) -> str:
    """Return ``text`` with its red cards in red, if that will show on each of the ``streams``."""
    # Windows Terminal sets no TERM. Nor does the old Windows console, which would print the codes.
    has_colour = os.environ.get("TERM", "") not in ("", "dumb") or "WT_SESSION" in os.environ
    on_a_terminal = all(stream and stream.isatty() for stream in streams)
    if not (has_colour and on_a_terminal) or os.environ.get("NO_COLOR"):
        return text
    return _RED_CARD.sub(lambda card: f"{_RED}{card[0]}{_PLAIN}", text)


def prompt_for(view: PartView) -> str:
    """Return the prompt for a move, with the scores, the starter, this count and the hand."""
    parts = [f"Starter {with_symbols([view.starter])}."] if view.starter else []
    parts += [f"Count {with_symbols(view.play)}."] if view.play else []
    parts += [f"Hand {with_symbols(view.hand)}."] if view.hand else []
    whose = "your" if view.owns_crib else "their"
    asked = {
        Phase.DISCARD: f"Throw {view.rules.discarded} to {whose} crib",
        Phase.PLAY: f"Play on {view.total}",
        Phase.CLAIM: "Claim how many",
        Phase.CHALLENGE: "Muggins for how many (0 lets it stand)",
    }
    return " ".join([f"[{'-'.join(map(str, view.scores))}]", *parts, f"{asked[view.phase]}: "])
