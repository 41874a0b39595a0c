"""Draw cards, rows of cards and a pegboard as SVG. All text passes through here, and is escaped.

A card is anything that ``str`` writes as ``5H``, or as ``5`` if it has no suit.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from itertools import groupby, product
from typing import NamedTuple

from cribbage._checks import expect

_NOT_IN_XML = "[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]"


_BAIZE, _CHALK, _RED, _BLACK = "#1f6b47", "#ffffff", "#c0182b", "#1a1a1a"
_MARGIN = 16
# Outlines 20 units across, since some fonts lack the symbols and others make emoji of them.
_SUITS = {
    "C": "M-1 3A4.6 4.6 0 1 1-3.6-2.6A4.6 4.6 0 1 1 3.6-2.6A4.6 4.6 0 1 1 1 3L3 10H-3Z",
    "D": "M0-10L8 0L0 10L-8 0Z",
    "H": "M0 9C-3 5-10 1-10-4A5 5 0 0 1 0-5A5 5 0 0 1 10-4C10 1 3 5 0 9Z",
    "S": "M0-10C3-6 9-3 9 2A4 4 0 0 1 1 4L3 10H-3L-1 4A4 4 0 0 1-9 2C-9-3-3-6 0-10Z",
}


_WOOD, _TRACK, _HOLE, _INK = "#d9b27c", "#ead0a4", "#6b4a26", "#33210d"
_PEGS = ("#c0182b", "#1456b8", "#0b6e3b", "#1a1a1a", "#7a2fb0")
_STREET = 30  # holes in a row
_PITCH, _GAP, _LANE = 14, 10, 16
_LEFT, _TOP, _BOARD_WIDTH = 62, 32, 596
_LONGEST_NAME, _NAME_ROW = 36, 20


def picture(width: int, height: int, title: str, ground: str, parts: Iterable[str]) -> str:
    """Return a whole SVG document, with its ``parts`` drawn on a ``ground`` of one colour."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif">'
        f"<title>{_escaped(expect(title, str, 'title'))}</title>"
        + shape("rect", width=width, height=height, rx=10, fill=ground)
        + "".join(parts)
        + "</svg>"
    )


def shape(name: str, **attributes: object) -> str:
    return f"<{name}{_attributes(attributes)}/>"


def text(words: object, x: float, y: float, size: int, fill: str, **attributes: object) -> str:
    placed = {"x": x, "y": y, "font_size": size, "fill": fill} | attributes
    return f"<text{_attributes(placed)}>{_escaped(str(words))}</text>"


def _attributes(attributes: dict[str, object]) -> str:
    return "".join(
        f' {name.rstrip("_").replace("_", "-")}="{value}"' for name, value in attributes.items()
    )


def _escaped(words: str) -> str:
    # Plain ASCII reads the same in a file or page of any encoding.
    safe = escape(re.sub(_NOT_IN_XML, "\ufffd", words))
    return safe.encode("ascii", "xmlcharrefreplace").decode()


def draw_cards(cards: Sequence[object], starter: object = None, *, title: str) -> str:
    """Draw cards in a row, with any starter set apart."""
    parts = [_card(card, _MARGIN + 68 * place) for place, card in enumerate(cards)]
    right = _MARGIN + 68 * len(cards)
    if starter is None:
        return picture(right + 8, 116, title, _BAIZE, parts)
    parts.append(_card(starter, right + 20))
    parts.append(text("starter", right + 50, 118, 13, _CHALK, text_anchor="middle"))
    return picture(right + 96, 128, title, _BAIZE, parts)


def draw_sum(rows: Sequence[tuple[str, Sequence[object], int]], title: str) -> str:
    """Draw rows of a label, cards and a number, and then the total of the numbers."""
    left = _MARGIN + 14 + 9 * max([len("total"), *(len(label) for label, _, _ in rows)])
    right = left + 46 * max([0, *(len(cards) for _, cards, _ in rows)]) + 32
    parts, y = list[str](), _MARGIN
    for label, cards, number in rows:
        parts += _row(label, cards, left, y)
        parts.append(text(number, right, y + 19, 15, _CHALK, text_anchor="end"))
        y += 32
    if rows:
        parts.append(shape("path", d=f"M{_MARGIN} {y + 2}H{right}", stroke=_CHALK))
        y += 6
    total = sum([number for _, _, number in rows])
    parts.append(text("Total", _MARGIN, y + 17, 15, _CHALK, font_weight="bold"))
    parts.append(text(total, right, y + 17, 15, _CHALK, font_weight="bold", text_anchor="end"))
    return picture(right + _MARGIN, y + 22 + _MARGIN, title, _BAIZE, parts)


def _row(label: str, cards: Sequence[object], left: int, y: int) -> Iterator[str]:
    """Yield the SVG of a label, and of small cards that begin at ``left``."""
    yield text(label, _MARGIN, y + 19, 15, _CHALK)
    for place, card in enumerate(cards):
        x = left + 46 * place
        yield shape("rect", x=x, y=y, width=42, height=27, rx=4, fill=_CHALK)
        yield _rank(card, x + 13, y + 19, 15, text_anchor="middle")
        yield _suit(card, x + 32, y + 13.5, 0.68)


def _card(card: object, x: int) -> str:
    face = shape("rect", x=x, y=_MARGIN, width=60, height=84, rx=6, fill=_CHALK)
    return face + _rank(card, x + 6, _MARGIN + 23, 21) + _suit(card, x + 33, _MARGIN + 54, 1.8)


def _rank(card: object, x: int, y: int, size: int, **style: str) -> str:
    rank = str(card)[0].replace("T", "10")
    return text(rank, x, y, size, _ink(card), font_weight="bold", **style)


def _suit(card: object, x: float, y: float, scale: float) -> str:
    outline, place = _SUITS.get(str(card)[1:]), f"translate({x} {y}) scale({scale})"
    return shape("path", d=outline, fill=_ink(card), transform=place) if outline else ""


def _ink(card: object) -> str:
    return _RED if str(card)[1:] in ("D", "H") else _BLACK


class Lane(NamedTuple):
    """One track of a pegboard, with its two pegs."""

    name: str
    front: int
    back: int
    length: int  # its last hole
    lines: Sequence[int]  # the first hole past the line marked S, and past any marked SS


class Pegboard:
    """Draws a board with these ``lanes``. The last of them is the longest."""

    def __init__(self, lanes: Sequence[Lane], title: str) -> None:
        self._lanes, self._title, self._length = lanes, title, lanes[-1].length
        self._below_the_holes = self._place(max(1, self._length - 1), len(lanes) - 1)[1] + 16
        self._height = self._below_the_holes + _NAME_ROW * len(lanes) + 16

    def draw(self) -> str:
        """Draw the holes, and each lane's pegs and name."""
        parts = [*self._streets(), *self._lines(), *self._last_holes()]
        y = self._below_the_holes
        for number, (name, front, back, _, _) in enumerate(self._lanes):
            solid = {"r": 6.5, "fill": _PEGS[number], "stroke": "#fff", "class_": "front-peg"}
            ring = {"r": 4.5, "fill": "#fff", "stroke": _PEGS[number], "stroke_width": 2.5}
            parts.append(self._circle(back if front else -1, number, **ring, class_="back-peg"))
            parts.append(self._circle(front, number, **solid))
            y += _NAME_ROW
            short = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
            parts.append(shape("circle", cx=24, cy=y - 5, **solid))
            parts.append(text(f"{short}: {front}", 38, y, 14, _INK))
        return picture(_BOARD_WIDTH, self._height, self._title, _WOOD, parts)

    def draw_above(self, heading: str, rows: Mapping[str, Sequence[object]], title: str) -> str:
        """Draw the board, and below it a heading and labelled rows of cards."""
        y, left, width = self._height + _MARGIN, 130, _BOARD_WIDTH
        parts = [self.draw(), text(heading, _MARGIN, y + 12, 15, _CHALK, font_weight="bold")]
        y += 24
        for label, cards in rows.items():
            parts += _row(label, cards, left, y)
            width, y = max(width, left + 46 * len(cards) + _MARGIN), y + 32
        return picture(width, y + _MARGIN, title, _BAIZE, parts)

    def _place(self, hole: int, lane: float) -> tuple[int, int]:
        """Return a hole's x and y. Holes 0 and -1 are the start, and all lanes share the last."""
        if hole == self._length:
            x, y = self._place(hole - 1, (len(self._lanes) - 1) / 2)
            return x + 34, y
        street, along = divmod(hole - 1, _STREET) if hole > 0 else (0, hole - 1)
        x = _LEFT + along * _PITCH + along // 5 * _GAP
        return x, _TOP + street * (len(self._lanes) * _LANE + 26) + round(lane * _LANE)

    def _circle(self, hole: int, lane: int, **style: object) -> str:
        x, y = self._place(hole, lane)
        return shape("circle", cx=x, cy=y, **style)

    def _streets(self) -> Iterator[str]:
        """Yield the SVG of the track: the two start holes, and then the others in fives."""
        last, lanes = self._length, len(self._lanes)
        for holes in (range(-1, 1), *(range(n, min(n + 5, last)) for n in range(1, last, 5))):
            (left, top), (right, _) = self._place(holes[0], 0), self._place(holes[-1], 0)
            size = {"width": right - left + 16, "height": lanes * _LANE + 2}
            yield shape("rect", x=left - 8, y=top - 9, **size, rx=6, fill=_TRACK)
            for hole, lane in product(holes, range(lanes)):
                yield self._circle(hole, lane, r=2.4, fill=_HOLE)
            if holes[-1] % 5 == 0:
                yield text(holes[-1] or "start", right + 6, top - 13, 10, _INK, text_anchor="end")

    def _lines(self) -> Iterator[str]:
        """Yield the SVG of the lines. One line crosses all the lanes of one length."""
        for _, group in groupby(enumerate(self._lanes), key=lambda each: each[1].length):
            (first, lane), *others = group
            for line, name in zip(lane.lines, ("S", "SS"), strict=False):
                x, y = self._place(line - 1, first)
                x += 12 if (line - 1) % 5 == 0 else _PITCH // 2
                outline = f"M{x} {y - 11}v{(1 + len(others)) * _LANE + 6}"
                yield shape("path", d=outline, stroke=_INK, stroke_width=2, class_="skunk-line")
                across, down = (4, 4) if first else (2, -13)  # a lower lane has no room above it
                yield text(name, x + across, y + down, 10, _INK, font_weight="bold")

    def _last_holes(self) -> Iterator[str]:
        """Yield the SVG of the last hole, and a ring round the first lane's if it is nearer."""
        if (nearer := self._lanes[0].length) < self._length:
            yield self._circle(nearer, 0, r=7.5, fill="none", stroke=_INK, class_="game-hole")
            yield self._number(nearer, above=13)
        yield self._circle(self._length, 0, r=11, fill=_TRACK, stroke=_INK, class_="game-hole")
        yield self._circle(self._length, 0, r=2.4, fill=_HOLE)
        yield self._number(self._length, above=16)

    def _number(self, hole: int, above: int) -> str:
        x, y = self._place(hole, 0)
        return text(hole, x, y - above, 10, _INK, font_weight="bold", text_anchor="middle")
