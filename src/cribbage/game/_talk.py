"""Table talk: events in the words that players use."""

from collections.abc import Iterable, Sequence
from functools import partial

from cribbage._checks import as_flag, as_int, class_of, expect, in_order
from cribbage._wording import printable
from cribbage.cards import began_a_count, names as card_names, symbol_names
from cribbage.errors import RulesError
from cribbage.game._events import (
    Awarded,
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
from cribbage.rules import MAX_PLAYERS, Rules, seating_of, seats_of
from cribbage.scoring import Score, ScoreKind, in_words, itemise, spoken_score

_SEATS = tuple(f"Seat {seat}" for seat in range(MAX_PLAYERS))


def table_talk(
    events: Iterable[Event],
    names: Sequence[str] | None = None,
    *,
    you: int | None = None,
    symbols: bool = False,
    rules: Rules | None = None,
) -> list[str]:
    """Tell events in the players' words, a line at a time.

    It tells all that the events hold, so for a player pass them through :func:`events_for`.
    The wording is for people, and may change.

    >>> events = [Played(0, Card("6D"), 10), Played(1, Card("5S"), 15)]
    >>> events.append(Scored(1, score_play("4H 6D", "5S")))
    >>> print(*table_talk(events, ["North", "South"]), sep="\\n")
    North plays 6D: six for ten
    South plays 5S: fifteen for two, and a run of three is five
    >>> table_talk([Played(0, Card("TH"), 10)], you=0, symbols=True)
    ['You play 10♥: ten']

    Args:
        events: The events of one step, or of many.
        names: A name for each seat.
        you: The seat to address as "you". Left out, it is any seat that is named "You".
        symbols: Whether to write ``10♥`` for ``TH``.
        rules: The variant, which says who are partners. Left out, that is worked out from the
            number of names. With it, a hand of nothing is announced too, except in muggins.

    Raises:
        RulesError: A seat has no name.
    """
    talk = _Talk(Names(names, you=you), as_flag(symbols, "symbols"), rules)
    lines: list[str] = []
    previous = None
    for event in events:
        # A card or a hand shares its line with what it scores.
        if isinstance(event, Scored) and isinstance(previous, Played):
            lines[-1] = talk.laid(previous, event.score)
        elif isinstance(event, Scored) and isinstance(previous, Shown):
            lines[-1] += f": {event.score.spoken()}"
        else:
            lines += talk.tell(event)
        previous = event
    return lines


class Names:
    """The name of each seat and each side."""

    def __init__(
        self, names: Sequence[str] | None, players: int | None = None, you: int | None = None
    ) -> None:
        if isinstance(names, str):
            raise TypeError("names must be a sequence with one name for each seat, not str")
        self.given = None
        if names is not None:
            self.given = [expect(name, str, "a name") for name in in_order(names, "names")]
            if players not in (None, len(self.given)):
                raise RulesError(
                    f"expected {players} names, one for each seat, not {len(self.given)}"
                )
        self._you = None if you is None else as_int(you, "you")
        if self._you is not None:
            self[self._you]  # raises if there is no such seat

    def __getitem__(self, seat: int) -> str:
        names = _SEATS if self.given is None else self.given
        if not 0 <= seat < len(names):
            raise RulesError(f"there is no name for seat {seat}")
        return "You" if seat == self._you else names[seat]

    def is_you(self, seat: int) -> bool:
        return self[seat].casefold() == "you" if self._you is None else seat == self._you

    def side(self, side: int, rules: Rules | None, *, mid_sentence: bool = False) -> str:
        """Return a side's name, such as "North and South"."""
        seats = [side] if rules is None else seats_of(rules, side)
        if self.given is None:
            return "your side" if self._you in seats else f"Side {side}"
        return " and ".join("you" if mid_sentence and self.is_you(s) else self[s] for s in seats)


class _Talk:
    def __init__(self, names: Names, symbols: bool, rules: Rules | None) -> None:
        self._names, self._write = names, symbol_names if symbols else card_names
        self._rules = None if rules is None else expect(rules, Rules, "rules")

    def tell(self, event: Event) -> list[str]:
        """Return the lines of table talk for one event. There may be none."""
        does, write = self._does, self._write
        match event:
            case CutForDeal(cards):
                again = "a tie, so cut again" if event.dealer is None else "lowest deals"
                return [f"Cut for deal: {write(cards)}; {again}"]
            case Dealt(dealer, hands, crib):
                seen = [f"{does(s, 'are')} dealt {write(h)}" for s, h in enumerate(hands) if h]
                to_crib = [f"The crib is dealt {write(crib)}"] if crib else []
                return [does(dealer, "deal"), *seen, *to_crib]
            case Discarded(seat, thrown):
                what = f"{write(thrown)} to the crib" if thrown else "to the crib"
                return [f"{does(seat, 'throw')} {what}"]
            case StarterCut(starter):
                return [f"The starter is {write([starter])}"]
            case Played():
                return [self.laid(event, None)]
            case SaidGo(seat):
                return [f"{self._names[seat]}: go"]
            case CountEnded():
                return []
            case Shown(seat, hand, starter, is_crib):
                what = f"{write(hand)} with {write([starter])}"
                # In muggins, only its owner may say what a hand scores.
                may_say = self._rules is not None and not self._rules.muggins
                if may_say and not itemise(hand, starter, is_crib).total:
                    what += ": no score"
                return [f"{does(seat, 'show')} {'the crib, ' if is_crib else ''}{what}"]
            case Claimed(seat, points):
                return [f"{does(seat, 'claim')} {in_words(points) if points else 'nothing'}"]
            case Challenged(seat, 0):
                return [f"{does(seat, 'let')} it stand"]
            case Challenged(seat, points):
                return [f"{does(seat, 'call')} muggins for {in_words(points)}"]
            case Scored(seat, score):
                return [f"{self._names[seat]}: {score.spoken()}"]
            case Awarded(seat, points, reason):
                what = does(seat, "lose") if points < 0 else f"{does(seat, 'are')} awarded"
                what += f" {in_words(abs(points)) if points else 'nothing'}"
                return [f"{what}: {printable(reason)}" if reason else what]
            case GameOver(outcome):
                quits = [] if outcome.resigned is None else [does(outcome.resigned, "resign")]
                return [*quits, self._result(event)]
        raise TypeError(f"expected an event, not {class_of(event)}")

    def laid(self, played: Played, score: Score | None) -> str:
        """Return the line for a card, with the count that it made and any score."""
        card = played.card
        count = card.rank.name.lower()
        if not began_a_count(card, played.total):
            count += f" for {in_words(played.total)}"
        if score is not None:
            points = spoken_score(score.items, in_play=True)
            names_the_count = score.items[0].kind in (ScoreKind.FIFTEEN, ScoreKind.THIRTY_ONE)
            count = points if names_the_count else f"{count}, and {points}"
        return f"{self._does(played.seat, 'play')} {self._write([card])}: {count}"

    def _does(self, seat: int, verb: str) -> str:
        """Return a seat's name with a verb that agrees: "You play", or "North plays"."""
        if not self._names.is_you(seat):
            verb = "is" if verb == "are" else f"{verb}s"
        return f"{self._names[seat]} {verb}"

    def _result(self, event: GameOver) -> str:
        """Return the line that gives the winner, the scores and any skunk."""
        seats, winner = len(self._names.given or ()), event.outcome.winner
        rules = self._rules or seating_of(seats, len(event.scores))
        name = partial(self._names.side, rules=rules, mid_sentence=True)
        others = ", ".join(str(score) for side, score in enumerate(event.scores) if side != winner)
        line = f"Game to {name(winner)}, {event.scores[winner]} to {others}"
        for side, skunks in enumerate(event.outcome.skunks):
            if skunks:
                loser = name(side)
                verb = "are" if loser == "you" or " and " in loser else "is"
                line += f"; {loser} {verb} {'double skunked' if skunks > 1 else 'skunked'}"
        return line
