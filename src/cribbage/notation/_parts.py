"""The parts of one line of the notation, and how they are written."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

import attrs

from cribbage.cards import Card, Written, as_written
from cribbage.errors import LineError


class Slot(NamedTuple):
    """A card in the line, or with ``None`` a question mark."""

    card: Written | None
    column: int = 1

    def __str__(self) -> str:
        return "?" if self.card is None else str(self.card)


class Held(NamedTuple):
    """One seat's cards: as dealt, or as kept with the throw."""

    cards: list[Slot]
    thrown: list[Slot]

    def __str__(self) -> str:
        return _dashed(self.cards) + f" ({_dashed(self.thrown)})" * bool(self.thrown)


@attrs.define
class Call:
    """What was said about a card or a hand."""

    column: int = 1
    claim: int | None = None
    muggins: int | None = None
    due: Literal["claim", "muggins"] | None = None  # the line stops before this call

    def after_claim(self) -> list[str]:
        return [f"(muggins {self.muggins})"] * bool(self.muggins) + [f"({self.due})"] * bool(
            self.due
        )


@attrs.define
class Laid:
    """A card in the play, with all that follows it before the next."""

    card: Written
    column: int = 1
    mark: str = ""
    count: int | None = None
    points: int | None = None
    call: Call = attrs.Factory(Call)
    gos: int = 0

    def __str__(self) -> str:
        words = [f"{self.card}{self.mark}"]
        if self.count is not None:
            words.append(f"({self.count}{'' if self.points is None else f'-{self.points}'})")
        if self.call.claim is not None:
            words.append(f"(claim {self.call.claim})")
        return " ".join(words + self.call.after_claim() + ["go"] * self.gos)


@attrs.define
class DealLine:
    """One deal, as far as it is written. ``None`` is a part that is left out."""

    scores: list[int]  # by seat
    dealer: int | None  # None only beside a final score
    hands: list[Held | None]
    now: bool = False
    crib: list[Slot] = attrs.Factory(list)
    order: list[int] = attrs.Factory(list)
    starter: Slot | None = None
    play: list[Laid] | None = None
    show: list[Call] | None = None
    resigned: int | None = None
    comment: str = ""
    number: int = 1
    columns: dict[str, int] = attrs.Factory(dict)  # where each part begins

    @property
    def is_cut(self) -> bool:
        return not (self.starter is None and self.play is None and self.show is None)

    @property
    def is_dealt(self) -> bool:
        return self.is_cut or "hands" in self.columns or any(self.hands) or bool(self.crib)

    def fault(self, why: str, where: int | str = 1) -> LineError:
        """Make an error at a column, or at the start of a part."""
        column = self.columns.get(where, 1) if isinstance(where, str) else where
        return LineError(why, self.number, column)

    def __str__(self) -> str:
        scores = (f"{score}{'*' * (seat == self.dealer)}" for seat, score in enumerate(self.scores))
        words = ["now"] * self.now + ["-".join(scores)]
        hands = [str(hand or "?") for hand in self.hands]
        while hands and hands[-1] == "?":
            hands.pop()
        words.append(" v ".join(hands) or "?" * ("hands" in self.columns and not self.is_cut))
        if self.crib:
            words += ["crib", _dashed(self.crib)]
        if self.order:
            words += ["order", *map(str, self.order)]
        if self.starter is not None:
            words += ["cut", str(self.starter)]
        if self.play is not None:
            words += ["play", *map(str, self.play)]
        if self.show is not None:
            words.append("show")
            for call in self.show:
                claimed = "?" if call.claim is None else str(call.claim)
                words += [claimed] * (call.due != "claim") + call.after_claim()
        if self.resigned is not None:
            words += ["resign", str(self.resigned)]
        return " ".join(filter(None, [*words, self.comment]))


def slots_of(cards: Iterable[Card], bare: int = 0, unknown: int = 0) -> list[Slot]:
    return in_rank_order(Slot(None if c.bit & unknown else as_written(c, bare)) for c in cards)


def in_rank_order(slots: Iterable[Slot]) -> list[Slot]:
    return sorted(slots, key=lambda slot: (slot.card.rank if slot.card else 99, str(slot)))


def _dashed(slots: list[Slot]) -> str:
    return "-".join(map(str, slots))
