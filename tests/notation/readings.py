"""All that a user can learn from a record or a position, in a form that can be saved."""

import cribbage as cb
from cribbage.notation import Position, Record
from cribbage.players import summarize


def of_record(text):
    record = Record(text)
    found = {"str": str(record), "tags": record.tags}
    for name in ("miscounts", "unsure"):
        found[name] = [
            [each.line, each.seat, each.what, each.cards, each.claimed, each.right]
            for each in getattr(record, name)
        ]
    try:
        game = record.game()
        found["game"] = [[str(action) for action in game.actions], list(game.state.scores)]
    except cb.RecordError:
        found["game"] = None
    try:
        found["wins"] = [[each.wins, each.skunks] for each in summarize([record]).results]
    except cb.RulesError:
        found["wins"] = None
    return found


def of_position(text, rules):
    position = Position(text, rules=Record(f"rules: {rules}").rules)
    return {"str": str(position), "scores": list(position.scores)}
