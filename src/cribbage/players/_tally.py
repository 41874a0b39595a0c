"""Whole-number totals of games. They add up alike in any order."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from cribbage.errors import RulesError
from cribbage.game import Dealt, Outcome, Scored, Show, Shown
from cribbage.notation import Record
from cribbage.notation.internal import AuditedDeal, checked_deals
from cribbage.players._results import Averages, PlayerResult, Simulation
from cribbage.records import Game, origin_of
from cribbage.rules import Rules
from cribbage.scoring import ScoreKind, itemise

_Z = 1.959964  # the normal quantile of a 95% interval

# Keyed by the player's place in the list, then what is counted.
Tally = Counter[tuple[int, str]]


def summarize(games: Iterable[Game | Record]) -> Simulation:
    """Give the figures of :func:`simulate` for games already played, with a result for each side.

    A record need not give every card: a hand that it leaves out is in no average.

    >>> from cribbage.notation import Record
    >>> from cribbage.players import summarize
    >>> found = summarize([Record("119-99* 4-5-6-J (2-9) cut K show 9")])
    >>> found.results[0].wins, found.results[0].as_pone.hand
    (1, 9.0)

    Raises:
        RulesError: There are no games, or one is unfinished or has other rules than the first.
    """
    total, rules = Tally(), None
    for number, game in enumerate(games, 1):
        if not isinstance(game, Game | Record):
            raise TypeError(f"expected a Game or a Record, not {type(game).__name__}")
        if game.rules != (rules := rules or game.rules):
            raise RulesError(f"game {number} was played by {game.rules}, but the first by {rules}")
        played = _of_record(game) if isinstance(game, Record) else played_in(game)
        if played.outcome is None:
            raise RulesError(f"game {number} is unfinished, or its record does not say who won")
        total.update(tally_round([played], rules))
    if rules is None:
        raise RulesError("there are no games")
    return report(total, rules)


class Counted(NamedTuple):
    """Points that a seat made in one part of a deal."""

    seat: int
    as_dealer: bool
    what: str  # "pegging", "hand" or "crib"
    points: int


class PlayedGame(NamedTuple):
    counts: list[Counted]
    first_dealer: int | None  # None if a record has only the result
    outcome: Outcome | None


def played_in(game: Game) -> PlayedGame:
    counts: list[Counted] = []
    dealer, pegs = 0, list[int]()
    for event in game.events:
        match event:
            case Dealt():
                dealer, pegs = event.dealer, [0] * len(event.hands)
            case Scored(seat, score) if pegs and score.items[0].kind is not ScoreKind.PONE_BONUS:
                pegs[seat] += score.total
            case Shown(seat, cards, starter, is_crib):
                counts += [Counted(s, s == dealer, "pegging", n) for s, n in enumerate(pegs)]
                pegs, points = [], itemise(cards, starter, is_crib).total
                counts.append(Counted(seat, seat == dealer, "crib" if is_crib else "hand", points))
    return PlayedGame(counts, origin_of(game).state.dealer, game.state.outcome)


def _of_record(record: Record) -> PlayedGame:
    checked = checked_deals(record)
    counts = [each for audited in checked.deals.values() for each in _counted_in(audited)]
    first_dealer = checked.deals[1].deal.dealer if checked.deals else None
    return PlayedGame(counts, first_dealer, checked.end.outcome if checked.end else None)


def _counted_in(audited: AuditedDeal) -> Iterator[Counted]:
    """Yield the true points of each part of a deal that is both complete and written."""
    deal, calls = audited.deal, audited.line.show or ()
    shows = sum([isinstance(moment.action, Show) for moment in audited.moments])
    if shows and audited.has_its_play:
        pegs = [0] * deal.rules.players
        for way in audited.board.as_written:
            for seat, part, score in way.awards:
                pegs[seat] += score.total if part in ("heels", "pegged") else 0
        yield from (Counted(seat, seat == deal.dealer, "pegging", n) for seat, n in enumerate(pegs))
    for place in range(shows):
        shown = deal.shown_after(place)
        hand, claim = deal.to_count(shown), calls[place].claim if place < len(calls) else None
        if claim is None or hand.verdict(claim) == "wrong":
            claim = hand.score.total if hand.has_every_rank else None
        if claim is not None:
            what = "crib" if shown.is_crib else "hand"
            yield Counted(shown.seat, shown.seat == deal.dealer, what, claim)


def tally_round(games: Sequence[PlayedGame], rules: Rules, first_shift: int = 0) -> Tally:
    """Count games that had the same cards.

    In game n, from 0, side s was played by player s + n + ``first_shift``.
    """
    tally = Tally()
    for shift, game in enumerate(games, first_shift):
        _tally_game(
            tally, game, rules, [(side + shift) % rules.sides for side in range(rules.sides)]
        )
    tally[0, "rounds"], tally[0, "games"] = 1, len(games)
    tally[0, "games squared"] = len(games) ** 2
    for player in range(rules.sides):
        tally[player, "wins squared"] = tally[player, "wins"] ** 2
        tally[player, "wins by games"] = tally[player, "wins"] * len(games)
    return tally


def _tally_game(tally: Tally, game: PlayedGame, rules: Rules, players: list[int]) -> None:
    """``players`` says who played each side."""
    for seat, as_dealer, what, points in game.counts:
        player, name = players[rules.side_of(seat)], f"{'dealer' if as_dealer else 'pone'} {what}"
        tally[player, name] += points
        tally[player, f"{name} times"] += 1
    assert game.outcome is not None
    winner = game.outcome.winner
    tally[players[winner], "wins"] += 1
    if game.first_dealer is not None:
        tally[0, "first dealer wins"] += winner == rules.side_of(game.first_dealer)
    for side, skunks in enumerate(game.outcome.skunks):
        tally[players[winner], "skunks"] += skunks > 0
        tally[players[side], "skunked"] += skunks > 0


def report(tally: Tally, rules: Rules) -> Simulation:
    results = tuple(
        PlayerResult(
            wins=tally[player, "wins"],
            win_rate=tally[player, "wins"] / tally[0, "games"],
            interval=_interval(tally, player),
            skunks=tally[player, "skunks"],
            skunked=tally[player, "skunked"],
            as_dealer=_averages(tally, player, "dealer"),
            as_pone=_averages(tally, player, "pone"),
        )
        for player in range(rules.sides)
    )
    return Simulation(tally[0, "games"], results, tally[0, "first dealer wins"])


def _averages(tally: Tally, player: int, role: str) -> Averages:
    names = (f"{role} {what}" for what in ("pegging", "hand", "crib"))
    return Averages(
        *(tally[player, name] / (tally[player, f"{name} times"] or 1) for name in names)
    )


def _interval(tally: Tally, player: int) -> tuple[float, float]:
    """Give Wilson's interval for the win rate.

    Games with the same cards are not independent. So first work out how many independent games
    would vary as much as these rounds did, and use that number.
    """
    games, rounds, wins = tally[0, "games"], tally[0, "rounds"], tally[player, "wins"]
    # Each round's wins less its expected share, squared and summed; then times games squared.
    spread = (
        tally[player, "wins squared"] * games**2
        - 2 * tally[player, "wins by games"] * wins * games
        + tally[0, "games squared"] * wins**2
    )
    size = wins * (games - wins) * games**2 / spread * (rounds - 1) / rounds if spread else rounds
    rate = wins / games
    middle, scale = rate + _Z**2 / (2 * size), 1 + _Z**2 / size
    margin = _Z * sqrt(rate * (1 - rate) / size + _Z**2 / (4 * size**2))
    return max(0.0, min(rate, (middle - margin) / scale)), min(
        1.0, max(rate, (middle + margin) / scale)
    )
