"""The parts of one line of the notation, and how they are written."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import IntEnum
from typing import Literal, NamedTuple, get_args

import attrs

from cribbage._partial import AnyCard, AnyCards
from cribbage.errors import CribbageError, LineError
from cribbage.game import Award, sides_out
from cribbage.rules import MAX_PLAYERS, Rules, seats_of

QUOTED = r'"(?:[^"\\]|\\.)*"'  # a JSON string
NO_STAR = "no score has a star; put one after the dealer's"

# What comes after a line, which tells how far its deal went:
#   "position"  nothing, and the deal stops just where the line does;
#   "nothing"   the record ends, though after a whole play the hands were still shown;
#   "deal"      another deal, so this one was played to its end;
#   "result"    the final scores, so the game ended in this deal.
Sequel = Literal["position", "nothing", "deal", "result"]


# Which call in muggins is due.
Call = Literal["claim", "muggins"]


class Stage(IntEnum):
    DEAL = 0
    THROWS = 1
    PLAY = 2
    SHOW = 3


class Place(NamedTuple):
    """A moment of a deal. Earlier ones sort first."""

    stage: Stage
    done: int = 0  # how many throws, cards or hands of the stage have gone by


AFTER_THE_THROWS = Place(Stage.THROWS, MAX_PLAYERS)


class WrittenAward(NamedTuple):
    """An award, and when it was made."""

    award: Award
    place: Place
    due: Call | None = None  # the call that the last card or hand was waiting for
    column: int = 1

    def __str__(self) -> str:
        seat, points, reason = self.award.seat, self.award.points, self.award.reason
        why = f" {json.dumps(reason, ensure_ascii=not reason.isprintable())}" if reason else ""
        return f"(award {seat} {points:+}{why})"


class Held(NamedTuple):
    """One seat's cards, as dealt or as kept, and its throw if that is written."""

    cards: AnyCards
    thrown: AnyCards = ()

    def __str__(self) -> str:
        return _dashed(self.cards) + (f" ({_dashed(self.thrown)})" if self.thrown else "")


class WrittenClaim(NamedTuple):
    """The claim for a card or a hand, with any challenge. By default, nothing is written."""

    points: int | None = None  # the 12 of "show 12", or the 2 of "(claim 2)"
    muggins: int | None = None  # the challenge: the 2 of "(muggins 2)"
    due: Call | None = None  # the line stops before this call in muggins
    column: int = 1


class Laid(NamedTuple):
    """A card in the play, with all that is written between it and the next card."""

    card: AnyCard
    column: int = 1
    mark: str = ""  # an opinion, such as "!" or "?!"
    total: int | None = None  # the count: the 31 of "(31-4)"
    points: int | None = None  # with any go: the 4 of "(31-4)"
    claim: WrittenClaim = WrittenClaim()  # only in muggins
    gos: int = 0  # how many times "go" is written

    def __str__(self) -> str:
        words = [f"{self.card}{self.mark}"]
        if self.total is not None:
            points = "" if self.points is None else f"-{self.points}"
            words.append(f"({self.total}{points})")
        return " ".join(words)


@attrs.frozen
class DealLine:
    """One deal, as far as it is written. A part that is left out is ``None`` or empty."""

    rules: Rules
    scores: tuple[int, ...]  # by seat
    dealer: int | None  # None if there is no star
    now: bool = False  # the scores are those at the end of the line, not before the deal
    hands: tuple[Held | None, ...] = ()  # by seat
    crib: AnyCards = ()
    order: tuple[int, ...] = ()  # the seats in the order that they threw
    starter: AnyCard | None = None
    play: tuple[Laid, ...] | None = None  # empty if the word "play" has no cards after it
    forgotten: bool = False  # the play ends with three dots
    show: tuple[WrittenClaim, ...] | None = None  # empty if the word "show" stands alone
    resigned: int | None = None  # the seat
    awards: tuple[WrittenAward, ...] = ()  # in order
    comment: str = ""
    sequel: Sequel = "position"
    # The rest is only for messages. `columns` tells where each part begins, under a key such as
    # "score 0", "hand 1" or "play". `cards` has each written card with its column.
    names: Sequence[str] = attrs.field(default=(), eq=False)  # the players', by seat
    number: int = attrs.field(default=1, eq=False)  # the line's, in its file
    columns: Mapping[str, int] = attrs.field(factory=dict, eq=False)
    cards: Sequence[tuple[int, AnyCard]] = attrs.field(default=(), eq=False)

    @property
    def is_cut(self) -> bool:
        """Whether the line gets as far as the cut."""
        return not (self.starter is None and self.play is None and self.show is None)

    @property
    def is_dealt(self) -> bool:
        """Whether the line has any hand or crib, or gets as far as the cut."""
        return self.is_cut or bool(self.hands or self.crib)

    @property
    def is_played_out(self) -> bool:
        """Whether the deal went on to its end, however little of it is written."""
        return self.sequel in ("deal", "result") and self.resigned is None

    @property
    def reaches_the_show(self) -> bool:
        return self.is_played_out or self.show is not None

    @property
    def has_scores_alone(self) -> bool:
        return not (self.is_dealt or self.awards) and self.resigned is None

    @property
    def side_scores(self) -> tuple[int, ...]:
        """The scores by side, where ``scores`` has them by seat."""
        return tuple([self.scores[seats_of(self.rules, s)[0]] for s in range(self.rules.sides)])

    @property
    def is_final(self) -> bool:
        """Whether the scores are a result, with a side on its target."""
        return bool(sides_out(self.rules, self.side_scores))

    @property
    def is_result(self) -> bool:
        """Whether the line is the final scores, and nothing else."""
        return self.is_final and self.has_scores_alone

    def hand_of(self, seat: int) -> Held | None:
        """Return a seat's hand, or None if it is not written."""
        return self.hands[seat] if self.hands else None

    def awards_at(self, place: Place, due: Call | None = None) -> list[WrittenAward]:
        return [each for each in self.awards if (each.place, each.due) == (place, due)]

    def fault(self, why: str, where: int | str = 1) -> LineError:
        """Return an error that says ``why``. ``where`` is a column, or a key of ``columns``."""
        column = self.columns.get(where, 1) if isinstance(where, str) else where
        return LineError(why, self.number, column)

    def __str__(self) -> str:
        scores = (f"{n}*" if seat == self.dealer else str(n) for seat, n in enumerate(self.scores))
        words: list[object] = ["now" if self.now else "", "-".join(scores)]
        words += [*self.awards_at(Place(Stage.DEAL)), self._hands_text()]
        if self.crib:
            words += ["crib", _dashed(self.crib)]
        words.append("order" if self.order else "")
        for done, seat in enumerate(self.order):
            words += [*self.awards_at(Place(Stage.THROWS, done)), seat]
        words += self.awards_at(AFTER_THE_THROWS)
        if self.starter is not None:
            words += ["cut", self.starter]
        words += ["" if self.play is None else "play", *self.awards_at(Place(Stage.PLAY))]
        for done, laid in enumerate(self.play or (), 1):
            place = Place(Stage.PLAY, done)
            words += [laid, *self._calls(laid.claim, place), *["go"] * laid.gos]
            words += self.awards_at(place)
        words += ["..." if self.forgotten else "", "" if self.show is None else "show"]
        words += self.awards_at(Place(Stage.SHOW))
        for done, claim in enumerate(self.show or (), 1):
            place = Place(Stage.SHOW, done)
            words += [*self._calls(claim, place), *self.awards_at(place)]
        if self.resigned is not None:
            words += ["resign", self.resigned]
        return " ".join(filter(None, map(str, [*words, self.comment])))

    def _calls(self, claim: WrittenClaim, place: Place) -> Iterator[object]:
        """Yield a claim and its challenge. Inside each go any awards made while it was due."""
        for call, points in zip(get_args(Call), (claim.points, claim.muggins or None), strict=True):
            inside: list[object] = [*self.awards_at(place, call)]
            is_due = claim.due == call
            if call == "claim" and place.stage is Stage.SHOW and not (inside or is_due):
                yield "?" if points is None else points
            elif inside or is_due or points is not None:
                inside += [] if is_due else [points or 0]
                yield f"({' '.join(map(str, [call, *inside]))})"

    def _hands_text(self) -> str:
        """Write the hands, leaving off unknown ones at the end."""
        hands = [str(hand or "?") for hand in self.hands]
        # Before the cut, only a "?" shows that cards were dealt.
        fewest = 0 if self.is_cut and not self.awards_at(AFTER_THE_THROWS) else 1
        while len(hands) > fewest and hands[-1] == "?":
            hands.pop()
        return " v ".join(hands)


def name_of(seat: int, names: Sequence[str]) -> str:
    return names[seat] if names and names[seat] else f"seat {seat}"


@contextmanager
def placed(number: int, column: int = 1) -> Iterator[None]:
    """Turn any ``CribbageError`` into a ``LineError`` on line ``number``.

    An error that has its own column keeps it. Any other is given ``column``.
    """
    try:
        yield
    except LineError:
        raise
    except CribbageError as error:
        raise LineError(str(error), number, getattr(error, "column", None) or column) from None


def _dashed(cards: AnyCards) -> str:
    return "-".join(map(str, cards))
