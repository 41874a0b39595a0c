"""Read one row of a sheet of results: two names and two scores."""

from collections.abc import Mapping

from cribbage._checks import quoted
from cribbage.club._lines import ClubRemark, is_a_bye, is_nothing, name_in
from cribbage.club._standings import Result, Scoring
from cribbage.errors import RecordError
from cribbage.sheets import Notes, Row, SheetKind, as_number, words

_NAMES, _SCORES = ("player 1", "player 2"), ("score 1", "score 2")
_FORFEITS = ("forfeit", "forfeited", "f", "ff", "resigned")
_WINS = ("", "w", "win", "won")  # what may stand beside a forfeit, apart from a score


def _looks_like_a_row(text: Mapping[str, str]) -> bool:
    has_a_score = any(as_number(text[role]) is not None for role in _SCORES)
    return has_a_score and all(text[role] for role in _NAMES)


RESULTS = SheetKind(
    filled_in=(*_NAMES, *_SCORES), not_summed=_NAMES, looks_like_a_row=_looks_like_a_row
)


def read_result(row: Row, scoring: Scoring, notes: Notes, *, winner_first: bool) -> list[Result]:
    """Return the result of each player in a ``row``. "Bye" is not a player, and gets none.

    ``winner_first`` says that the header calls the first player the winner.
    """
    names = [name_in(row, role) for role in _NAMES]
    cells = [row.text[role] for role in _SCORES]
    has_a_bye = any(map(is_a_bye, names))
    if has_a_bye and all(map(is_nothing, cells)):
        notes.add(row.line, ClubRemark.BYE)
        return []
    if forfeits := [side for side, cell in enumerate(cells) if cell.lower() in _FORFEITS]:
        other = cells[1 - forfeits[0]]
        if words(other) not in _WINS and as_number(other) is None:
            raise RecordError(f"beside a forfeit, leave the score empty, not {quoted(other)}")
        results = scoring.of_scores(names, [0, 0], resigned=forfeits[0])
        notes.add(row.line, ClubRemark.FORFEIT)
    else:
        results = scoring.of_scores(names, _scores(row, scoring, notes))
    if winner_first and not results[0].game_points:
        raise RecordError(f"{quoted(names[0])} is given as the winner, but these scores say not")
    if not has_a_bye:
        return results
    if any(result.game_points and is_a_bye(result.name) for result in results):
        raise RecordError("a bye cannot win; if Bye is a player, add an initial")
    notes.add(row.line, ClubRemark.BYE_WON)
    return [result for result in results if result.game_points]


def _scores(row: Row, scoring: Scoring, notes: Notes) -> list[int]:
    """Return the two scores. A last hand that was pegged in full is cut off at the target."""
    scores, rules = [], scoring.rules
    for role, target in zip(_SCORES, rules.targets, strict=True):
        score = as_number(row.needed(role))
        if score is None:
            cell = quoted(row.text[role])
            raise RecordError(f"a score is a whole number or 'forfeit', not {cell}")
        if target < score < target + rules.best_hand:
            notes.add(row.line, ClubRemark.PAST_THE_END, target)
            score = target
        scores.append(score)
    return scores
