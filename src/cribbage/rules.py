"""The variants, as data for the one reducer."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import final

import attrs

from cribbage._checks import counted, expect
from cribbage.errors import RulesError

MAX_TARGET = 10_000

# By the number of cards beside the starter. The tests find each by trying every hand.
BEST_HAND = {3: 20, 4: 29, 5: 46}


def _margins(margins: Iterable[int]) -> tuple[int, ...]:
    return tuple(expect(margin, int, "a skunk margin") for margin in margins)


@final
@attrs.frozen(kw_only=True, repr=False)
class Rules:
    """A variant of the game. Every field defaults to the standard game.

    To change a preset, use :func:`attrs.evolve`.

    >>> Rules(target=91).skunk_lines
    (61, 31)
    >>> import attrs
    >>> attrs.evolve(FOUR_PLAYER, partners=False).sides
    4

    Raises:
        RulesError: The combination cannot be played.
    """

    players: int = 2
    """The number of seats: 2, 3 or 4."""
    partners: bool = False
    """Whether opposite seats share a score. It needs four players."""
    dealt: int = 6
    """The cards dealt to each player: one or two more than are kept."""
    kept: int = 4
    """The cards in a hand after the discard: 3, 4 or 5."""
    dealt_to_crib: int = 0
    """The cards that go from the pack to the crib, which must come to 3, 4 or 5 in all."""
    target: int = 121
    """The score that ends the game, from 1 to 10,000."""
    skunk_margins: tuple[int, ...] = attrs.field(default=(30, 60), converter=_margins)
    """Losing by more than the first is a skunk, and by more than the second a double skunk."""
    pone_bonus: int = 0
    """What the first pone pegs with the first deal of a game that starts from nothing."""
    single_count: bool = False
    """Whether the play stops at the first go or 31."""
    lowball: bool = False
    """Whether reaching the target loses. It needs two sides, and has no skunks."""
    muggins: bool = False
    """Whether players claim their own points, and may take those that an opponent missed."""

    def __attrs_post_init__(self) -> None:
        for field in attrs.fields(Rules):
            expect(getattr(self, field.name), type(field.default), field.name)
        _require(2 <= self.players <= 4, f"players must be 2, 3 or 4, not {self.players}")
        _require(self.players == 4 or not self.partners, "partners need four players")
        _require(self.kept in BEST_HAND, f"kept must be 3, 4 or 5, not {self.kept}")
        _require(
            self.discarded in (1, 2),
            f"dealt ({self.dealt}) must be one or two more than kept ({self.kept})",
        )
        _require(self.dealt_to_crib >= 0, "dealt_to_crib cannot be negative")
        _require(
            self.crib_size in BEST_HAND,
            f"the crib must have 3, 4 or 5 cards, but {self.players} players who throw "
            f"{counted(self.discarded, 'card')} each, with {self.dealt_to_crib} from the pack, "
            f"make {self.crib_size}; try starting from a preset",
        )
        _require(1 <= self.target <= MAX_TARGET, f"target must be from 1 to {MAX_TARGET:,}")
        _require(0 <= self.pone_bonus < self.target, "pone_bonus must be from 0 to target - 1")
        margins = self.skunk_margins
        _require(
            len(margins) <= 2 and list(margins) == sorted({m for m in margins if m > 0}),
            "skunk_margins must be at most two positive numbers, the smaller first",
        )
        _require(self.sides == 2 or not self.lowball, "lowball needs two sides, to have a winner")

    @property
    def sides(self) -> int:
        """The number of scores. A seat's side is ``seat % sides``."""
        return 2 if self.partners else self.players

    @property
    def discarded(self) -> int:
        """The cards that each player throws to the crib."""
        return self.dealt - self.kept

    @property
    def crib_size(self) -> int:
        """The cards in a full crib."""
        return self.players * (self.dealt - self.kept) + self.dealt_to_crib

    @property
    def skunk_lines(self) -> tuple[int, ...]:
        """The scores that a loser must reach to escape a skunk, then a double skunk.

        A line that would fall at or before the first hole is left out.
        """
        lines = (self.target - margin for margin in self.skunk_margins)
        return () if self.lowball else tuple(line for line in lines if line > 1)

    @property
    def best_hand(self) -> int:
        """The most that a hand or crib can score, and so the highest claim in muggins."""
        return BEST_HAND[max(self.kept, self.crib_size)]

    def __repr__(self) -> str:
        changed = (
            f"{field.name}={getattr(self, field.name)!r}"
            for field in attrs.fields(Rules)
            if getattr(self, field.name) != field.default
        )
        return f"Rules({', '.join(changed)})"


def _require(holds: bool, message: str) -> None:
    if not holds:
        raise RulesError(message)


STANDARD = Rules()
SHORT_GAME = Rules(target=61)
FIVE_CARD = Rules(dealt=5, kept=3, target=61, pone_bonus=3, single_count=True)
SEVEN_CARD = Rules(dealt=7, kept=5, dealt_to_crib=1, target=181)
THREE_PLAYER = Rules(players=3, dealt=5, dealt_to_crib=1)
FOUR_PLAYER = Rules(players=4, partners=True, dealt=5)
LOWBALL = Rules(lowball=True)

PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "standard": STANDARD,
        "short-game": SHORT_GAME,
        "five-card": FIVE_CARD,
        "seven-card": SEVEN_CARD,
        "three-player": THREE_PLAYER,
        "four-player": FOUR_PLAYER,
        "lowball": LOWBALL,
    }
)
