from fastapi.testclient import TestClient
from server import app

client = TestClient(app)


def test_a_move_some_refusals_and_a_resignation() -> None:
    north, south = ({"token": token} for token in client.post("/games").json())
    throw, other, *_ = client.get("/game", headers=north).json()["view"]["legal_actions"]
    first = "/game/move?number=0"

    refused = client.post(first, headers=south, json=throw)
    assert (refused.status_code, refused.json()["detail"]["reason"]) == (409, "not_your_seat")
    assert client.post(first, headers=north, json=throw | {"cards": 5}).status_code == 422
    assert len(client.post(first, headers=north, json=throw).json()["hand"]) == 4
    refused = client.post(first, headers=north, json=other)
    assert (refused.status_code, refused.json()["detail"]["reason"]) == (409, "wrong_number")

    for _ in range(2):
        assert client.post("/game/resign?number=1", headers=north).status_code == 200
    *_, thrown, over = client.get("/game", headers=south).json()["events"]
    assert (thrown["kind"], thrown["cards"]) == ("discarded", None)
    assert over["outcome"] == {"winner": 1, "skunks": [0, 0], "resigned": 0}


def test_two_deals_against_the_bot_with_every_move_sent_twice() -> None:
    (me,) = ({"token": token} for token in client.post("/games?bot=true").json())
    while (update := client.get("/game", headers=me).json())["view"]["deal_number"] <= 2:
        url, move = f"/game/move?number={update['number']}", update["view"]["legal_actions"][0]
        once, twice = (client.post(url, headers=me, json=move) for _ in range(2))
        assert (twice.status_code, twice.json()) == (200, once.json())
    assert update["number"] == 2 * (1 + 4) + 3  # two throws, eight cards, two hands and a crib
