import json
import re
from inspect import Parameter
from typing import Annotated

import jsonschema
import pytest
from fastapi import APIRouter, Body, Cookie, Depends, FastAPI, Form, Header, Query
from fastapi.testclient import TestClient
from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from pydantic.json_schema import PydanticJsonSchemaWarning
from typing_extensions import TypeAliasType

import cribbage as cb
from cribbage import pydantic as fields
from tests.helpers import random_game
from tests.hosting.strict import check_strictly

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


MODES = ("validation", "serialization")


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("name", fields.__all__)
def test_a_strict_validator_takes_each_schema(name, mode):
    check_strictly(TypeAdapter(getattr(fields, name)).json_schema(mode=mode))


def test_a_strict_validator_takes_the_components_of_openapi():
    for schema in client().get("/openapi.json").json()["components"]["schemas"].values():
        check_strictly(schema, also={"discriminator"})


def test_only_the_keys_of_a_later_version_are_optional():
    known = TypeAdapter(fields.View).json_schema()["$defs"]
    optional = {key for part in known.values() for key in part.get("properties", ())} - {
        key for part in known.values() for key in part.get("required", ())
    }
    assert optional == {
        *("dealer_throws", "captain", "stinkhole", "muggins_in_play", "miscount_penalty"),
        *("resigned", "own_penalties"),
    }


class Update(BaseModel):
    view: fields.View
    events: list[fields.Event]


UPDATE = Update(view=GAME.view(0), events=[cb.Discarded(0, "7C 8D"), cb.Played(1, "5H", 5)])


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [
        ({"include": {"view": {"seat"}}}, {"view": {"seat": 0}}),
        ({"include": {"view": {"rules": {"target"}}}}, {"view": {"rules": {"target": 121}}}),
        ({"include": {"events": {0: {"cards": {-1}}}}}, {"events": [{"cards": ["8D"]}]}),
        (
            {"exclude": {"view": True, "events": {"__all__": {"format", "version", "cards"}}}},
            {
                "events": [
                    {"kind": "discarded", "seat": 0},
                    {"kind": "played", "seat": 1, "card": "5H", "total": 5},
                ]
            },
        ),
    ],
)
def test_include_and_exclude_reach_every_depth(wanted, expected):
    assert UPDATE.model_dump(**wanted) == expected
    assert json.loads(UPDATE.model_dump_json(**wanted)) == expected


def test_an_excluded_key_is_not_sent():
    app, view = FastAPI(), cb.Game.start(seed=7).view(0)
    rest = {key: value for key, value in cb.to_data(view).items() if key != "hand"}

    @app.get("/", response_model_exclude={"hand"})
    def look() -> fields.View:
        return view

    assert TestClient(app).get("/").json() == rest
    for kind in (fields.View, fields.View | None, fields.Rules | fields.View):
        assert TypeAdapter(kind).dump_python(view, exclude={"hand"}) == rest


class Settings(BaseModel):
    rules: fields.Rules = cb.FIVE_CARD
    starter: fields.Card = cb.Card("5H")
    hand: fields.Hand | None = cb.Hand("KS 2D")
    play: Annotated[fields.Play, Field(max_length=3)] = cb.Play("9H 2C")
    cuts: list[fields.Card] = [cb.Card("AC")]
    games: int = 3


@pytest.mark.filterwarnings("error::pydantic.json_schema.PydanticJsonSchemaWarning")
@pytest.mark.parametrize("mode", MODES)
def test_defaults_are_in_the_schema(mode):
    schema = Settings.model_json_schema(mode=mode)
    check_strictly(schema)
    assert {key: part["default"] for key, part in schema["properties"].items()} == {
        "rules": cb.to_data(cb.FIVE_CARD),
        "starter": "5H",
        "hand": ["2D", "KS"],
        "play": ["9H", "2C"],
        "cuts": ["AC"],
        "games": 3,
    }


@pytest.mark.filterwarnings("error::pydantic.json_schema.PydanticJsonSchemaWarning")
def test_defaults_are_in_openapi():
    app = FastAPI()

    @app.post("/")
    def start(
        rules: fields.Rules = cb.STANDARD,
        play: Annotated[fields.Play, Query()] = cb.Play("4H"),  # noqa: B008
    ) -> int:
        return rules.target + play.total

    post = app.openapi()["paths"]["/"]["post"]
    body = post["requestBody"]["content"]["application/json"]["schema"]
    assert body["default"] == cb.to_data(cb.STANDARD)
    assert post["parameters"][0]["schema"]["default"] == ["4H"]
    assert TestClient(app).post("/").json() == 125
    assert TestClient(app).post("/", json="five-card").json() == 65


def test_a_default_that_is_not_ours_is_still_warned_of():
    class Odd(BaseModel):
        card: fields.Card = object()

    with pytest.warns(PydanticJsonSchemaWarning, match="not JSON serializable"):
        Odd.model_json_schema()


@pytest.mark.parametrize("kind", [fields.Hand, fields.Play, fields.Hand | None])
def test_lengths_count_cards(kind):
    adapter = TypeAdapter(Annotated[kind, Field(min_length=2, max_length=3)])
    schemas = [adapter.json_schema(mode=mode) for mode in MODES]
    for size, error in ((1, "too_short"), (2, None), (3, None), (4, "too_long")):
        cards = ["AC", "2C", "3C", "4C"][:size]
        for schema in schemas:
            check_strictly(schema)
            assert jsonschema.Draft202012Validator(schema).is_valid(cards) == (error is None)
        if error is None:
            assert adapter.dump_python(adapter.validate_python(" ".join(cards))) == cards
        else:
            with pytest.raises(ValidationError, match=error):
                adapter.validate_python(cards)


def test_rules_by_a_presets_name():
    adapter = TypeAdapter(fields.Rules)
    taken, given = (jsonschema.Draft202012Validator(adapter.json_schema(mode=m)) for m in MODES)
    for name, rules in cb.PRESETS.items():
        assert adapter.validate_json(json.dumps(name)) == rules
        assert (taken.is_valid(name), given.is_valid(name)) == (True, False)
    assert not taken.is_valid("six-card")
    with pytest.raises(ValidationError, match="'six-card' is not a preset; choose from standard"):
        adapter.validate_python("six-card")


def echo(kind, default=Parameter.empty):
    """Return a client whose server answers with the text of its one parameter, ``cards``."""
    app = FastAPI()

    @app.post("/")
    def answer(cards: kind = default) -> str:
        return str(cards)

    return TestClient(app)


def send(client, place, texts):
    pairs = [("cards", text) for text in texts]
    if place is Form:
        return client.post("/", data={"cards": texts})
    return client.post("/", headers=pairs) if place is Header else client.post("/", params=pairs)


def test_a_run_in_a_query_scores_5():
    app = FastAPI()

    @app.get("/peg")
    def peg(play: Annotated[fields.Play, Query()], card: fields.Card) -> int:
        return cb.score_play(play, card).total

    for query in ("play=4H&play=6D", "play=4H 6D", "play=4H,6D"):
        assert TestClient(app).get(f"/peg?{query}&card=5S").json() == 5
    assert TestClient(app).get("/peg?play=&card=5S").json() == 0
    assert app.openapi()["paths"]["/peg"]["get"]["parameters"][0]["schema"]["type"] == "array"


@pytest.mark.parametrize("place", [Query, Header, Form])
@pytest.mark.parametrize(("kind", "expected"), [(fields.Hand, "4H 6D"), (fields.Play, "6D 4H")])
def test_no_card_of_a_repeated_parameter_is_lost(kind, expected, place):
    if place is Form:
        pytest.importorskip("python_multipart")

    def placed(kind):
        return Annotated[kind, place()]

    clients = [
        (echo(placed(kind)), None),
        (echo(placed(kind | None), None), "None"),
        (echo(placed(kind), TypeAdapter(kind).validate_python("AC")), "AC"),
        (echo(placed(Annotated[kind, Field(min_length=2)])), None),
        (echo(placed(TypeAliasType("Cards", kind))), None),
        (echo(placed(TypeAliasType("Cards", kind) | None), None), "None"),
    ]

    class Model(BaseModel):
        cards: kind
        other: kind | None = None

        def __str__(self):
            return str(self.cards)

    clients += [(echo(kind | None, place(None)), "None"), (echo(placed(Model)), None)]
    for client, default in clients:
        for texts in (["6D", "4H"], ["6D 4H"]):
            assert send(client, place, texts).json() == expected
        for texts, cause in ((["4H", "4H"], "given twice"), (["6D 4H", "AC"], "one card")):
            reply = send(client, place, texts)
            assert (reply.status_code, cause in reply.text) == (422, True)
        reply = send(client, place, [])
        assert reply.json() == default if default else reply.status_code == 422
        schemas = json.dumps(client.app.openapi())
        assert '"items": {"$ref": "#/components/schemas/Card"}' in schemas
        assert '"items": {"type": "string"}' not in schemas


def test_a_repeated_parameter_of_a_dependency_in_a_router():
    app, router = FastAPI(), APIRouter()

    def laid(play: TypeAliasType("Laid", Annotated[fields.Play | None, Query()]) = None):
        return play

    @router.get("/count")
    def count(play: Annotated[cb.Play, Depends(laid)]) -> int:
        return play.total

    app.include_router(router, prefix="/v1")
    assert TestClient(app).get("/v1/count?play=4H&play=6D").json() == 10


def test_a_model_of_query_parameters_is_left_as_it_was():
    client = echo(Annotated[Table, Query()])
    assert "play=Play('4H 6D')" in client.post("/?starter=AC&hand=&play=4H&play=6D").json()
    assert Table.model_fields["hand"].annotation is cb.Hand


def test_cards_in_a_body_a_cookie_and_a_list():
    for client in (
        echo(Annotated[fields.Play, Body()]),
        echo(fields.Play | None, Body()),
    ):
        for body in (["6D", "4H"], "6D 4H"):
            assert client.post("/", json=body).json() == "6D 4H"
    embedded = echo(Annotated[fields.Play | None, Body(embed=True)])
    assert embedded.post("/", json={"cards": ["6D", "4H"]}).json() == "6D 4H"
    cookie = echo(Annotated[fields.Play, Cookie()])
    assert cookie.post("/", headers={"cookie": "cards=6D+4H"}).json() == "6D 4H"
    several = echo(Annotated[list[fields.Play], Body()])
    assert several.post("/", json=["6D 4H", "AC"]).json() == "[Play('6D 4H'), Play('AC')]"
    with pytest.raises(AssertionError):  # as for any list of lists, when the route is made
        echo(Annotated[list[fields.Play], Query()])


@pytest.mark.parametrize("place", [Query, Header, Form])
@pytest.mark.parametrize("kind", [fields.Play | fields.Card, fields.Card | fields.Play | None])
def test_no_card_is_lost_in_a_union(kind, place):
    assert send(echo(Annotated[kind, place()]), place, ["4H", "6D"]).json() == "4H 6D"


def test_a_play_cannot_be_a_set():
    with pytest.raises(ValidationError, match="cannot be a set"):
        TypeAdapter(fields.Play).validate_python({"9C", "2D"})
