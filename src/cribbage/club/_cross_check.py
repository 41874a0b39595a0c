"""Match each game on a score card with the same game on the opponent's card."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import TypeAlias

from cribbage.club._lines import Problem, Where, is_a_bye
from cribbage.club._score_cards import Entry, broken_rule
from cribbage.club._standings import Result, Scoring

# A key is what the two entries for one game must share. It is given an entry with a player, an
# opponent and a spread: the entry's own, or those mirrored as the opponent would write them.
_Key: TypeAlias = Callable[[Entry, str, str, int], Hashable]

# The surest matches are made first, so that one slip spoils one game, and so that the nights of
# several files stay apart. The last two find a slip in a game's number or date, and in a name.
_KEYS: list[_Key] = [
    lambda entry, who, whom, spread: (entry.where.file, entry.date, entry.game, who, whom),
    lambda entry, who, whom, spread: (entry.date, entry.game, who, whom, spread),
    lambda entry, who, whom, spread: (entry.date, entry.game, who, whom),
    lambda entry, who, whom, spread: (who, whom, spread),
    lambda entry, who, whom, spread: (entry.date, entry.game, who, spread),
]


def cross_check(entries: Sequence[Entry], scoring: Scoring) -> tuple[list[Result], list[Problem]]:
    """Return the results that both cards and the rules agree on, and a problem for the rest."""
    entries, problems = _without_copies(entries)
    games: list[tuple[Entry, ...]] = [(entry,) for entry in entries if is_a_bye(entry.opponent)]
    alone = [entry for entry in entries if not is_a_bye(entry.opponent)]
    for key in _KEYS:
        pairs, alone = _paired(alone, key)
        games += pairs
    agreed = set[Where]()
    for game in games:
        if why := _disagreement(game, scoring):
            problems.append(Problem(game[0].where, "wrong", why, *(e.where for e in game[1:])))
        else:
            agreed.update(entry.where for entry in game)
    problems += _unmatched(alone, entries)
    return [entry.result for entry in entries if entry.where in agreed], problems


def _without_copies(entries: Sequence[Entry]) -> tuple[list[Entry], list[Problem]]:
    """Return the entries without copies, and a problem for each game number that a card repeats.

    A repeat is a copy, and is dropped, only if it has the same opponent as the first.
    """
    kept, problems = [], []
    firsts: dict[Hashable, Entry] = {}
    for entry in entries:
        first = firsts.setdefault((entry.where.file, entry.date, entry.game, entry.player), entry)
        if first is not entry:
            why = (
                f"{entry.result.name} has game {entry.game} twice; "
                "several nights need a file each, or a Date column"
            )
            problems.append(Problem(first.where, "wrong", why, entry.where))
        if first is entry or first.opponent != entry.opponent:
            kept.append(entry)
    return kept, problems


def _paired(entries: list[Entry], key: _Key) -> tuple[list[tuple[Entry, Entry]], list[Entry]]:
    """Pair each entry with its opponent's by ``key``. Return the pairs, and those left over."""
    written = defaultdict[Hashable, deque[Entry]](deque)
    for entry in entries:
        written[key(entry, entry.player, entry.opponent, entry.result.spread)].append(entry)
    pairs, taken = [], set[Where]()
    for entry in entries:
        if entry.where in taken:
            continue
        theirs = written.get(key(entry, entry.opponent, entry.player, -entry.result.spread))
        while theirs and theirs[0].where in taken:
            theirs.popleft()
        if theirs and theirs[0] is not entry:
            pairs.append((entry, theirs[0]))
            taken.update((entry.where, theirs[0].where))
    return pairs, [entry for entry in entries if entry.where not in taken]


def _disagreement(game: tuple[Entry, ...], scoring: Scoring) -> str | None:
    """Return what is wrong with a game's two entries, or a bye's one; or None if nothing is."""
    if len(game) == 2:
        ours, theirs = game
        mirrored = theirs.game, theirs.opponent, -theirs.result.spread
        if (ours.game, ours.player, ours.result.spread) != mirrored or ours.player == theirs.player:
            return f"{ours}, but {theirs}"
        if ours.date and theirs.date and ours.date != theirs.date:
            return f"{ours}, but the dates on the two cards differ"
    for entry in game:
        if rule := broken_rule(scoring, entry.result.game_points, entry.result.spread):
            return f"{entry}, but {rule}"
    return None


def _unmatched(alone: Sequence[Entry], entries: Sequence[Entry]) -> Iterator[Problem]:
    """Yield a problem for each entry left ``alone``, with what the opponent's card has instead."""
    players = {entry.player for entry in entries}
    by_game = {(e.where.file, e.date, e.game, e.player): e for e in entries} if alone else {}
    for entry in alone:
        theirs = by_game.get((entry.where.file, entry.date, entry.game, entry.opponent))
        if entry.player == entry.opponent:
            yield Problem(entry.where, "wrong", f"{entry}, but those are the same player")
        elif theirs:
            yield Problem(entry.where, "wrong", f"{entry}, but {theirs}", theirs.where)
        else:
            has_a_card = entry.opponent in players
            lack = "no such game on their card that can be read" if has_a_card else "no card"
            yield Problem(entry.where, "wrong", f"{entry}, but {entry.opponent_name} has {lack}")
