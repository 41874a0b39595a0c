from fastapi.testclient import TestClient
from server import app


def test_a_move_some_refusals_and_a_resignation() -> None:
    client = TestClient(app)
    north, south = ({"token": token} for token in client.post("/games").json())
    throw = client.get("/game", headers=north).json()["view"]["legal_actions"][0]

    refused = client.post("/game/move", headers=south, json=throw)
    assert (refused.status_code, refused.json()["detail"]["reason"]) == (409, "not_your_seat")
    assert client.post("/game/move", headers=north, json=throw | {"cards": 5}).status_code == 422
    assert len(client.post("/game/move", headers=north, json=throw).json()["hand"]) == 4

    client.post("/game/resign", headers=north)
    *_, thrown, over = client.get("/game", headers=south).json()["events"]
    assert (thrown["kind"], thrown["cards"]) == ("discarded", None)
    assert over["outcome"] == {"winner": 1, "skunks": [0, 0], "resigned": 0}
