"""The variants, as data for the one reducer; and in words, as in a record's header or --rules."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NoReturn, SupportsIndex, final

import attrs

from cribbage._checks import as_flag, as_int, as_ints
from cribbage._wording import counted, quoted
from cribbage.errors import RulesError

MAX_TARGET = 10_000
MAX_PLAYERS = 5
USUAL_SCHEME = (2, 3, 3)

# By the number of cards beside the starter. The tests find each by trying every hand.
BEST_HAND = {3: 20, 4: 29, 5: 46}


def _margins(margins: Iterable[int]) -> tuple[int, ...]:
    return as_ints(margins, "skunk_margins", "a skunk margin")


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
    """The number of seats, from 2 to 5."""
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
    """The first pone's head start. It is pegged at the first deal, if the scores are all 0."""
    single_count: bool = False
    """Whether the play stops at the first go or 31."""
    lowball: bool = False
    """Whether reaching the target loses. It needs two sides, and has no skunks."""
    muggins: bool = False
    """Whether players claim their own points, and may take those that an opponent missed."""
    dealer_throws: bool = True
    """Whether the dealer throws to the crib. If not, the dealer is dealt only the cards to keep."""
    captain: bool = False
    """Whether seat 0 plays alone against seats 1 and 2, to half the target, rounded up."""
    stinkhole: bool = False
    """Whether a side that is one hole short pegs nothing for heels, a go or last card."""
    muggins_in_play: bool = True
    """With muggins: whether the play is claimed too. If not, only hands and cribs are."""
    miscount_penalty: bool = True
    """With muggins: whether an overclaim or a false challenge is penalised."""
    own_penalties: bool = True
    """In lowball with muggins: whether whoever makes a false call pegs for it. A game with a false
    call opens with this off, if release 0.3 or earlier saved it."""

    def __attrs_post_init__(self) -> None:
        for field in attrs.fields(Rules):
            if isinstance(field.default, int):  # a number or a flag, which may be NumPy's
                plain = as_flag if isinstance(field.default, bool) else as_int
                object.__setattr__(self, field.name, plain(getattr(self, field.name), field.name))
        _require(
            2 <= self.players <= MAX_PLAYERS,
            f"players must be from 2 to {MAX_PLAYERS}, not {self.players}",
        )
        _require(self.players == 3 or not self.captain, "a captain needs three players")
        _require(self.players == 4 or not self.partners, "partners need four players")
        _require(self.kept in BEST_HAND, f"kept must be 3, 4 or 5, not {self.kept}")
        _require(
            self.discarded in (1, 2),
            f"dealt ({self.dealt}) must be one or two more than kept ({self.kept})",
        )
        _require(
            self.players < 5 or self.discarded == 1,
            "five players must throw one card each; try starting from FIVE_PLAYER",
        )
        _require(self.dealt_to_crib >= 0, "dealt_to_crib cannot be negative")
        _require(
            self.crib_size in BEST_HAND,
            f"the crib must have 3, 4 or 5 cards, but players who throw "
            f"{counted(self.discarded, 'card')} each, with {self.dealt_to_crib} from the pack, "
            f"make {self.crib_size}; try starting from a preset",
        )
        _require(1 <= self.target <= MAX_TARGET, f"target must be from 1 to {MAX_TARGET:,}")
        _require(
            0 <= self.pone_bonus < min(self.targets), "pone_bonus must be from 0 to target - 1"
        )
        margins = self.skunk_margins
        _require(
            len(margins) <= 2 and list(margins) == sorted({m for m in margins if m > 0}),
            "skunk_margins must be at most two positive numbers, the smaller first",
        )
        _require(self.sides == 2 or not self.lowball, "lowball needs two sides, to have a winner")

    @property
    def sides(self) -> int:
        """The number of scores: one for each player or partnership."""
        return 2 if self.partners or self.captain else self.players

    def side_of(self, seat: int) -> int:
        """Return the side that a seat pegs for. Scores and winners go by side.

        >>> [FOUR_PLAYER.side_of(seat) for seat in range(4)]
        [0, 1, 0, 1]
        >>> [CAPTAINS.side_of(seat) for seat in range(3)]
        [0, 1, 1]

        Raises:
            RulesError: There is no such seat.
        """
        if type(seat) is not int:
            seat = as_int(seat, "seat")
        if not 0 <= seat < self.players:
            raise RulesError(f"there is no seat {seat}: the seats are 0 to {self.players - 1}")
        if self.captain:
            return min(seat, 1)
        return seat % 2 if self.partners else seat

    @property
    def targets(self) -> tuple[int, ...]:
        """The score that ends the game, for each side. Only a captain's is not :attr:`target`."""
        if self.captain:
            return (self.target + 1) // 2, self.target
        return (self.target,) * (2 if self.partners else self.players)

    @property
    def discarded(self) -> int:
        """The cards that each player throws to the crib."""
        return self.dealt - self.kept

    @property
    def crib_size(self) -> int:
        """The cards in a full crib."""
        throwers = self.players if self.dealer_throws else self.players - 1
        return throwers * (self.dealt - self.kept) + self.dealt_to_crib

    @property
    def skunk_lines(self) -> tuple[int, ...]:
        """The scores that a loser must reach to escape a skunk, then a double skunk.

        A line that would fall at or before the first hole is left out. A captain's lines
        lie as far short of the captain's own target.
        """
        return skunk_lines_of(self, self.sides - 1)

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


def point_sign(rules: Rules) -> int:
    """Return 1 where points are good to have, and -1 in lowball."""
    return -1 if rules.lowball else 1


def has_calls(rules: Rules, *, in_play: bool) -> bool:
    """Say whether points wait for a claim and a challenge: a card's, or else a hand's."""
    return rules.muggins and (rules.muggins_in_play or not in_play)


def pegs_own_penalties(rules: Rules) -> bool:
    """Say whether the points for a false call go to its maker, as they do where points are bad."""
    return rules.muggins and rules.lowball and rules.own_penalties


def skunk_lines_of(rules: Rules, side: int) -> tuple[int, ...]:
    """Return the scores that a side must reach to escape a skunk, then a double skunk."""
    lines = (rules.targets[side] - margin for margin in rules.skunk_margins)
    return () if rules.lowball else tuple(line for line in lines if line > 1)


def holes_to_go(rules: Rules, scores: Iterable[int]) -> list[int]:
    """Return how far each side is from its target."""
    return [target - score for target, score in zip(rules.targets, scores, strict=True)]


def as_scheme(points: Iterable[SupportsIndex]) -> tuple[int, ...]:
    """Return a checked scheme: the game points for a win, a skunk and a double skunk."""
    scheme = as_ints(points, "scheme", "a scheme's points")
    _require(
        len(scheme) == 3 and 1 <= scheme[0] <= scheme[1] <= scheme[2],
        "a scheme is the points for a win, a skunk and a double skunk: "
        "at least 1, and none less than the one before",
    )
    return scheme


def seats_of(rules: Rules, side: int) -> list[int]:
    return [seat for seat in range(rules.players) if rules.side_of(seat) == side]


def seats_after(rules: Rules, seat: int) -> list[int]:
    """Return every seat in playing order, from the one after this seat to this seat itself."""
    return [(seat + turn) % rules.players for turn in range(1, rules.players + 1)]


def next_seat(rules: Rules, seat: int) -> int:
    return (seat + 1) % rules.players


def opponent_of(rules: Rules, seat: int) -> int:
    """Return the next seat that is not a partner."""
    side = rules.side_of(seat)
    return next(other for other in seats_after(rules, seat) if rules.side_of(other) != side)


def seat_to_show(rules: Rules, dealer: int, shown: int) -> int:
    """Return who shows once ``shown`` hands have been: round from the pone, and then the crib."""
    return (dealer + 1 + shown) % rules.players if shown < rules.players else dealer


@lru_cache(maxsize=16)
def endless(rules: Rules) -> Rules:
    """Return the rules with no end in reach and no head start, so that the scores don't matter."""
    return attrs.evolve(rules, target=MAX_TARGET, pone_bonus=0)


def dealt_sizes(rules: Rules, dealer: int) -> list[int]:
    """Return how many cards each seat is dealt."""
    sizes = [rules.dealt] * rules.players
    if not rules.dealer_throws:
        sizes[dealer] = rules.kept
    return sizes


class _Presets(dict[str, Rules]):
    """A dict that cannot be changed. Unlike a MappingProxyType, it pickles."""

    def _refuse(self, *args: object, **named: object) -> NoReturn:
        raise TypeError("PRESETS cannot be changed")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[object, ...]:
        return _Presets, (dict(self),)


STANDARD = Rules()
SHORT_GAME = Rules(target=61)
FIVE_CARD = Rules(dealt=5, kept=3, target=61, pone_bonus=3, single_count=True)
SEVEN_CARD = Rules(dealt=7, kept=5, dealt_to_crib=1, target=181)
THREE_PLAYER = Rules(players=3, dealt=5, dealt_to_crib=1)
FOUR_PLAYER = Rules(players=4, partners=True, dealt=5)
LOWBALL = Rules(lowball=True)
FIVE_PLAYER = Rules(players=5, dealt=5, dealer_throws=False)
CAPTAINS = Rules(players=3, dealt=5, dealt_to_crib=1, captain=True)

PRESETS: Mapping[str, Rules] = _Presets(
    {
        "standard": STANDARD,
        "short-game": SHORT_GAME,
        "five-card": FIVE_CARD,
        "seven-card": SEVEN_CARD,
        "three-player": THREE_PLAYER,
        "four-player": FOUR_PLAYER,
        "lowball": LOWBALL,
        "five-player": FIVE_PLAYER,
        "captains": CAPTAINS,
    }
)


def seating_of(players: int, sides: int) -> Rules | None:
    """Return a preset with this number of players and of sides, if there is one."""
    return next((r for r in PRESETS.values() if (r.players, r.sides) == (players, sides)), None)


_FLAGS = {"yes": True, "true": True, "no": False, "false": False}
_NUMBER = "[0-9]{1,4000}"  # int() refuses more than 4,300 digits


def read_rules(text: str) -> Rules:
    """Read rules such as "five-card target=91 muggins": an optional preset, and then any changes.

    A field with no value means "yes". "lowball" names both a preset and a field: it is the preset
    as the first word, and the field anywhere else.
    """
    words = _words_of(text)
    rules, changes, fields = STANDARD, dict[str, object](), attrs.fields_dict(Rules)
    if words and words[0] in PRESETS:
        rules = PRESETS[words.pop(0)]
    for word in words:
        name, equals, value = word.partition("=")
        name = name.replace("-", "_")
        if name in changes:
            raise RulesError(f"the rule {name} is given twice")
        if word in PRESETS and name not in fields:
            raise RulesError(f"name just one preset, and put it first; {quoted(word)} comes later")
        if name not in fields:
            raise RulesError(
                f"{quoted(word)} is not a preset or a rule; choose from {', '.join(PRESETS)}, "
                "and add any changes, such as target=61 muggins"
            )
        changes[name] = _value(name, fields[name].default, value if equals else "yes")
    return attrs.evolve(rules, **changes) if changes else rules  # type: ignore[arg-type]


def names_the_field(text: str, field: str) -> bool:
    """Say whether the rules in ``text`` give this field, with any value."""
    return any(word.partition("=")[0].replace("-", "_") == field for word in _words_of(text))


def write_rules(rules: Rules) -> str:
    """Return the name of the preset that needs the fewest changes, and then those changes."""
    spellings: list[list[str]] = []
    for name, preset in PRESETS.items():
        words = [name]
        for field in attrs.fields_dict(Rules):
            value = getattr(rules, field)
            if value == getattr(preset, field):
                continue
            if isinstance(value, bool):
                words.append(field if value else f"{field}=no")
            elif isinstance(value, tuple):
                words.append(f"{field}={'/'.join(map(str, value)) or 'none'}")
            else:
                words.append(f"{field}={value}")
        spellings.append(words)
    shortest = min(spellings, key=len)
    return " ".join(shortest)


def _words_of(text: str) -> list[str]:
    """Split ``text`` into words in lower case, without any comment, and spelled in one way."""
    text = " ".join(text.partition("#")[0].lower().split())
    text = re.sub(" ?= ?", "=", text)
    text = re.sub("[\u2010-\u2015\u2212_]", "-", text)  # dashes, the minus sign and underscores
    for name in PRESETS:  # "five card" and "fivecard" become "five-card"
        text = re.sub(rf"\b{name.replace('-', '[ -]*')}(?![\w=-])", name, text)
    return re.findall("[^ ,;]+", text)


def _value(name: str, default: object, text: str) -> object:
    """Read ``text`` as the value of a field, whose ``default`` gives its type."""
    if isinstance(default, bool) and text in _FLAGS:
        return _FLAGS[text]
    if isinstance(default, tuple) and re.fullmatch(f"none|{_NUMBER}(/{_NUMBER})*", text):
        return [int(number) for number in re.findall("[0-9]+", text)]
    if type(default) is int and re.fullmatch("[0-9]{1,9}", text):
        return int(text)
    example = {bool: "yes", tuple: "30/60", int: "5"}[type(default)]
    raise RulesError(f"{name} cannot be {quoted(text)}; write it like {name}={example}")
