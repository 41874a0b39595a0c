"""Read a line's awards, which may stand anywhere in it, and find when each was made."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cribbage.errors import fault_at
from cribbage.game import AWARD_DIGITS, Award
from cribbage.notation._lines import (
    AFTER_THE_THROWS,
    QUOTED,
    Call,
    DealLine,
    Place,
    Stage,
    WrittenAward,
)

# (award 0 +2 "nobs is two") or (award 1 -5 renege). A comment ends the search, and so does the
# word in any other form.
_AWARD = re.compile(
    rf"""(?ix) \( \ *+ award [ :]++ (?P<seat>[0-9]) [ ,:]++
               (?P<points>[-+]?[0-9]{{1,{AWARD_DIGITS}}}) (?:[ ,:]++|(?=[")]))
               (?: (?P<quoted>{QUOTED}) \ *+ | (?P<words>[^0-9"()\#+.-][^"()\#]*+) )? \)
             | (?P<comment>\#) | \b award"""
)
_CALLS: dict[str, Call] = {"claim": "claim", "muggins": "muggins"}
_OPEN_CALL = re.compile(r"(?ai)\( *+(claim|muggins)[ :]*+")
_NEXT_CALL = re.compile(r"(?ai)(?:[ ,]|go)*+\( *+(claim|muggins)")
_HOW = (
    "write an award with its seat's number, a space, its points in up to nine digits, and any "
    'reason in quotes, as in (award 0 -2 "renege")'
)


class Found(NamedTuple):
    award: Award
    column: int


def take_awards(text: str, tidy: str, players: int) -> tuple[str, list[Found]]:
    """Return a line's ``text`` with spaces in place of its awards, and those awards.

    ``tidy`` is the text with plain dashes and spaces. A reason is taken as it was written.
    """
    awards = []
    for found in _AWARD.finditer(tidy):
        start, end = found.span()
        if found["comment"]:
            break
        if not found["seat"]:
            raise fault_at(start + 1, _HOW)
        if int(found["seat"]) >= players:
            raise fault_at(start + 1, f"an award is for a seat, from 0 to {players - 1}")
        reason = text[slice(*found.span("words"))].strip()
        if found["quoted"]:
            try:
                reason = json.loads(text[slice(*found.span("quoted"))], strict=False)
            except ValueError:
                raise fault_at(start + 1, "inside quotes, write a backslash twice") from None
        awards.append(Found(Award(int(found["seat"]), int(found["points"]), reason), start + 1))
        text = text[:start] + " " * (end - start) + text[end:]
    return text, awards


def placed_in(line: DealLine, text: str, awards: Sequence[Found]) -> Iterator[WrittenAward]:
    """Yield each award with its place in the ``line``, which was read from the plain ``text``."""
    for award, column in awards:
        if line.now:
            raise fault_at(column, "with an award, give the scores before the deal, without 'now'")
        if line.columns.get("resign", column) < column:
            raise fault_at(column, "the game is over before this; write the award first")
        place = _place(line, text, column)
        yield WrittenAward(award, place, _call_due(line, text, column, place), column)


def _place(line: DealLine, text: str, column: int) -> Place:
    """Return the moment of the deal that a column of its line stands for."""

    def follows(part: str) -> bool:
        return line.columns.get(part, column) < column

    cards_before = [at for at, _ in line.cards if at < column]
    if follows("show") or (line.forgotten and re.search(r"\.{3}|…", text[:column])):
        return Place(Stage.SHOW, sum([claim.column < column for claim in line.show or ()]))
    if follows("play") or (follows("cut") and cards_before[-1:] > [line.columns["cut"]]):
        return Place(Stage.PLAY, sum([laid.column < column for laid in line.play or ()]))
    if follows("order"):
        done = len(re.findall("[0-9]", text[line.columns["order"] : column]))
        return Place(Stage.THROWS, done) if done < len(line.order) else AFTER_THE_THROWS
    return AFTER_THE_THROWS if cards_before else Place(Stage.DEAL)


def _call_due(line: DealLine, text: str, column: int, place: Place) -> Call | None:
    """Return the call in muggins that was due when the award at this ``column`` was made."""
    is_in_the_show = place.stage is Stage.SHOW
    if place.stage < Stage.PLAY or not place.done:
        return None
    if around := _OPEN_CALL.fullmatch(text, max(0, text.rfind("(", 0, column)), column):
        return _CALLS[around[1].lower()]
    if following := _NEXT_CALL.match(text, column):
        call = _CALLS[following[1].lower()]
        return None if is_in_the_show and call == "claim" else call  # that is for the next hand
    claims = line.show or () if is_in_the_show else [laid.claim for laid in line.play or ()]
    return claims[place.done - 1].due
