"""Events as they would be heard at the table."""

from collections.abc import Iterable, Sequence

from cribbage._checks import expect
from cribbage.cards._card import names as card_names
from cribbage.errors import RulesError
from cribbage.game._events import (
    Challenged,
    Claimed,
    CountEnded,
    CutForDeal,
    Dealt,
    Discarded,
    Event,
    GameOver,
    Played,
    SaidGo,
    Scored,
    Shown,
    StarterCut,
)
from cribbage.scoring._kinds import ScoreKind
from cribbage.scoring._score import Score
from cribbage.scoring._talk import call, in_words

_SEATS = ("Seat 0", "Seat 1", "Seat 2", "Seat 3")


def table_talk(events: Iterable[Event], names: Sequence[str] | None = None) -> list[str]:
    """Tell events in the players' words, a line at a time.

    It tells all that the events hold, so for a player pass them through :func:`events_for`.
    The wording is for people, and may change.

    >>> events = [Played(0, Card("6D"), 10), Played(1, Card("5S"), 15)]
    >>> events.append(Scored(1, score_play("4H 6D", "5S")))
    >>> print(*table_talk(events, ["North", "South"]), sep="\\n")
    North plays 6D: six for ten
    South plays 5S: fifteen for two, and a run of three is five

    Args:
        events: The events of one step, or of many.
        names: A name for each seat. The talk is in the third person, so "You" won't suit.

    Raises:
        RulesError: A seat has no name.
    """
    seats = Names(names)
    lines: list[str] = []
    previous = None
    for event in events:
        # A card or a hand shares its line with what it scores.
        if isinstance(event, Scored) and isinstance(previous, Played):
            lines[-1] = _laid(previous, seats, event.score)
        elif isinstance(event, Scored) and isinstance(previous, Shown):
            lines[-1] += f": {event.score.spoken()}"
        else:
            lines += _tell(event, seats)
        previous = event
    return lines


class Names:
    def __init__(self, names: Sequence[str] | None, players: int | None = None) -> None:
        if isinstance(names, str):
            raise TypeError("names must be a sequence with one name for each seat, not str")
        self.given = None if names is None else [expect(name, str, "a name") for name in names]
        if self.given is not None and players not in (None, len(self.given)):
            raise RulesError(f"expected {players} names, one for each seat, not {len(self.given)}")

    def __getitem__(self, seat: int) -> str:
        names = _SEATS if self.given is None else self.given
        if not 0 <= seat < len(names):
            raise RulesError(f"there is no name for seat {seat}")
        return names[seat]

    def side(self, side: int, sides: int) -> str:
        if self.given is None:
            return f"Side {side}"
        return " and ".join([self[side], *self.given[side + sides :: sides]])


def _tell(event: Event, names: Names) -> list[str]:
    match event:
        case CutForDeal(cards):
            again = "a tie, so cut again" if event.dealer is None else "lowest deals"
            return [f"Cut for deal: {card_names(cards)}; {again}"]
        case Dealt(dealer, hands, crib):
            seen = [f"{names[seat]} is dealt {hand}" for seat, hand in enumerate(hands) if hand]
            return [f"{names[dealer]} deals", *seen, *[f"The crib is dealt {crib}"] * bool(crib)]
        case Discarded(seat, thrown):
            return [f"{names[seat]} throws {f'{thrown} ' if thrown else ''}to the crib"]
        case StarterCut(starter):
            return [f"The starter is {starter}"]
        case Played():
            return [_laid(event, names, None)]
        case SaidGo(seat):
            return [f"{names[seat]}: go"]
        case CountEnded():
            return []
        case Shown(seat, hand, starter, is_crib):
            return [f"{names[seat]} shows {'the crib, ' * is_crib}{hand} with {starter}"]
        case Claimed(seat, points):
            return [f"{names[seat]} claims {in_words(points) if points else 'nothing'}"]
        case Challenged(seat, 0):
            return [f"{names[seat]} lets it stand"]
        case Challenged(seat, points):
            return [f"{names[seat]} calls muggins for {in_words(points)}"]
        case Scored(seat, score):
            return [f"{names[seat]}: {score.spoken()}"]
        case GameOver():
            return [_result(event, names)]
    raise TypeError(f"expected an event, not {type(event).__name__}")


def _laid(played: Played, names: Names, score: Score | None) -> str:
    card = played.card
    count = card.rank.name.lower()
    if played.total > card.pips:
        count += f" for {in_words(played.total)}"
    if score is not None:
        points = call(score.items, in_play=True)
        names_the_count = score.items[0].kind in (ScoreKind.FIFTEEN, ScoreKind.THIRTY_ONE)
        count = points if names_the_count else f"{count}, and {points}"
    return f"{names[played.seat]} plays {card}: {count}"


def _result(event: GameOver, names: Names) -> str:
    sides, winner = len(event.scores), event.outcome.winner
    others = ", ".join(str(score) for side, score in enumerate(event.scores) if side != winner)
    line = f"Game to {names.side(winner, sides)}, {event.scores[winner]} to {others}"
    for side, skunks in enumerate(event.outcome.skunks):
        if skunks:
            line += f"; {'double ' * (skunks > 1)}skunk for {names.side(side, sides)}"
    return line
