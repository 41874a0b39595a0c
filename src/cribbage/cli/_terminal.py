"""Talk with a person at the terminal: cards with their symbols, colour, and questions."""

import os
import re
import sys
from collections.abc import Callable, Iterable
from typing import TypeVar

from cribbage._checks import quoted
from cribbage._text import printable
from cribbage.cards import KnownCard, symbol_names
from cribbage.engine import owns_crib
from cribbage.errors import CribbageError, NotationError
from cribbage.game import Phase
from cribbage.known import KnownView
from cribbage.scoring import KnownHand

_RED_CARD = re.compile(r"\b(?:10|[2-9AJQK])[♦♥]")

T = TypeVar("T")


def with_symbols(cards: Iterable[KnownCard]) -> str:
    names = [symbol_names([each.card]) if each.card else str(each) for each in cards]
    return " ".join("10" if name == "T" else name for name in names)


def say(text: str) -> None:
    print(_coloured(text))


def ask(question: str, read: Callable[[str], T | None]) -> T:
    """Ask until an answer can be read. ``read`` returns None if it has only helped.

    Raises:
        EOFError: The person has stopped, by typing "quit" or by closing the input.
    """
    if sys.stdin is None:
        raise OSError("standard input is closed")
    while True:
        text = input(_coloured(question)).strip()
        if text.lower() in ("quit", "exit"):
            raise EOFError
        try:
            if (answer := read(text)) is not None:
                return answer
        except CribbageError as error:  # a slip changes nothing, so ask again
            print(printable(str(error)))


def pause(until: str) -> None:
    """Wait for a person. Moves that come from a pipe have no line for this."""
    if sys.stdin.isatty():
        ask(f"Press Enter for {until}. ", str)


def read_points(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 4):
        raise NotationError(f"give a number of points, not {quoted(text)}")
    return int(text)


def ask_for_the_count(hand: KnownHand, opening: str = "") -> bool:
    """Have a hand counted, and explain any miss. Return whether the count was right."""
    assert hand.starter is not None
    cards = f"{with_symbols(hand.cards)} with {with_symbols([hand.starter])}"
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


def _coloured(text: str) -> str:
    is_wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return (
        _RED_CARD.sub("\x1b[31m\\g<0>\x1b[0m", text) if is_wanted and sys.stdout.isatty() else text
    )


def move_wanted(view: KnownView) -> str:
    """Write a prompt, with the scores, the starter, the cards of this count and the hand."""
    parts = [f"Starter {with_symbols([view.starter])}."] if view.starter else []
    parts += [f"Count {with_symbols(view.play)}."] if view.play else []
    parts += [f"Hand {with_symbols(view.hand)}."] if view.hand else []
    whose = "your" if owns_crib(view) else "their"
    asked = {
        Phase.DISCARD: f"Throw {view.rules.discarded} to {whose} crib",
        Phase.PLAY: f"Play on {view.total}",
        Phase.CLAIM: "Claim how many",
        Phase.CHALLENGE: "Muggins for how many (0 lets it stand)",
    }
    return " ".join([f"[{'-'.join(map(str, view.scores))}]", *parts, f"{asked[view.phase]}: "])
