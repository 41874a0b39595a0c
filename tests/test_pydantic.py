import json
import re

import jsonschema
import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from pydantic import BaseModel, TypeAdapter, ValidationError

import cribbage as cb
from cribbage import pydantic as fields
from tests.helpers import random_game

GAME = random_game(cb.Rules(muggins=True), moves=40).apply(cb.Resign(0))
FIVE = random_game(cb.FIVE_PLAYER, moves=12)
VALUES = {
    "Rules": [cb.STANDARD, cb.CAPTAINS],
    "Score": [cb.score_hand("5H 5D 5S JC", "5C")],
    "PlayerAction": [a for a in GAME.actions if isinstance(a, cb.PlayerAction)],
    "Event": [*GAME.events, *cb.events_for(FIVE.events, 0), random_game().events[-1]],
    "View": [GAME.view(0), FIVE.view(4), cb.Game.start().view(1), random_game().view(None)],
}


@pytest.mark.parametrize("name", VALUES)
def test_the_wire_is_the_save_format(name):
    adapter = TypeAdapter(getattr(fields, name))
    schemas = [
        jsonschema.Draft202012Validator(adapter.json_schema(mode=m))
        for m in ("validation", "serialization")
    ]
    for value in VALUES[name]:
        assert json.loads(adapter.dump_json(value)) == cb.to_data(value)
        assert adapter.validate_json(cb.dumps(value)) == value == adapter.validate_python(value)
        for schema in schemas:
            schema.validate(cb.to_data(value))
            assert not schema.is_valid(cb.to_data(value) | {"extra": 1})


class Table(BaseModel):
    starter: fields.Card
    hand: fields.Hand
    play: fields.Play | None = None


def test_cards():
    table = Table(starter="10h", hand="KS 2♦", play=["9H", "2C"])
    assert (table.starter, table.hand, table.play) == (
        cb.Card("TH"),
        cb.Hand("2D KS"),
        cb.Play("9H 2C"),
    )
    assert table.model_dump_json() == '{"starter":"TH","hand":["2D","KS"],"play":["9H","2C"]}'
    assert Table(starter=cb.Card("TH"), hand={"5H", cb.Card("6H")}).model_dump()["play"] is None
    for bad, cause in (("5H 5H", "given twice"), (["5Z"], "is not a card"), (5, "expected a list")):
        with pytest.raises(ValidationError, match=cause):
            Table(starter="AC", hand=bad)


def client():
    app = FastAPI()

    @app.post("/move")
    def move(action: fields.PlayerAction) -> list[fields.Event]:
        return list(cb.Game.start(seed=7, dealer=0).apply(action).last_events)

    @app.post("/rules")
    def rules(rules: fields.Rules) -> fields.View:
        return cb.Game.start(rules, seed=7).view(0)

    return TestClient(app)


def test_a_request_and_its_refusals():
    post = client().post
    reply = post("/move", json=cb.to_data(cb.Discard(0, "7C 8D")))
    assert reply.json() == [cb.to_data(cb.Discarded(0, "7C 8D"))]
    for body, cause in (
        (cb.to_data(cb.Cut("AC")), "not 'cut'"),
        (cb.to_data(cb.Deal(["AC", "2C"])), "not 'deal'"),
        (cb.to_data(cb.PlayCard(0, "AC")) | {"card": "{1}H"}, "card: "),
        ([], "expected an object"),
    ):
        reply = post("/move", json=body)
        assert (reply.status_code, cause in reply.json()["detail"][0]["msg"]) == (422, True)


def test_unions_have_a_discriminator_and_every_reference_resolves():
    api = client().get("/openapi.json").json()
    body = api["paths"]["/move"]["post"]["requestBody"]["content"]["application/json"]["schema"]
    assert body["discriminator"]["propertyName"] == "kind"
    assert body["discriminator"]["mapping"]["play_card"] == "#/components/schemas/PlayCard"
    assert len(body["oneOf"]) == 5
    assert api["components"]["schemas"]["Card"]["type"] == "string"
    names = set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(api)))
    assert {"View", "Card", "GameOver"} <= names <= set(api["components"]["schemas"])
