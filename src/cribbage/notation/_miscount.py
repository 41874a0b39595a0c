"""A claim that the cards don't bear out."""

from typing import Any, Literal, final

import attrs

from cribbage.scoring import Score, call

What = Literal["count", "play", "hand", "crib", "deal"]


@final
@attrs.frozen(kw_only=True)
class Miscount:
    """A claim in a :class:`Record` that differs from the count. ``str`` says it in a sentence."""

    line: int
    """Its line in the text or the file, from 1."""
    seat: int | None
    """Who made it, where that is known."""
    what: Literal["count", "play", "hand", "crib", "deal"]
    """The running count; a card's points; a hand; the crib; or all that a side pegged in a deal,
    which is claimed by the scores on the line after it."""
    cards: str
    """The cards as they were written, such as ``"5 5 J K with 4"``. It is empty for a deal."""
    claimed: int
    """The figure that was claimed."""
    right: int
    """The figure that the cards give."""
    score: Score
    """What the cards score. Where a suit was not written, the one in its items means nothing."""

    def as_dict(self) -> dict[str, Any]:
        """Return plain JSON values, as ``cribbage check --json`` prints them.

        >>> from cribbage.notation import Record
        >>> Record("0-0* play 7 8 (15-3)").miscounts[0].as_dict()["spoken"]
        'fifteen for two'
        """
        fields = attrs.asdict(self, recurse=False, filter=attrs.filters.exclude("score"))
        return fields | {"spoken": self._spoken()}

    def _spoken(self) -> str:
        return call(self.score.items, in_play=self.what not in ("hand", "crib"))

    def __str__(self) -> str:
        who = "" if self.seat is None else f"seat {self.seat} "
        if self.what == "count":
            slip = f"{who}called the count {self.claimed}, but {self.cards} makes it {self.right}"
            meant_points = self.claimed < self.right - 10
            return slip + f" (write points as ({self.right}-{self.claimed}))" * meant_points
        if self.what == "deal":
            pegged = f"by these scores {who}pegged {self.claimed} in the deal before"
            return f"{pegged}, but its awards there come to {self.right}: {self._spoken()}"
        cards = f"{self.cards} pegs" if self.what == "play" else f"the {self.what} {self.cards} is"
        return f"{who}claimed {self.claimed}, but {cards} {self.right}: {self._spoken()}"
