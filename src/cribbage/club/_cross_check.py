"""Check a club's lines against each other: for copies, for two sides of one game, and for names."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias, TypeVar

from cribbage._wording import counted, quoted
from cribbage.club._score_cards import Entry, broken_rule, game_of
from cribbage.club._sheet_lines import Names, Problem, Where, Written, key_of, side_in
from cribbage.club._standings import Result, Scoring
from cribbage.notation import Record, name_key

Line = TypeVar("Line", bound=Written | Entry)

_NOT_BY_CHANCE = 3  # games that two files share, where they are written in different ways
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})
_COPIED = "these files have the same games, which are counted once; if they differ, give them dates"
_DIFFER = "these rows seem to be one game from both sides, but they differ"
_ALIKE = "these rows are counted as one game from both sides; if they are two, give them dates"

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


def without_copied_lines(lines: Sequence[Line]) -> tuple[list[Line], list[Problem]]:
    """Return the rows or records that are not copied from an earlier file, and the problems."""
    return _without_copies(lines, lambda line: line.key, 1, _is_unique, {})


def without_games_in_two_forms(
    games: Sequence[Written], own_files: set[str]
) -> tuple[list[Written], list[Problem]]:
    """Return the games, with a night that is both on cards and in results, say, taken once.

    One of the players' ``own_files`` may have too few of a night's games to tell a copy from
    chance. So they are compared with the other files all together, and then one by one. Even one
    game is known if both files give its date.
    """
    problems: list[Problem] = []
    if len(own_files) > 1:
        as_one = dict.fromkeys(own_files, f"{min(own_files)} with the other players' files")
        games, problems = _without_copies(games, _outcome, _NOT_BY_CHANCE, _never, as_one)
    games, alike = _without_copies(games, _outcome, _NOT_BY_CHANCE, _never, {})
    games, dated = _without_copies(games, _with_its_date, _NOT_BY_CHANCE, _has_a_date, {})
    return games, problems + alike + dated


def files_of_one_player(lines: Iterable[Written | Entry]) -> set[str]:
    """Return the files in which all of these ``lines`` are written from one player's side."""
    players = {(line.where.file, key_of(line.sides[0])) for line in lines}
    return {file for file, count in Counter(file for file, _ in players).items() if count == 1}


def _never(game: Written) -> bool:
    return False


def _has_a_date(game: Written) -> bool:
    return bool(game.night)


def _with_its_date(game: Written) -> Hashable:
    return _date(game.night), _outcome(game)


def _is_unique(line: Written | Entry) -> bool:
    """Say whether a line tells enough of its game, a date or a deal, for no other to be like it."""
    return bool(line.night) or (isinstance(line.game, Record) and "*" in str(line.game))


def _without_copies(
    lines: Sequence[Line],
    key_of_line: Callable[[Line], Hashable],
    fewest: int,
    is_unique: Callable[[Line], bool],
    renamed: Mapping[str, str],
) -> tuple[list[Line], list[Problem]]:
    """Drop the lines that a file has copied from an earlier one, with a problem for each file.

    Those are the lines that are unique; or all that are shared, if there are at least ``fewest``
    and that is not by chance. Files that are ``renamed`` alike are taken as one.
    """
    files = defaultdict[str, list[Line]](list)
    for line in lines:
        files[renamed.get(line.where.file, line.where.file)].append(line)
    if len(files) < 2:
        return list(lines), []
    kept, problems = [], []
    keys = {file: list(map(key_of_line, ours)) for file, ours in files.items()}
    dates = {file: {_date(line.night) for line in ours} - {()} for file, ours in files.items()}
    seen = defaultdict[Hashable, Counter[str]](Counter)  # how often each earlier file has a line
    for file, ours in files.items():
        shared = defaultdict[str, Counter[Hashable]](Counter)
        for key, times in Counter(keys[file]).items():
            for other, theirs in seen[key].items():
                shared[other][key] = min(times, theirs)
        unique = {key for key, line in zip(keys[file], ours, strict=True) if is_unique(line)}
        copied = Counter[Hashable]()
        for other, both in shared.items():
            if dates[file] and dates[other] and dates[file].isdisjoint(dates[other]):
                continue
            if both.total() < fewest or not _is_a_copy(keys[file], keys[other], both.total()):
                both = Counter({key: both[key] for key in both if key in unique})
            if both:
                copied.update(both)
                problems.append(Problem(Where(other, 0), "wrong", _COPIED, Where(file, 0)))
        for key, line in zip(keys[file], ours, strict=True):
            if copied[key]:
                copied[key] -= 1
            else:
                kept.append(line)
                seen[key][file] += 1
    return kept, problems


def _is_a_copy(ours: Sequence[Hashable], theirs: Sequence[Hashable], shared: int) -> bool:
    """Say whether two files have too many lines alike for chance. ``shared`` is how many."""
    shorter, longer = sorted([ours, theirs], key=len)
    if shared == len(longer):
        return True
    if shared < 2 or 2 * shared <= len(shorter):
        return False
    # Two players who meet often get the same scores again and again, but not in the same order.
    steps = set(pairwise(longer))
    is_in_order = 2 * sum(step in steps for step in pairwise(shorter)) >= len(shorter)
    return is_in_order or len(set(longer)) == len(longer)


def _date(night: str) -> tuple[str, ...]:
    """Return the parts of a date, whatever their order, and without the century."""
    return tuple(sorted(re.sub(r"\b(19|20)(?=\d\d\b)0?", "", night).split()))


def _outcome(written: Written) -> Hashable:
    """Return what one game has in common in every form: who had what score."""
    game = written.game
    if isinstance(game, Record):
        seats = enumerate(game.names)
        return frozenset((name_key(n), game.scores[game.rules.side_of(s)]) for s, n in seats)
    by_side = zip(game.sides, game.scores, strict=True)
    return frozenset((name_key(name), score) for side, score in by_side for name in side)


def once_for_both_sides(
    rows: Sequence[Written], notes: list[str]
) -> tuple[list[Written], list[Problem]]:
    """Return the games in ``rows`` of a player and an opponent, which may list each game twice.

    If most do, or if each file is one player's, two rows that are left over and are nearly alike
    are one game, in dispute. If few do, two rows with no date may be alike by chance.
    """
    pairs, alone = paired(rows, lambda row, way: (row.number, _game(row, way), _scores(row, way)))
    if len({(row.night, row.number) for row in rows}) < len(rows):  # each may number their own
        more, alone = paired(alone, lambda row, way: (_game(row, way), _scores(row, way)))
        pairs += more
    # Two rows with one number are one game, in any sheet.
    disputed, _ = paired([r for r in alone if r.number], lambda r, way: (r.number, _game(r, way)))
    alone = _without(alone, disputed)
    other_scores, rest = paired(alone, _game)
    other_names, _ = paired(
        rest, lambda r, way: (r.night, key_of(r.sides[::way][0]), _scores(r, way))
    )
    is_a_file_each = files_of_one_player(rows) == {row.where.file for row in rows}
    in_doubt = []
    if is_a_file_each or len(other_scores) + len(other_names) <= len(pairs):
        disputed += other_scores + other_names
    else:
        in_doubt = [pair for pair in pairs if not (pair[0].night or pair[0].number)]
    if pairs:
        notes.append(f"listed from both sides, and counted once: {counted(len(pairs), 'game')}")
    problems = [Problem(ours.where, "wrong", _DIFFER, theirs.where) for ours, theirs in disputed]
    problems += [Problem(ours.where, "wrong", _ALIKE, theirs.where) for ours, theirs in in_doubt]
    return [*(ours for ours, _ in pairs), *_without(alone, disputed)], problems


def _without(rows: Sequence[Written], pairs: Iterable[Sequence[Written]]) -> list[Written]:
    taken = {row.where for pair in pairs for row in pair}
    return [row for row in rows if row.where not in taken]


def _game(row: Written, way: int) -> Hashable:
    return row.night, *map(key_of, row.sides[::way])


def _scores(row: Written, way: int) -> Hashable:
    assert isinstance(row.game, Result)
    gave_up = [side == row.game.forfeited for side in (0, 1)]
    return row.game.scores[::way], *gave_up[::way]


def paired(
    lines: Sequence[Line], key: Callable[[Line, int], Hashable]
) -> tuple[list[tuple[Line, Line]], list[Line]]:
    """Pair each line with the opponent's. Return the pairs, and the lines that are left over.

    ``key`` gives what a line has, for the way 1; or what the opponent's would have, for -1.
    """
    written = defaultdict[Hashable, list[Line]](list)
    for line in reversed(lines):  # so that the earliest is last, and cheap to pop
        written[key(line, 1)].append(line)
    pairs, taken = [], set[Where]()
    for line in lines:
        if line.where in taken:
            continue
        theirs = written.get(key(line, -1))
        while theirs and theirs[-1].where in taken:
            theirs.pop()
        if theirs and theirs[-1] is not line:
            pairs.append((line, theirs[-1]))
            taken.update((line.where, theirs[-1].where))
    return pairs, [line for line in lines if line.where not in taken]


def names_spelled_two_ways(lines: Iterable[Written | Entry]) -> Iterator[Problem]:
    """Yield a problem for two names that differ only in accents or punctuation, and never meet."""
    games: dict[tuple[Names, ...], Where] = {}
    for line in lines:
        games.setdefault(tuple(line.sides), line.where)
    spellings = defaultdict[str, dict[str, tuple[str, Where]]](dict)
    met = set[str]()
    for sides, where in games.items():
        names = [name for side in sides for name in side]
        letters = [_letters(name) for name in names]
        met.update(each for each in letters if letters.count(each) > 1)
        for name, plain in zip(names, letters, strict=True):
            spellings[plain].setdefault(name_key(name), (name, where))
    for plain, ways in spellings.items():
        (first, where), *others = ways.values()
        for name, other in [] if plain in met else others:
            why = f"{quoted(first)} and {quoted(name)} may be one player, but are counted as two"
            yield Problem(where, "wrong", why, None if other == where else other)


@lru_cache(maxsize=4096)
def _letters(name: str) -> str:
    """Return what is left of a name without its accents, its punctuation or its partners' order."""
    parts = unicodedata.normalize("NFKD", key_of(side_in(name))).translate(_UNACCENTED)
    return re.sub(r"[\u0300-\u036f]|(?a:[^\w\x80-\U0010ffff]|_)", "", parts) or name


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
