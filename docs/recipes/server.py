import secrets
from threading import Lock
from typing import Annotated

from fastapi import Depends, FastAPI, Header, HTTPException
from pydantic import BaseModel

from cribbage import Action, Game, IllegalActionError, Resign, dumps, events_for, loads
from cribbage.pydantic import Event, PlayerAction, View

app, lock = FastAPI(), Lock()
saved: dict[str, str] = {}  # your database. A saved game holds secrets: never send it.
seats: dict[str, tuple[str, int]] = {}  # your logins: each token's game and seat


def login(token: Annotated[str, Header()]) -> tuple[str, int]:
    if token not in seats:
        raise HTTPException(401, "unknown token")
    return seats[token]


Login = Annotated[tuple[str, int], Depends(login)]


class Update(BaseModel):
    view: View
    events: list[Event]


@app.post("/games")
def create() -> list[str]:
    """Start a game, and return a token for each seat."""
    name, tokens = secrets.token_hex(), [secrets.token_hex() for _ in range(2)]
    saved[name] = dumps(Game.start())
    seats.update({token: (name, seat) for seat, token in enumerate(tokens)})
    return tokens


@app.get("/game")
def look(who: Login, seen: int = 0) -> Update:
    """Answer a client that has already seen so many events."""
    name, seat = who
    game = loads(saved[name], Game)
    return Update(view=game.view(seat), events=list(events_for(game.events, seat)[seen:]))


@app.post("/game/move")
def move(who: Login, action: PlayerAction) -> View:
    return act(*who, action)


@app.post("/game/resign")
def resign(who: Login) -> View:
    name, seat = who
    return act(name, seat, Resign(seat))


def act(name: str, seat: int, action: Action) -> View:
    with lock:
        try:
            game = loads(saved[name], Game).apply(action, by=seat)
        except IllegalActionError as error:
            raise HTTPException(409, {"error": str(error), "reason": error.reason}) from None
        saved[name] = dumps(game)
    return game.view(seat)
