"""Read one line of the notation into its parts. Nothing here knows how a deal is played."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from cribbage._checks import quoted
from cribbage.cards import MAX_COUNT, read_written
from cribbage.errors import CribbageError, LineError, NotationError
from cribbage.game import sides_out
from cribbage.notation._parts import Call, DealLine, Held, Laid, Slot
from cribbage.rules import Rules, dealt_sizes, seats_of

MAX_LENGTH = 10_000

# Each of these stands for one plain character, so that columns stay as they were.
_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\t\u00a0\u2009\u200b\u202f\u3000\ufeff", " ")
)
_NUMBER = "[0-9]{1,5}(?![0-9])"
_NOW = re.compile(r"(?i)\s*(now[\s:]*)?(\(\s*)?")
_SCORE = re.compile(rf"(?P<before>\*\s*)?(?P<score>{_NUMBER})(?P<after>\s*\*)?")
_BETWEEN = re.compile(r"(?i)(\s|[,-]|to)*")
_PARTS = ("hands", "crib", "order", "cut", "play", "show", "resign")
_OTHER_WORDS = {"starter": "cut", "resigns": "resign", "vs": "v", "versus": "v"}
_KEYWORD = re.compile(rf"(?i)(?<![a-z])(v|{'|'.join([*_PARTS[1:], *_OTHER_WORDS])})(?![a-z])[:.]?")
_THROW = re.compile(r"([^()]*[^()\s,][^()]*)\(([^()]*)\)[\s,]*|([^][]*\w[^][]*)\[([^][]*)\][\s,]*")
_CALL = rf"\(\s*(?P<call>claim|muggins)[\s:]*(?P<called>{_NUMBER})?\s*\)"
_IN_PLAY = re.compile(
    rf"""(?ix) (?P<go> (?<![a-z]) go (?![a-z]) ) | (?P<mark> [!?]+ ) | {_CALL}
    | [(\[{{] \s* (?P<count>{_NUMBER}) (?: (?:[\s,-]|for)+ (?P<points>{_NUMBER}) )? \s* [)\]}}]"""
)
_IN_SHOW = re.compile(rf"(?i)(?P<claim>{_NUMBER}|\?)|{_CALL}|(?P<other>[^\s,;-]+)")
_BAD_CLAIM = re.compile(r"(?i)[(\[{]\s*[0-9][^cdhs♣♦♥♠♧♢♡♤❤]*")


def looks_like_a_deal(text: str) -> bool:
    return bool(re.match(r"(?i)\s*(now[\s:]*)?(\(\s*)?[0-9*]", text.translate(_PLAIN)))


def has_starred_scores(text: str) -> bool:
    """Say whether a line begins as only a deal would."""
    scores = re.match(r"(?i)\s*(now[\s:]*)?\(?[0-9*][0-9*\s]*-[0-9*\s-]+", text.translate(_PLAIN))
    return scores is not None and "*" in scores[0]


def is_part_of_a_deal(word: str) -> bool:
    return _KEYWORD.fullmatch(word) is not None


def read_line(text: str, rules: Rules, number: int = 1) -> DealLine:
    if len(text) > MAX_LENGTH:
        raise too_long(number)
    text, hashed, comment = text.partition("#")
    line = DealLine([], None, [None] * rules.players, number=number)
    line.comment = (hashed + comment).rstrip()
    text = text.translate(_PLAIN)
    start = _read_scores(text, line, rules)
    keywords = list(_KEYWORD.finditer(text, start))
    names = ["hands", *(_OTHER_WORDS.get(k[1].lower(), k[1].lower()) for k in keywords)]
    starts, ends = (
        [start, *(k.end() for k in keywords)],
        [*(k.start() for k in keywords), len(text)],
    )
    seat, last = 0, "hands"
    for place, name in enumerate(names):
        part, at = text[starts[place] : ends[place]], starts[place] + 1
        column = ends[place - 1] + 1 if place else at + len(part) - len(part.lstrip())
        if place and (last != "hands" if name == "v" else _PARTS.index(name) <= _PARTS.index(last)):
            raise line.fault(f"{name!r} is out of place: the order is {', '.join(_PARTS)}", column)
        with placed(number, column):
            if name in ("hands", "v"):
                seat += name == "v"
                _read_hand(part, at, line, seat, rules, column)
            else:
                last, line.columns[name] = name, column
                _read_part(name, part, at, line, rules)
    return line


def too_long(number: int) -> LineError:
    return LineError(f"a line is limited to {MAX_LENGTH:,} characters", number, MAX_LENGTH + 1)


@contextmanager
def placed(number: int, column: int) -> Iterator[None]:
    """Give any error of ours the line, and this column unless it knows better."""
    try:
        yield
    except LineError:
        raise
    except CribbageError as error:
        raise LineError(str(error), number, getattr(error, "column", None) or column) from None


def _read_scores(text: str, line: DealLine, rules: Rules) -> int:
    """Read a score for each seat, and return where they end."""
    now = _NOW.match(text)
    assert now is not None  # it matches nothing, too
    line.now, position, stars = bool(now[1]), now.end(), []
    for seat in range(rules.players):
        gap = _BETWEEN.match(text, position) if seat else None
        found = _SCORE.match(text, gap.end() if gap else position)
        if found is None:
            raise line.fault(
                f"a deal begins with {rules.players} scores, before any cards, with a star for the "
                "dealer's, as in " + "-".join(["76", "61*", "0", "0", "0"][: rules.players]),
                position + 1,
            )
        score, target = int(found["score"]), rules.targets[rules.side_of(seat)]
        line.columns[f"score {seat}"] = column = found.start() + 1
        if score > target:
            raise line.fault(f"the score {score} is past the target, {target}", column)
        if score != [*line.scores, score][seats_of(rules, rules.side_of(seat))[0]]:
            raise line.fault("partners share a score, so write the same for both", column)
        line.scores.append(score)
        stars += [seat] * (bool(found["before"]) + bool(found["after"]))
        position = found.end()
    if re.match(r"-[0-9]+\*?(\s|$)", text[position:]):
        raise line.fault(f"these rules have {rules.players} scores; name other rules", position + 1)
    if len(stars) > 1:
        raise line.fault("there are two stars, but one dealer", f"score {stars[1]}")
    if not stars and not is_final(line, rules):
        raise line.fault("no score has a star; put one after the dealer's", "score 0")
    line.dealer = stars[0] if stars else None
    closing = re.compile(r"\s*\)?\s*:?" if now[2] else r"\s*:?").match(text, position)
    return closing.end() if closing else position


def side_scores(line: DealLine, rules: Rules) -> tuple[int, ...]:
    return tuple([line.scores[seats_of(rules, side)[0]] for side in range(rules.sides)])


def is_final(line: DealLine, rules: Rules) -> bool:
    return bool(sides_out(rules, side_scores(line, rules)))


def _read_hand(text: str, at: int, line: DealLine, seat: int, rules: Rules, column: int) -> None:
    if seat >= rules.players:
        raise line.fault(f"there are more hands than the {rules.players} seats", column)
    line.columns[f"hand {seat}"] = column
    if throw := _THROW.fullmatch(text):
        group = 1 if throw[1] else 3
        cards, thrown = (_slots(throw[n], at + throw.start(n)) for n in (group, group + 1))
    else:
        cards, thrown = _slots(text, at), []
        if cards and (bracket := re.search("[()]", text)):
            raise line.fault("write the throw last, in one pair of brackets", at + bracket.start())
    if cards or thrown or seat:
        line.columns.setdefault("hands", column)
    if [slot.card for slot in thrown] == [None]:  # one question mark will do for a whole throw
        thrown *= rules.discarded
    if not thrown and [slot.card for slot in cards] in ([], [None]):
        return
    dealt = dealt_sizes(rules, line.dealer or 0)[seat]
    if (len(cards), len(thrown)) not in (
        (dealt, 0),
        (rules.kept, 0),
        (rules.kept, dealt - rules.kept),
    ):
        raise line.fault(
            f"a hand is {dealt} cards as dealt, or {rules.kept} with any throw in brackets, "
            f"not {len(cards)}" + f" and {len(thrown)}" * bool(thrown),
            column,
        )
    line.hands[seat] = Held(cards, thrown)


def _read_part(name: str, text: str, at: int, line: DealLine, rules: Rules) -> None:
    if name == "play":
        line.play = read_play(text, at)
    elif name == "show":
        line.show = _read_show(text, at)
    elif name == "crib":
        line.crib = _slots(text, at)
        if not line.crib:
            raise NotationError("'crib' needs its cards")
    elif name == "cut":
        if len(slots := _slots(text, at)) != 1:
            raise NotationError(f"the starter is one card, not {len(slots)}")
        line.starter = slots[0]
    else:
        seats = re.findall(r"[^\s,-]+", text)
        if not set(seats) <= set(map(str, range(rules.players))):
            raise NotationError(f"{name!r} takes seats, from 0 to {rules.players - 1}")
        if name == "order":
            line.order = list(map(int, seats))
        elif len(seats) > 1:
            raise NotationError("only one seat can resign")
        else:
            line.resigned = int(seats[0]) if seats else 0


def _slots(text: str, at: int) -> list[Slot]:
    slots: list[Slot] = []
    for part in text.split("?"):
        slots += [Slot(card, column) for column, card in read_written(part, at)]
        slots.append(Slot(None, at + len(part)))
        at += len(part) + 1
    return slots[:-1]


def read_play(text: str, at: int = 1) -> list[Laid]:
    """Read cards as they were laid, with their marks, claims and gos."""
    text, play, position = text.translate(_PLAIN), list[Laid](), 0

    def read_cards_up_to(end: int) -> None:
        for bad in _BAD_CLAIM.finditer(text, position, end):
            after_a_card = re.search(r"\w", text[: bad.start()])
            if after_a_card and (bad.end() == end or re.search(r"[)\]}]", bad[0])):
                raise error_at(
                    at + bad.start(), "write a count as (14), or with its points as (31-4)"
                )
        cards = read_written(text[position:end], at + position)
        play.extend([Laid(card, column) for column, card in cards])

    for found in _IN_PLAY.finditer(text):
        column = at + found.start()
        if found["count"] and not play and not read_written(text[: found.start()]):
            continue  # cards in brackets, as in a Python list
        read_cards_up_to(found.start())
        position = found.end()
        if not play:
            raise error_at(column, f"{quoted(found[0])} must follow a card")
        laid = play[-1]
        if found["go"]:
            laid.gos += 1
        elif found["call"]:
            _read_call(found, column, laid.call)
        elif found["mark"]:
            if found[0][0] == "?" and text[found.start() - 1] in " ,-":
                raise error_at(
                    column, "a card that was laid cannot be unknown; a mark touches its card"
                )
            laid.mark += found[0]
        elif laid.count is not None:
            raise error_at(column, f"{laid.card} has two counts")
        elif int(found["count"]) > MAX_COUNT:
            raise error_at(column, f"the count cannot pass 31, so it cannot be {found['count']}")
        else:
            laid.count = int(found["count"])
            laid.points = int(found["points"]) if found["points"] else None
    read_cards_up_to(len(text))
    return play


def _read_show(text: str, at: int) -> list[Call]:
    show: list[Call] = []
    for found in _IN_SHOW.finditer(text):
        column = at + found.start()
        if found["claim"]:
            show.append(Call(column, None if found["claim"] == "?" else int(found["claim"])))
        elif found["call"] and found["call"].lower() == "claim":
            show.append(Call(column))
            _read_call(found, column, show[-1])
        elif found["call"] and show:
            _read_call(found, column, show[-1])
        else:
            raise error_at(column, f"{quoted(found[0])} is not a count; write the show as 13 4 5")
    return show


def _read_call(found: re.Match[str], column: int, call: Call) -> None:
    is_claim = found["call"].lower() == "claim"
    if call.due or call.muggins is not None or (is_claim and call.claim is not None):
        raise error_at(column, f"{quoted(found[0])} is one call too many")
    if not found["called"]:
        call.due = "claim" if is_claim else "muggins"
    elif is_claim:
        call.claim = int(found["called"])
    else:
        call.muggins = int(found["called"])


def error_at(column: int, why: str) -> NotationError:
    error = NotationError(why)
    error.column = column
    return error
