"""The first step: read one line into its parts. Nothing here knows how a deal is played."""

import re
from collections.abc import Sequence
from typing import Any

import attrs

from cribbage._checks import quoted
from cribbage._text import printable
from cribbage.cards import MAX_COUNT, UNKNOWN, KnownCard, read_columns
from cribbage.errors import LineError, NotationError, fault_at
from cribbage.notation._lines import NO_STAR, Call, DealLine, Held, Laid, placed
from cribbage.rules import Rules, dealt_sizes, seats_of

MAX_LENGTH = 10_000

# The patterns are for plain text. "(?a)" keeps Turkish and other letters from passing for ours,
# and "*+" gives nothing back, so that a long run of spaces is passed only once.
_NUMBER = "[0-9]{1,5}(?![0-9])"
_DEAL_NUMBER = r"(?:deal|hand) *+#?[0-9]{1,4}(?: *+[:.)]| +-? |(?= ))|[0-9]{1,4}(?:[.)]|: )"
LABEL = re.compile(rf"(?ai) *+(?:{_DEAL_NUMBER})")
OPENING = re.compile(r"(?ai) *+(now[ :]*+)?(\( *+)?")
_SCORE = re.compile(rf"(?P<before>\* *+)?(?P<score>{_NUMBER})(?P<after> *+\*)?")
_BETWEEN = re.compile(r"(?ai)(?:[ ,-]|to)*")
_PARTS = ("hands", "crib", "order", "cut", "play", "show", "resign")
_OTHER_WORDS = {"starter": "cut", "with": "cut", "resigns": "resign", "vs": "v", "versus": "v"}
KEYWORD = re.compile(rf"(?ai)(?<![a-z])(v|{'|'.join([*_PARTS[1:], *_OTHER_WORDS])})(?![a-z])[:.]?")
_THROW = re.compile(r"([^()]*+)\(([^()]*+)\)[ ,]*+|([^][]*+)\[([^][]*+)\][ ,]*+")
_DOTS = re.compile(r"\.{3,}+|…")
_CALL = rf"\( *+(?P<call>claim|muggins)[ :]*+(?P<called>{_NUMBER})? *+\)"
_COUNT = rf"[(\[{{] *+(?P<count>{_NUMBER})(?:(?:[ ,-]|for)+(?P<points>{_NUMBER}))? *+[)\]}}]"
_IN_PLAY = re.compile(rf"(?ai)(?P<go>(?<![a-z])go(?![a-z]))|(?P<mark>[!?]+)|{_CALL}|{_COUNT}")
_POINTS_AFTER = re.compile(r"(?: ?-| ?\+ ?)([0-9]{1,2})(?![^ ,])(?! *+[(\[{] *+[0-9])")
_IN_SHOW = re.compile(rf"(?ai)(?P<claim>{_NUMBER}|\?)|{_CALL}|(?P<other>[^ ,;-]+)")
_BAD_CLAIM = re.compile(r"(?ai)[(\[{] *+[0-9][^cdhs♣♦♥♠♧♢♡♤❤]*")


def plain(text: str) -> str:
    """Use one kind of dash and one kind of space. Columns stay as they were."""
    return re.sub("[\u2010-\u2015\u2212]", "-", re.sub(r"[^\S ]|[\u200b\ufeff]", " ", text))


def split_comment(text: str) -> tuple[str, str]:
    """Return what is written, made plain, and any comment, made safe to print."""
    text, hashed, comment = text.partition("#")
    return plain(text), printable((hashed + comment).rstrip().expandtabs(1))


def too_long(number: int) -> LineError:
    return LineError(f"a line is limited to {MAX_LENGTH:,} characters", number, MAX_LENGTH + 1)


def read_line(text: str, rules: Rules, names: Sequence[str] = (), number: int = 1) -> DealLine:
    """Read a deal, or scores alone. Any number before it, and any closing "?", are dropped."""
    if len(text) > MAX_LENGTH:
        raise too_long(number)
    start = label.end() if (label := LABEL.match(plain(text))) else 0
    text, comment = split_comment(" " * start + text[start:])
    with placed(number):
        try:
            line = _read_deal(text, rules)
        except NotationError:  # only if it cannot be an unknown card does a "?" mean "your move"
            if not text.rstrip().endswith(" ?"):
                raise
            line = _read_deal(text.rstrip()[:-1], rules)
    return attrs.evolve(line, comment=comment, names=names, number=number)


def _read_deal(text: str, rules: Rules) -> DealLine:
    line, start = _read_scores(text, rules)
    keywords = list(KEYWORD.finditer(text, start))
    if line.dealer is None and not line.is_final and text[start:].strip():
        raise fault_at(line.columns["score 0"], NO_STAR)
    names = ["hands", *(_OTHER_WORDS.get(k[1].lower(), k[1].lower()) for k in keywords)]
    starts = [start, *(keyword.end() for keyword in keywords)]
    ends = [*(keyword.start() for keyword in keywords), len(text)]
    parts: dict[str, Any] = {}
    hands, cards, columns, last = list[Held | None](), [], dict(line.columns), "hands"
    for place, name in enumerate(names):
        part, at = text[starts[place] : ends[place]], starts[place] + 1
        column = ends[place - 1] + 1 if place else at + len(part) - len(part.lstrip())
        if place and (last != "hands" if name == "v" else _PARTS.index(name) <= _PARTS.index(last)):
            raise fault_at(column, f"{name!r} is out of place: the order is {', '.join(_PARTS)}")
        try:
            written = _read_cards(part, at) if name in ("hands", "v", "crib", "cut") else []
            if name in ("hands", "v"):
                columns[f"hand {len(hands)}"] = column
                hands.append(_read_hand(part, at, written, line, len(hands)))
                if written or place:
                    parts["hands"] = (*hands, *[None] * (rules.players - len(hands)))
            else:
                last, columns[name] = name, column
                parts |= _read_part(name, part, at, tuple([card for _, card in written]), rules)
        except NotationError as error:
            raise fault_at(error.column or column, str(error)) from None
        cards += written
    cards += [(laid.column, laid.card) for laid in parts.get("play", ())]
    return attrs.evolve(line, **parts, columns=columns, cards=tuple(cards))


def _read_scores(text: str, rules: Rules) -> tuple[DealLine, int]:
    """Read a score for each seat. Return a line with those alone, and where they end."""
    opening = OPENING.match(text)
    assert opening is not None  # it matches nothing, too
    position, scores, stars, columns = opening.end(), list[int](), [], {}
    for seat in range(rules.players):
        gap = _BETWEEN.match(text, position) if seat else None
        found = _SCORE.match(text, gap.end() if gap else position)
        if found is None:
            raise fault_at(
                position + 1,
                f"a deal begins with {rules.players} scores, before any cards, with a star for the "
                "dealer's, as in " + "-".join(["76", "61*", "0", "0", "0"][: rules.players]),
            )
        score, side, position = int(found["score"]), rules.side_of(seat), found.end()
        columns[f"score {seat}"] = column = found.start() + 1
        scores.append(score)
        stars += [seat for star in (found["before"], found["after"]) if star]
        if score > rules.targets[side]:
            raise fault_at(column, f"the score {score} is past the target, {rules.targets[side]}")
        if score != scores[seats_of(rules, side)[0]]:
            raise fault_at(column, "partners share a score, so write the same for both")
        if len(stars) > 1:
            raise fault_at(column, "there are two stars, but one dealer")
    if re.match(r"-[0-9]+\*?( |$)", text[position:]):
        raise fault_at(position + 1, f"these rules have {rules.players} scores; name other rules")
    closing = re.compile(r" *+\)? *+:?" if opening[2] else " *+:?").match(text, position)
    dealer = stars[0] if stars else None
    line = DealLine(rules, tuple(scores), dealer, now=bool(opening[1]), columns=columns)
    return line, closing.end() if closing else position


def _read_cards(text: str, at: int) -> list[tuple[int, KnownCard]]:
    """Return each card with its column. A question mark is a card too."""
    cards: list[tuple[int, KnownCard]] = []
    for part in text.split("?"):
        cards += [*read_columns(part, at), (at + len(part), UNKNOWN)]
        at += len(part) + 1
    return cards[:-1]


def _read_hand(
    text: str, at: int, written: list[tuple[int, KnownCard]], line: DealLine, seat: int
) -> Held | None:
    rules, throw_at = line.rules, len(text)
    if seat >= rules.players:
        raise NotationError(f"there are more hands than the {rules.players} seats")
    if (throw := _THROW.fullmatch(text)) and re.search("[^ ,]", throw[1] or throw[3] or ""):
        throw_at = len(throw[1] or throw[3])
    elif written and (bracket := re.search("[()]", text)):
        raise fault_at(at + bracket.start(), "write the throw last, in one pair of brackets")
    cards = tuple([card for column, card in written if column - at < throw_at])
    thrown = tuple([card for _, card in written[len(cards) :]])
    if thrown == (UNKNOWN,):  # one question mark will do for a whole throw
        thrown *= rules.discarded
    if not thrown and cards in ((), (UNKNOWN,)):
        return None
    dealt = dealt_sizes(rules, line.dealer or 0)[seat]
    if len(cards) not in (dealt, rules.kept) or len(thrown) not in (0, dealt - rules.kept):
        raise NotationError(
            f"a hand is {dealt} cards as dealt, or {rules.kept} as kept, with any throw in "
            f"brackets; not {len(cards)}" + (f" and {len(thrown)}" if thrown else "")
        )
    return Held(cards, thrown)


def _read_part(
    name: str, text: str, at: int, cards: tuple[KnownCard, ...], rules: Rules
) -> dict[str, Any]:
    """Return the fields of a line that the text after this keyword gives."""
    if name == "play":
        dots = _DOTS.search(text)
        if dots and text[dots.end() :].strip(" ,"):
            raise fault_at(at + dots.start(), "the dots must end the play: all after them is lost")
        return {
            "play": read_play(text[: dots.start()] if dots else text, at),
            "forgotten": bool(dots),
        }
    if name == "show":
        show = _read_show(text, at)
        if len(show) > rules.players + 1:
            raise fault_at(show[-1].column, f"a show has {rules.players + 1} counts")
        return {"show": show}
    if name == "crib":
        if not cards:
            raise NotationError("'crib' needs its cards")
        return {"crib": cards}
    if name == "cut":
        if len(cards) != 1:
            raise NotationError(f"the starter is one card, not {len(cards)}")
        return {"starter": cards[0]}
    seats = re.findall("[^ ,-]+", text)
    if not set(seats) <= set(map(str, range(rules.players))):
        raise NotationError(f"{name!r} takes seats, from 0 to {rules.players - 1}")
    if name == "order":
        return {"order": tuple(map(int, seats))}
    if len(seats) > 1:
        raise NotationError("only one seat can resign")
    return {"resigned": int(seats[0]) if seats else 0}


def read_play(text: str, at: int = 1) -> tuple[Laid, ...]:
    """Read cards as they were laid, with their marks, claims and gos."""
    play, position = list[Laid](), 0
    has_dashes = "-" in re.sub(rf"(?ai){_COUNT}(?:{_POINTS_AFTER.pattern})?| - ", " ", text)
    for found in _IN_PLAY.finditer(text):
        if found["count"] and not play and not re.search(r"\w|[^\0-\uffff]", text[: found.start()]):
            continue  # cards in brackets, as in a Python list
        play += _read_laid(text[position : found.start()], at + position, follows=bool(play))
        column, position = at + found.start(), found.end()
        if not play:
            raise fault_at(column, f"{quoted(found[0])} must follow a card")
        if found[0][0] == "?" and text[found.start() - 1] in " ,-":
            raise fault_at(
                column, "a card that was laid cannot be unknown; a mark touches its card"
            )
        play[-1] = laid = _annotated(play[-1], found, column)
        # In "4 4 (8)-2" the 2 is points, unless the cards themselves are joined by dashes.
        points = None if has_dashes or found["points"] else _POINTS_AFTER.match(text, position)
        if found["count"] and points:
            play[-1], position = laid._replace(points=int(points[1])), points.end()
    return (*play, *_read_laid(text[position:], at + position, follows=bool(play)))


def _read_laid(text: str, at: int, *, follows: bool) -> list[Laid]:
    """Read cards that have nothing between them. ``follows`` says that others came before."""
    for bad in _BAD_CLAIM.finditer(text):
        is_closed = bad.end() == len(text) or re.search(r"[)\]}]", bad[0])
        if is_closed and (follows or re.search(r"\w", text[: bad.start()])):
            raise fault_at(at + bad.start(), "write a count as (14), or with its points as (31-4)")
    return [Laid(card, column) for column, card in read_columns(text, at)]


def _annotated(laid: Laid, found: re.Match[str], column: int) -> Laid:
    if found["go"]:
        return laid._replace(gos=laid.gos + 1)
    if found["call"]:
        return laid._replace(call=_with_call(laid.call, found, column))
    if found["mark"]:
        return laid._replace(mark=laid.mark + found[0])
    if laid.total is not None:
        raise fault_at(column, f"{laid.card} has two counts")
    if int(found["count"]) > MAX_COUNT:
        raise fault_at(column, f"the count cannot pass 31, so it cannot be {found['count']}")
    points = int(found["points"]) if found["points"] else None
    return laid._replace(total=int(found["count"]), points=points)


def _read_show(text: str, at: int) -> tuple[Call, ...]:
    show: list[Call] = []
    for found in _IN_SHOW.finditer(text):
        column = at + found.start()
        if found["claim"]:
            show.append(Call(None if found["claim"] == "?" else int(found["claim"]), column=column))
        elif found["call"] and found["call"].lower() == "claim":
            show.append(_with_call(Call(column=column), found, column))
        elif found["call"] and show:
            show[-1] = _with_call(show[-1], found, column)
        else:
            raise fault_at(column, f"{quoted(found[0])} is not a count; write the show as 13 4 5")
    return tuple(show)


def _with_call(call: Call, found: re.Match[str], column: int) -> Call:
    is_claim = found["call"].lower() == "claim"
    if call.due or call.muggins is not None or (is_claim and call.claim is not None):
        raise fault_at(column, f"{quoted(found[0])} is one call too many")
    if not found["called"]:
        return call._replace(due="claim" if is_claim else "muggins")
    points = int(found["called"])
    return call._replace(claim=points) if is_claim else call._replace(muggins=points)
