"""Draw the pegboard."""

from collections.abc import Iterator, Sequence

from cribbage.drawing._elements import Picture, picture, shape, text
from cribbage.game import Names, State, View
from cribbage.rules import Rules, skunk_lines_of

_WOOD, _TRACK, _HOLE, _INK = "#d9b27c", "#ead0a4", "#6b4a26", "#33210d"
_PEGS = ("#c0182b", "#1456b8", "#0b6e3b", "#1a1a1a", "#7a2fb0")
_STREET = 30  # holes in a row
_PITCH, _GAP, _LANE = 14, 10, 16
_LEFT, _TOP, BOARD_WIDTH = 62, 32, 596
_LONGEST_NAME, _NAME_ROW = 36, 20


def board_picture(
    position: State | View, names: Sequence[str] | None = None, title: str | None = None
) -> Picture:
    """Draw the holes, each side's two pegs, and its name. The title defaults to the scores."""
    rules = position.rules
    seats = Names(names, rules.players)
    sides = [seats.side(side, rules) for side in range(rules.sides)]
    parts = [*_streets(rules), *_skunk_lines(rules), *_game_hole(rules)]
    y = _below_the_holes(rules)
    for side, name in enumerate(sides):
        front, back = position.scores[side], position.back_pegs[side]
        behind = back if front else -1
        parts += [_back_peg(*_place(rules, behind, side), side)]
        parts += [_front_peg(*_place(rules, front, side), side)]
        y += _NAME_ROW
        short = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
        parts += [_front_peg(24, y - 5, side), text(f"{short}: {front}", 38, y, 14, _INK)]
    scores = ", ".join(
        f"{name} {score}" for name, score in zip(sides, position.scores, strict=True)
    )
    game = (
        f"{rules.target}, or {rules.targets[0]} for the captain" if rules.captain else rules.target
    )
    words = f"{scores}; game is {game}" if title is None else title
    return picture(BOARD_WIDTH, board_height(rules), words, _WOOD, parts)


def board_height(rules: Rules) -> int:
    return _below_the_holes(rules) + _NAME_ROW * rules.sides + 16


def _below_the_holes(rules: Rules) -> int:
    return _place(rules, max(1, rules.target - 1), rules.sides - 1)[1] + 16


def _place(rules: Rules, hole: int, lane: float) -> tuple[int, int]:
    """Return a hole's x and y. Holes 0 and -1 are the start, and all lanes share the game hole."""
    if hole == rules.target:
        x, y = _place(rules, hole - 1, (rules.sides - 1) / 2)
        return x + 34, y
    street, along = divmod(hole - 1, _STREET) if hole > 0 else (0, hole - 1)
    x = _LEFT + along * _PITCH + along // 5 * _GAP
    return x, _TOP + street * (rules.sides * _LANE + 26) + round(lane * _LANE)


def _streets(rules: Rules) -> Iterator[str]:
    """Yield the SVG of the track: the two start holes, and then the others in groups of five."""
    fives = [range(first, min(first + 5, rules.target)) for first in range(1, rules.target, 5)]
    for holes in (range(-1, 1), *fives):
        (left, top), (right, _) = _place(rules, holes[0], 0), _place(rules, holes[-1], 0)
        width, height = right - left + 16, rules.sides * _LANE + 2
        yield shape("rect", x=left - 8, y=top - 9, width=width, height=height, rx=6, fill=_TRACK)
        for hole in holes:
            for lane in range(rules.sides):
                x, y = _place(rules, hole, lane)
                yield shape("circle", cx=x, cy=y, r=2.4, fill=_HOLE)
        if holes[-1] % 5 == 0:
            yield text(holes[-1] or "start", right + 6, top - 13, 10, _INK, text_anchor="end")


def _skunk_lines(rules: Rules) -> Iterator[str]:
    """Yield the SVG of the skunk line, marked S, and of any double skunk line, marked SS."""
    # A line crosses every lane, unless a captain has lines of their own.
    lanes = [range(1), range(1, 2)] if rules.captain else [range(rules.sides)]
    for sides in lanes:
        for line, name in zip(skunk_lines_of(rules, sides[0]), ("S", "SS"), strict=False):
            x, y = _place(rules, line - 1, sides[0])  # just past the last hole that is skunked
            x += 12 if (line - 1) % 5 == 0 else _PITCH // 2
            outline = f"M{x} {y - 11}v{len(sides) * _LANE + 6}"
            yield shape("path", d=outline, stroke=_INK, stroke_width=2, class_="skunk-line")
            across, down = (4, 4) if sides[0] else (2, -13)  # a lower lane has no room above it
            yield text(name, x + across, y + down, 10, _INK, font_weight="bold")


def _game_hole(rules: Rules) -> Iterator[str]:
    """Yield the SVG of the winning hole, and a ring round a captain's if it is nearer."""
    if rules.captain and rules.targets[0] < rules.target:
        x, y = _place(rules, rules.targets[0], 0)
        yield shape("circle", cx=x, cy=y, r=7.5, fill="none", stroke=_INK, class_="game-hole")
        yield text(rules.targets[0], x, y - 13, 10, _INK, font_weight="bold", text_anchor="middle")
    x, y = _place(rules, rules.target, 0)
    yield shape("circle", cx=x, cy=y, r=11, fill=_TRACK, stroke=_INK, class_="game-hole")
    yield shape("circle", cx=x, cy=y, r=2.4, fill=_HOLE)
    yield text(rules.target, x, y - 16, 10, _INK, font_weight="bold", text_anchor="middle")


def _front_peg(x: int, y: int, side: int) -> str:
    return shape("circle", cx=x, cy=y, r=6.5, fill=_PEGS[side], stroke="#fff", class_="front-peg")


def _back_peg(x: int, y: int, side: int) -> str:
    return shape(
        "circle",
        cx=x,
        cy=y,
        r=4.5,
        fill="#fff",
        stroke=_PEGS[side],
        stroke_width=2.5,
        class_="back-peg",
    )
