"""Read one line into its parts. Nothing here knows how a deal is played.

A record goes through these files, in order:

_record_files.py  splits a file into games
_line_kinds.py    tells a deal from a header or a title
_contents.py      reads the header
_parser.py        reads a deal's line into a ``DealLine``
_awards.py        takes out its awards, and places them
_deal.py          finds who held and laid what, and follows its ``Course``
_deal_audit.py    judges its claims, and pegs its points
_game_audit.py    checks that each deal follows from the last

To add a form of the notation:

1. Another word for a keyword goes in ``_OTHER_WORDS``, and another way to write scores or claims in
   the patterns below. A new part of a deal goes in ``_PARTS``, and is read in ``_read_part``.
2. In ``_line_kinds.py``, add a word like "cut" to ``_AFTER_A_KEYWORD`` and ``_LOOSE_DEAL``, so that
   a mistyped deal cannot pass for a title. Exempt every new keyword in ``is_part_of_a_deal``, since
   saved records may have it as a key of their headers.
3. A new part also needs a field of ``DealLine``, whose ``__str__`` writes it; a step in
   ``_deal.py`` or the audit; and ``_writing.py``, which makes lines from a game.
4. Test it in ``tests/notation/test_as_people_write.py``.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import attrs

from cribbage._partial import UNKNOWN, AnyCard, AnyCards, read_columns
from cribbage._wording import printable, quoted
from cribbage.cards import MAX_COUNT
from cribbage.errors import LineError, NotationError, fault_at
from cribbage.notation._awards import placed_in, take_awards
from cribbage.notation._lines import NO_STAR, DealLine, Held, Laid, WrittenClaim, placed
from cribbage.rules import Rules, dealt_sizes, seats_of

MAX_LENGTH = 10_000

# These patterns are for text that `plain` has tidied. "(?a)" keeps Turkish and other letters from
# passing for ours, and "*+" never backtracks, so that a long run of spaces is passed only once.
_NUMBER = "[0-9]{1,5}(?![0-9])"

# The start of a line.
_DEAL_NUMBER = r"(?:deal|hand) *+#?[0-9]{1,4}(?: *+[:.)]| +-? |(?= ))|[0-9]{1,4}(?:[.)]|: )"
_LABEL = re.compile(rf"(?ai) *+(?:{_DEAL_NUMBER})")  # "Deal 3:", "Hand #3" or "3."
OPENING = re.compile(r"(?ai) *+(?P<now>now[ :]*+)?(?P<bracket>\( *+)?")  # "now (", or nothing
_SCORE = re.compile(rf"(?P<before>\* *+)?(?P<score>{_NUMBER})(?P<after> *+\*)?")  # "61*" or "*61"
_BETWEEN_SCORES = re.compile(r"(?ai)(?:[ ,-]|to)*")  # "-" or " to "
_EXTRA_SCORE = re.compile(r"-[0-9]+\*?( |$)")  # the "-40" of "76-61*-40"

# The parts of a deal, in their order. Each but the hands begins with its keyword.
_PARTS = ("hands", "crib", "order", "cut", "play", "show", "resign")
_OTHER_WORDS = {"starter": "cut", "with": "cut", "resigns": "resign", "vs": "v", "versus": "v"}
KEYWORD = re.compile(rf"(?ai)(?<![a-z])(v|{'|'.join([*_PARTS[1:], *_OTHER_WORDS])})(?![a-z])[:.]?")

# "5-6-Q-Q (9-K)" or "5-6-Q-Q [9-K]". Group 1 or 3 has what comes before the bracket.
_THROW = re.compile(r"([^()]*+)\(([^()]*+)\)[ ,]*+|([^][]*+)\[([^][]*+)\][ ,]*+")
_DOTS = re.compile(r"\.{3,}+|…")
# "(claim 2)" or "(muggins)"
_CALL = rf"\( *+(?P<call>claim|muggins)[ :]*+(?P<called>{_NUMBER})? *+\)"
# "(14)", "[31-4]" or "(31 for 4)"
_COUNT = rf"[(\[{{] *+(?P<count>{_NUMBER})(?:(?:[ ,-]|for)+(?P<points>{_NUMBER}))? *+[)\]}}]"
# Whatever may follow a card in the play: "go", a mark such as "?!", a call or a count.
_IN_PLAY = re.compile(rf"(?ai)(?P<go>(?<![a-z])go(?![a-z]))|(?P<mark>[!?]+)|{_CALL}|{_COUNT}")
# The "-2" of "(8)-2" or the "+2" of "(8)+2", unless it is a card with a count of its own.
_POINTS_AFTER = re.compile(r"(?: ?-| ?\+ ?)([0-9]{1,2})(?![^ ,])(?! *+[(\[{] *+[0-9])")
# One item of the show: "12" or "?", a call, or any other word, which is an error.
_IN_SHOW = re.compile(rf"(?ai)(?P<claim>{_NUMBER}|\?)|{_CALL}|(?P<other>[^ ,;-]+)")
# A bracket that begins with a number and has no suit, such as "(15-2-2)".
_BAD_COUNT = re.compile(r"(?ai)[(\[{] *+[0-9][^cdhs♣♦♥♠♧♢♡♤❤]*")
# Part of any card: a letter, a digit, or one of Unicode's playing cards.
_SIGN_OF_A_CARD = re.compile(r"\w|[^\0-\uffff]")


class _Part(NamedTuple):
    """The text between one keyword of a deal and the next."""

    name: str  # one of _PARTS, or "v" for a hand after the first
    text: str
    at: int  # the column at which the text begins
    column: int  # the keyword's, or for the first hand that of its first card


def plain(text: str) -> str:
    """Return the text with one kind of dash and one kind of space. No column moves."""
    return re.sub("[\u2010-\u2015\u2212]", "-", re.sub(r"[^\S ]|[\u200b\ufeff]", " ", text))


def split_comment(text: str) -> tuple[str, str]:
    """Return the text before any "#", made plain, and the comment, made safe to print."""
    text, hashed, comment = text.partition("#")
    return plain(text), printable((hashed + comment).rstrip().expandtabs(1))


def end_of_label(text: str) -> int:
    """Return the index just after a label such as "Deal 3:", or 0 if the text has none."""
    label = _LABEL.match(text)
    return label.end() if label else 0


def too_long(number: int) -> LineError:
    """Return the error for line ``number``, which passes the limit on length."""
    return LineError(f"a line is limited to {MAX_LENGTH:,} characters", number, MAX_LENGTH + 1)


def read_line(text: str, rules: Rules, names: Sequence[str] = (), number: int = 1) -> DealLine:
    """Return the parts of a deal, or of scores alone. A label and a closing "?" are dropped.

    The players' ``names`` and the line's ``number`` are kept for messages.
    """
    if len(text) > MAX_LENGTH:
        raise too_long(number)
    start = end_of_label(plain(text))
    text = " " * start + text[start:]  # spaces keep the columns
    with placed(number):
        text, found = take_awards(text, plain(text), rules.players)
        text, comment = split_comment(text)
        try:
            line = _read_deal(text, rules)
        except NotationError:  # only if it cannot be an unknown card does a "?" mean "your move"
            if not text.rstrip().endswith(" ?"):
                raise
            line = _read_deal(text.rstrip()[:-1], rules)
        awards = tuple(placed_in(line, text, found))
    return attrs.evolve(line, awards=awards, comment=comment, names=names, number=number)


def _read_deal(text: str, rules: Rules) -> DealLine:
    """Return the parts of a plain line that has no label and no comment."""
    line, start = _read_scores(text, rules)
    if line.dealer is None and not line.is_final and text[start:].strip():
        raise fault_at(line.columns["score 0"], NO_STAR)
    fields: dict[str, Any] = {}
    hands: list[Held | None] = []
    cards: list[tuple[int, AnyCard]] = []
    columns = dict(line.columns)
    for name, part, at, column in _parts_of(text, start):
        try:
            written = _read_cards(part, at) if name in ("hands", "v", "crib", "cut") else []
            if name in ("hands", "v"):
                columns[f"hand {len(hands)}"] = column
                hands.append(_read_hand(part, at, written, line, len(hands)))
                if written or name == "v":
                    fields["hands"] = (*hands, *[None] * (rules.players - len(hands)))
            else:
                columns[name] = column
                fields |= _read_part(name, part, at, tuple([card for _, card in written]), rules)
        except NotationError as error:
            raise fault_at(error.column or column, str(error)) from None
        cards += written
    cards += [(laid.column, laid.card) for laid in fields.get("play", ())]
    return attrs.evolve(line, **fields, columns=columns, cards=tuple(cards))


def _parts_of(text: str, start: int) -> Iterator[_Part]:
    """Split the text from index ``start`` at its keywords. Raise on reaching one out of order."""
    keywords = list(KEYWORD.finditer(text, start))
    ends = [*(keyword.start() for keyword in keywords), len(text)]
    first_hand = text[start : ends[0]]
    indent = len(first_hand) - len(first_hand.lstrip())
    yield _Part("hands", first_hand, start + 1, start + 1 + indent)
    last = "hands"
    for keyword, end in zip(keywords, ends[1:], strict=True):
        word, column = keyword[1].lower(), keyword.start() + 1
        name = _OTHER_WORDS.get(word, word)
        if name == "v":
            is_in_order = last == "hands"
        else:
            is_in_order = _PARTS.index(name) > _PARTS.index(last)
            last = name
        if not is_in_order:
            raise fault_at(column, f"{name!r} is out of place: the order is {', '.join(_PARTS)}")
        yield _Part(name, text[keyword.end() : end], keyword.end() + 1, column)


def _read_scores(text: str, rules: Rules) -> tuple[DealLine, int]:
    """Read a score for each seat. Return a line with only those, and the index after them."""
    opening = OPENING.match(text)
    assert opening is not None  # the pattern also matches empty text
    position = opening.end()
    scores: list[int] = []
    stars: list[int] = []  # the seat of each star
    columns: dict[str, int] = {}
    for seat in range(rules.players):
        gap = _BETWEEN_SCORES.match(text, position) if seat else None
        found = _SCORE.match(text, gap.end() if gap else position)
        if found is None:
            raise fault_at(
                position + 1,
                f"a deal begins with {rules.players} scores, before any cards, with a star for the "
                "dealer's, as in " + "-".join(["76", "61*", "0", "0", "0"][: rules.players]),
            )
        score, side = int(found["score"]), rules.side_of(seat)
        position = found.end()
        columns[f"score {seat}"] = column = found.start() + 1
        scores.append(score)
        stars += [seat for star in (found["before"], found["after"]) if star]
        if score > rules.targets[side]:
            raise fault_at(column, f"the score {score} is past the target, {rules.targets[side]}")
        if score != scores[seats_of(rules, side)[0]]:
            raise fault_at(column, "partners share a score, so write the same for both")
        if len(stars) > 1:
            raise fault_at(column, "there are two stars, but one dealer")
    if _EXTRA_SCORE.match(text, position):
        raise fault_at(position + 1, f"these rules have {rules.players} scores; name other rules")
    # Step over a closing bracket if one was opened, and over any colon.
    closing = re.compile(r" *+\)? *+:?" if opening["bracket"] else " *+:?").match(text, position)
    dealer = stars[0] if stars else None
    line = DealLine(rules, tuple(scores), dealer, now=bool(opening["now"]), columns=columns)
    return line, closing.end() if closing else position


def _read_cards(text: str, at: int) -> list[tuple[int, AnyCard]]:
    """Return each card with its column, for text that begins at column ``at``. "?" is a card."""
    cards: list[tuple[int, AnyCard]] = []
    for part in text.split("?"):
        cards += [*read_columns(part, at), (at + len(part), UNKNOWN)]
        at += len(part) + 1
    return cards[:-1]  # no "?" follows the last part


def _read_hand(
    text: str, at: int, written: list[tuple[int, AnyCard]], line: DealLine, seat: int
) -> Held | None:
    """Return a seat's cards and throw, or None if nothing is known of them.

    The hand's ``text`` begins at column ``at``. ``written`` has its cards, each with its column.
    """
    rules = line.rules
    if seat >= rules.players:
        raise NotationError(f"there are more hands than the {rules.players} seats")
    throw = _THROW.fullmatch(text)
    before_throw = (throw[1] or throw[3] or "") if throw else ""
    throw_at = len(text)
    if before_throw.strip(" ,"):  # with nothing before them, brackets hold no throw
        throw_at = len(before_throw)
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


def _read_part(name: str, text: str, at: int, cards: AnyCards, rules: Rules) -> dict[str, Any]:
    """Return the fields of a ``DealLine`` that the ``text`` after the keyword ``name`` gives.

    The text begins at column ``at``. For the crib or the cut, its ``cards`` have been read already.
    """
    if name == "play":
        dots = _DOTS.search(text)
        if dots and text[dots.end() :].strip(" ,"):
            raise fault_at(at + dots.start(), "the dots must end the play: all after them is lost")
        before_dots = text[: dots.start()] if dots else text
        return {"play": read_play(before_dots, at), "forgotten": bool(dots)}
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
    """Return the cards laid, with their marks, claims and gos. ``at`` is the text's column."""
    play: list[Laid] = []
    position = 0  # the index up to which the text has been read
    has_dashes = _joins_cards_with_dashes(text)
    for found in _IN_PLAY.finditer(text):
        if found["count"] and not play and not _SIGN_OF_A_CARD.search(text, 0, found.start()):
            continue  # cards in brackets, as in a Python list
        play += _read_laid(text[position : found.start()], at + position, follows=bool(play))
        column, position = at + found.start(), found.end()
        if not play:
            raise fault_at(column, f"{quoted(found[0])} must follow a card")
        if found[0].startswith("?") and text[found.start() - 1] in " ,-":
            why = "a card that was laid cannot be unknown; a mark touches its card"
            raise fault_at(column, why)
        play[-1] = _annotated(play[-1], found, column)
        # In "4 4 (8)-2" the 2 is points, unless the cards themselves are joined by dashes.
        points = None if has_dashes or found["points"] else _POINTS_AFTER.match(text, position)
        if found["count"] and points:
            play[-1] = play[-1]._replace(points=int(points[1]))
            position = points.end()
    return (*play, *_read_laid(text[position:], at + position, follows=bool(play)))


def _joins_cards_with_dashes(play: str) -> bool:
    """Say whether a play has a dash outside its counts and points, and not set off by spaces."""
    return "-" in re.sub(rf"(?ai){_COUNT}(?:{_POINTS_AFTER.pattern})?| - ", " ", play)


def _read_laid(text: str, at: int, *, follows: bool) -> list[Laid]:
    """Return the cards in a stretch of the play that has no gos, marks, counts or calls.

    The text begins at column ``at``. ``follows`` says whether other cards were laid before it.
    """
    # A bracket that opens the whole play may be a list of cards. Any other is a mistyped count.
    for bad in _BAD_COUNT.finditer(text):
        is_closed = bad.end() == len(text) or re.search(r"[)\]}]", bad[0])
        if is_closed and (follows or re.search(r"\w", text[: bad.start()])):
            raise fault_at(at + bad.start(), "write a count as (14), or with its points as (31-4)")
    return [Laid(card, column) for column, card in read_columns(text, at)]


def _annotated(laid: Laid, found: re.Match[str], column: int) -> Laid:
    """Return ``laid`` with the go, call, mark or count that was ``found`` after it."""
    if found["go"]:
        return laid._replace(gos=laid.gos + 1)
    if found["call"]:
        return laid._replace(claim=_with_call(laid.claim, found, column))
    if found["mark"]:
        return laid._replace(mark=laid.mark + found[0])
    if laid.total is not None:
        raise fault_at(column, f"{laid.card} has two counts")
    if int(found["count"]) > MAX_COUNT:
        raise fault_at(column, f"the count cannot pass 31, so it cannot be {found['count']}")
    points = int(found["points"]) if found["points"] else None
    return laid._replace(total=int(found["count"]), points=points)


def _read_show(text: str, at: int) -> tuple[WrittenClaim, ...]:
    """Return the claim for each hand and the crib. The text begins at column ``at``."""
    show: list[WrittenClaim] = []
    for found in _IN_SHOW.finditer(text):
        column = at + found.start()
        if found["claim"]:
            points = None if found["claim"] == "?" else int(found["claim"])
            show.append(WrittenClaim(points, column=column))
        elif found["call"] and found["call"].lower() == "claim":
            show.append(_with_call(WrittenClaim(column=column), found, column))
        elif found["call"] and show:
            show[-1] = _with_call(show[-1], found, column)
        else:
            raise fault_at(column, f"{quoted(found[0])} is not a count; write the show as 13 4 5")
    return tuple(show)


def _with_call(claim: WrittenClaim, found: re.Match[str], column: int) -> WrittenClaim:
    """Return ``claim`` with the call that was ``found``, such as "(claim 2)" or "(muggins)"."""
    is_claim = found["call"].lower() == "claim"
    if claim.due or claim.muggins is not None or (is_claim and claim.points is not None):
        raise fault_at(column, f"{quoted(found[0])} is one call too many")
    if not found["called"]:
        return claim._replace(due="claim" if is_claim else "muggins")
    points = int(found["called"])
    return claim._replace(points=points) if is_claim else claim._replace(muggins=points)
