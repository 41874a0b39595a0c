import pytest

import cribbage as cb


@pytest.mark.parametrize(
    ("hand", "starter", "words"),
    [
        ("2C 4D 6H 8S", "KH", "no score"),
        ("7C 8D QH KS", "2C", "fifteen two"),
        ("7C 8D 9H 6S", "KC", "fifteen two, fifteen four, and a run of four is eight"),
        ("5C KD QH 2S", "7C", "fifteen two, fifteen four"),
        ("2C 2D 6H 8S", "KH", "a pair for two"),
        ("2C 2D 8H 8S", "KH", "a pair for two, and a pair is four"),
        ("2C 2D 2H 8S", "KH", "a pair royal for six"),
        ("2C 2D 2H 2S", "KH", "a double pair royal for twelve"),
        ("2C 4D 6H JS", "KS", "one for his nobs"),
        ("2H 4H 6H 8H", "KH", "a flush for five"),
        ("TC TD JH QS", "2C", "a pair for two, and two runs of three is eight"),
    ],
)
def test_the_spoken_count(hand, starter, words):
    assert cb.score_hand(hand, starter).spoken() == words


def test_the_best_hand_spoken():
    assert (
        cb.score_hand("5H 5D 5S JC", "5C")
        .spoken()
        .endswith(
            "fifteen sixteen, a double pair royal is twenty-eight, "
            "and one for his nobs is twenty-nine"
        )
    )


def test_numbers_in_words():
    words = "nineteen twenty twenty-one thirty forty-six ninety-nine 100".split()
    for points, word in zip([19, 20, 21, 30, 46, 99, 100], words, strict=True):
        claim = cb.Score([cb.ScoreItem(cb.ScoreKind.CLAIM, (), points)])
        assert claim.spoken() == f"{word} for the claim"


def test_the_table():
    assert str(cb.Score()) == "Total  0"
    assert str(cb.score_play("3C 7C 7D 7H", "7S")).splitlines() == [
        "Thirty-one         3C 7C 7D 7H 7S   2",
        "Double pair royal  7C 7D 7H 7S     12",
        "Total                              14",
    ]
    assert (
        str(cb.score_pegging(["AC", "3C"], "AC 3C")[1].score)
        == "Last card  3C  1\nTotal          1"
    )
    assert str(cb.score_play("7C", "7D")).startswith("Pair  ")


def test_items_validate():
    assert cb.ScoreItem(cb.ScoreKind.GO, "AC", 1).cards == (cb.Card("AC"),)
    with pytest.raises(cb.HandError, match="at least 1, not 0"):
        cb.ScoreItem(cb.ScoreKind.PAIR, "5H 5D", 0)
    with pytest.raises(cb.HandError, match="twice"):
        cb.ScoreItem(cb.ScoreKind.PAIR, "5H 5H", 2)
    with pytest.raises(TypeError, match=r"^kind must"):
        cb.ScoreItem("pair", "5H 5D", 2)
    with pytest.raises(TypeError, match=r"^points must"):
        cb.ScoreItem(cb.ScoreKind.PAIR, "5H 5D", 2.0)
    assert cb.Score(iter(cb.heels("JH").items)) == cb.heels("JH")
    with pytest.raises(TypeError, match=r"^an item must"):
        cb.Score([2])


def test_a_score_of_nothing_is_false():
    assert cb.heels("JH")
    assert not cb.heels("QH")


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("9C TD TH JS 2C", "a double run is eight"),
        ("9C TD TH JS QC", "a double run of four is ten"),
        ("TC TD TH JS QC", "a triple run is fifteen"),
        ("3C 3D 4H 4S 5C", "fifteen two, fifteen four, and a double double run is twenty"),
        ("TC JD QH QS KD", "a double run of four is ten, and one for his nobs is eleven"),
        ("9C TD JH 2S 2C", "a pair for two, and a run of three is five"),
    ],
)
def test_the_short_way_to_speak_a_count(cards, words):
    assert cb.score_hand(cards[:-3], cards[-2:]).spoken(short=True) == words
