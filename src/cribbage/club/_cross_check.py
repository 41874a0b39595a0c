"""Match each game on a score card with the same game on the opponent's card."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import TypeAlias

from cribbage.club._lines import Problem, Written
from cribbage.club._repeats import paired
from cribbage.club._score_cards import Entry, broken_rule, game_of
from cribbage.club._standings import Scoring

# A key is what the two entries for one game must share. It is given an entry with a player, an
# opponent and a spread: the entry's own, or those mirrored as the opponent would write them.
_Key: TypeAlias = Callable[[Entry, str, str, int], Hashable]

# The surest matches are made first, so that one slip spoils one game, and so that the nights of
# several files stay apart. The last two find a slip in a game's number or date, and in a name.
_KEYS: list[_Key] = [
    lambda entry, who, whom, spread: (entry.where.file, entry.night, entry.game, who, whom),
    lambda entry, who, whom, spread: (entry.night, entry.game, who, whom, spread),
    lambda entry, who, whom, spread: (entry.night, entry.game, who, whom),
    lambda entry, who, whom, spread: (who, whom, spread),
    lambda entry, who, whom, spread: (entry.night, entry.game, who, spread),
]


def cross_check(entries: Sequence[Entry], scoring: Scoring) -> tuple[list[Written], list[Problem]]:
    """Return the games that both cards and the rules agree on, and a problem for the rest."""
    entries, problems = _without_repeats(entries)
    games: list[tuple[Entry, ...]] = [(entry,) for entry in entries if not entry.opponent]
    alone = [entry for entry in entries if entry.opponent]
    for key in _KEYS:
        pairs, alone = _paired(alone, key)
        games += pairs
    agreed = []
    for game in games:
        if why := _disagreement(game, scoring):
            problems.append(Problem(game[0].where, "wrong", why, *(e.where for e in game[1:])))
        else:
            agreed.append(game_of(game, scoring.rules))
    problems += _unmatched(alone, entries)
    return agreed, problems


def _without_repeats(entries: Sequence[Entry]) -> tuple[list[Entry], list[Problem]]:
    """Return the entries without copies, and a problem for each game number that a card repeats.

    A repeat is a copy, and is dropped, only if it has the same opponent as the first.
    """
    kept, problems = [], []
    firsts: dict[Hashable, Entry] = {}
    for entry in entries:
        first = firsts.setdefault((entry.where.file, entry.night, entry.game, entry.player), entry)
        if first is not entry:
            why = (
                f"{entry.name} has game {entry.game} twice; "
                "several nights need a file each, or a Date column"
            )
            problems.append(Problem(first.where, "wrong", why, entry.where))
        if first is entry or first.opponent != entry.opponent:
            kept.append(entry)
    return kept, problems


def _paired(entries: list[Entry], key: _Key) -> tuple[list[tuple[Entry, Entry]], list[Entry]]:
    """Pair each entry with its opponent's by ``key``. Return the pairs, and those left over."""

    def from_a_side(entry: Entry, way: int) -> Hashable:
        who, whom = (entry.player, entry.opponent)[::way]
        return key(entry, who, whom, way * entry.spread)

    return paired(entries, from_a_side)


def _disagreement(game: tuple[Entry, ...], scoring: Scoring) -> str | None:
    """Return what is wrong with a game's two entries, or a bye's one; or None if nothing is."""
    if len(game) == 2:
        ours, theirs = game
        mirrored = theirs.game, theirs.opponent, -theirs.spread
        if (ours.game, ours.player, ours.spread) != mirrored or ours.player == theirs.player:
            return f"{ours}, but {theirs}"
        if ours.night and theirs.night and ours.night != theirs.night:
            return f"{ours}, but the dates on the two cards differ"
    for entry in game:
        if rule := broken_rule(scoring, entry.game_points, entry.spread):
            return f"{entry}, but {rule}"
    return None


def _unmatched(alone: Sequence[Entry], entries: Sequence[Entry]) -> Iterator[Problem]:
    """Yield a problem for each entry left ``alone``, with what the opponent's card has instead."""
    players = {entry.player for entry in entries}
    by_game = {(e.where.file, e.night, e.game, e.player): e for e in entries} if alone else {}
    for entry in alone:
        theirs = by_game.get((entry.where.file, entry.night, entry.game, entry.opponent))
        if entry.player == entry.opponent:
            yield Problem(entry.where, "wrong", f"{entry}, but those are the same player")
        elif theirs:
            yield Problem(entry.where, "wrong", f"{entry}, but {theirs}", theirs.where)
        else:
            has_a_card = entry.opponent in players
            lack = "no such game on their card that can be read" if has_a_card else "no card"
            yield Problem(
                entry.where, "wrong", f"{entry}, but {' & '.join(entry.sides[1])} has {lack}"
            )
