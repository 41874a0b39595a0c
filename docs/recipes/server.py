from typing import Any

from cribbage import (
    Game,
    IllegalActionError,
    PlayerAction,
    RecordError,
    dumps,
    events_for,
    loads,
    to_data,
)


def create() -> str:
    """Return the text to store for a new game. It holds secrets: never send it."""
    return dumps(Game.start())


def look(saved: str, seat: int | None, seen: int = 0) -> dict[str, Any]:
    """Answer a GET from a client that has already seen so many events."""
    game = loads(saved, Game)
    events = events_for(game.events, seat)
    return {
        "view": to_data(game.view(seat)),
        "events": [to_data(event) for event in events[seen:]],
        "seen": len(events),
    }


def move(saved: str, seat: int | None, body: bytes) -> tuple[str, int, dict[str, Any]]:
    """Answer a POST. Return the text to store, an HTTP status, and the reply."""
    game = loads(saved, Game)
    try:
        game = game.apply(loads(body, PlayerAction), by=seat)
    except RecordError as error:
        return saved, 400, {"error": str(error)}
    except IllegalActionError as error:
        return saved, 409, {"error": str(error), "reason": error.reason}
    return dumps(game), 200, {"view": to_data(game.view(seat))}


if __name__ == "__main__":
    import json

    stored = create()
    chosen = look(stored, 0)["view"]["legal_actions"][0]  # a client sends one back as it came
    for sender in (1, 0, 0):
        stored, status, reply = move(stored, sender, json.dumps(chosen).encode())
        print(status, reply.get("reason", "ok"))
