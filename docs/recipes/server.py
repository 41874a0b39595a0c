import secrets
from threading import Lock
from typing import Annotated

from fastapi import Depends, FastAPI, Header, HTTPException
from pydantic import BaseModel

from cribbage import Action, Award, Game, IllegalActionError, Resign, dumps, events_for, loads
from cribbage.players import ExpertPlayer
from cribbage.pydantic import Event, PlayerAction, View

app, lock, expert = FastAPI(), Lock(), ExpertPlayer()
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
    number: int  # of this seat's next move, from 0


@app.post("/games")
def create(bot: bool = False) -> list[str]:
    """Start a game, and return a token for each person. A bot takes seat 1."""
    name, tokens = secrets.token_hex(), [secrets.token_hex() for _ in range(1 if bot else 2)]
    saved[name] = dumps(after_bot(Game.start(metadata={"bot": bot})))
    seats.update({token: (name, seat) for seat, token in enumerate(tokens)})
    return tokens


@app.get("/game")
def look(who: Login, seen: int = 0) -> Update:
    """Answer a client that has already seen so many events."""
    name, seat = who
    game = loads(saved[name], Game)
    events = list(events_for(game.events, seat)[seen:])
    return Update(view=game.view(seat), events=events, number=len(moves_of(game, seat)))


@app.post("/game/move")
def move(who: Login, number: int, action: PlayerAction) -> View:
    return act(*who, number, action)


@app.post("/game/resign")
def resign(who: Login, number: int) -> View:
    name, seat = who
    return act(name, seat, number, Resign(seat))


def act(name: str, seat: int, number: int, action: Action) -> View:
    with lock:
        game = loads(saved[name], Game)
        made = moves_of(game, seat)
        if (number, action) in enumerate(made):  # a repeat, so it is already done
            return game.view(seat)
        if number != len(made):
            why = f"your next move is number {len(made)}"
            raise HTTPException(409, {"error": why, "reason": "wrong_number"})
        try:
            game = game.apply(action, by=seat)
        except IllegalActionError as error:
            raise HTTPException(409, {"error": str(error), "reason": error.reason}) from None
        game = after_bot(game)
        saved[name] = dumps(game)
    return game.view(seat)


def moves_of(game: Game, seat: int) -> list[Action]:
    moves = [action for action in game.actions if not isinstance(action, Award)]
    return [action for action in moves if getattr(action, "seat", None) == seat]


def after_bot(game: Game) -> Game:
    """Let the bot, if there is one, move for as long as it is to act."""
    while game.metadata["bot"] and 1 in game.state.to_act:
        game = game.apply(expert(game.view(1)), by=1)
    return game
