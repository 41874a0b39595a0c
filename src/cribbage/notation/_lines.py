"""The parts of one line of the notation, and how they are written."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple

import attrs

from cribbage.cards import KnownCard
from cribbage.errors import CribbageError, LineError
from cribbage.game import sides_out
from cribbage.known import KnownCards
from cribbage.rules import Rules, seats_of

NO_STAR = "no score has a star; put one after the dealer's"

# What comes after a line. A position stops where it is written, but a record's last line may not.
Sequel = Literal["position", "nothing", "deal", "result"]


class Held(NamedTuple):
    """One seat's cards, as dealt or as kept, and its throw if that is written."""

    cards: KnownCards
    thrown: KnownCards = ()

    def __str__(self) -> str:
        return _dashed(self.cards) + (f" ({_dashed(self.thrown)})" if self.thrown else "")


class Call(NamedTuple):
    """What was said about a card or a hand."""

    claim: int | None = None
    muggins: int | None = None
    due: Literal["claim", "muggins"] | None = None  # the line stops before this call
    column: int = 1

    def after_claim(self) -> list[str]:
        words = [f"(muggins {self.muggins})"] if self.muggins else []
        return [*words, f"({self.due})"] if self.due else words


class Laid(NamedTuple):
    """A card in the play, with all that follows it before the next."""

    card: KnownCard
    column: int = 1
    mark: str = ""
    total: int | None = None  # the running count
    points: int | None = None
    call: Call = Call()
    gos: int = 0

    def __str__(self) -> str:
        words = [f"{self.card}{self.mark}"]
        if self.total is not None:
            words.append(f"({self.total}{'' if self.points is None else f'-{self.points}'})")
        if self.call.claim is not None:
            words.append(f"(claim {self.call.claim})")
        return " ".join(words + self.call.after_claim() + ["go"] * self.gos)


@attrs.frozen
class DealLine:
    """One deal, as far as it is written. A part that is left out is ``None`` or empty."""

    rules: Rules
    scores: tuple[int, ...]  # by seat
    dealer: int | None  # None if there is no star
    now: bool = False
    hands: tuple[Held | None, ...] = ()  # by seat
    crib: KnownCards = ()
    order: tuple[int, ...] = ()
    starter: KnownCard | None = None
    play: tuple[Laid, ...] | None = None
    forgotten: bool = False  # the play ends with three dots
    show: tuple[Call, ...] | None = None
    resigned: int | None = None
    comment: str = ""
    sequel: Sequel = "position"
    # The rest is for messages: the players, and where the line, its parts and its cards stand.
    names: Sequence[str] = attrs.field(default=(), eq=False)
    number: int = attrs.field(default=1, eq=False)
    columns: Mapping[str, int] = attrs.field(factory=dict, eq=False)
    cards: Sequence[tuple[int, KnownCard]] = attrs.field(default=(), eq=False)

    @property
    def is_cut(self) -> bool:
        return not (self.starter is None and self.play is None and self.show is None)

    @property
    def is_dealt(self) -> bool:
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
        return not self.is_dealt and self.resigned is None

    @property
    def side_scores(self) -> tuple[int, ...]:
        return tuple([self.scores[seats_of(self.rules, s)[0]] for s in range(self.rules.sides)])

    @property
    def is_final(self) -> bool:
        return bool(sides_out(self.rules, self.side_scores))

    def fault(self, why: str, where: int | str = 1) -> LineError:
        """Make an error at a column, or at the start of a part."""
        column = self.columns.get(where, 1) if isinstance(where, str) else where
        return LineError(why, self.number, column)

    def __str__(self) -> str:
        scores = (f"{n}*" if seat == self.dealer else str(n) for seat, n in enumerate(self.scores))
        words = ["now" if self.now else "", "-".join(scores)]
        hands = [str(hand or "?") for hand in self.hands]
        while hands and hands[-1] == "?" and (hands[1:] or self.is_cut):
            hands.pop()
        words.append(" v ".join(hands))
        if self.crib:
            words += ["crib", _dashed(self.crib)]
        if self.order:
            words += ["order", *map(str, self.order)]
        if self.starter is not None:
            words += ["cut", str(self.starter)]
        if self.play is not None:
            words += ["play", *map(str, self.play), "..." if self.forgotten else ""]
        if self.show is not None:
            words.append("show")
            for call in self.show:
                if call.due != "claim":
                    words.append("?" if call.claim is None else str(call.claim))
                words += call.after_claim()
        if self.resigned is not None:
            words += ["resign", str(self.resigned)]
        return " ".join(filter(None, [*words, self.comment]))


def name_of(seat: int, names: Sequence[str]) -> str:
    return names[seat] if names and names[seat] else f"seat {seat}"


@contextmanager
def placed(number: int, column: int = 1) -> Iterator[None]:
    """Give any error of ours the line, and this column unless it knows better."""
    try:
        yield
    except LineError:
        raise
    except CribbageError as error:
        raise LineError(str(error), number, getattr(error, "column", None) or column) from None


def _dashed(cards: KnownCards) -> str:
    return "-".join(map(str, cards))
