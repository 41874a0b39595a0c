import pytest

import cribbage as cb
from cribbage import Hand
from tests.helpers import in_play, lay, run


def test_a_play_and_a_show():
    state = in_play(["4H 5S KC 2C", "6D 9C 9D 6S"], "AH", crib="2D 4S 6H 8S")
    state, events = lay(state, "4H 6D 5S 9C 2C 9D KC 6S")
    events += run(state, cb.Show(0), cb.Show(1), cb.Show(1))[1]
    assert cb.table_talk(events, ["N", "S"]) == [
        "N plays 4H: four",
        "S plays 6D: six for ten",
        "N plays 5S: fifteen for two, and a run of three is five",
        "S plays 9C: nine for twenty-four",
        "N plays 2C: two for twenty-six",
        "S: go",
        "N: one for the go",
        "S plays 9D: nine",
        "N plays KC: king for nineteen",
        "S plays 6S: six for twenty-five",
        "S: one for last card",
        "N shows 2C 4H 5S KC with AH: fifteen two, fifteen four",
        "S shows 6D 6S 9C 9D with AH: fifteen two, fifteen four, fifteen six, fifteen eight, "
        "a pair is ten, and a pair is twelve",
        "S shows the crib, 2D 4S 6H 8S with AH: fifteen two, fifteen four",
    ]


def test_pairs_and_31():
    _, events = lay(in_play(["KS 9H 9S 7S", "KD 2D 9C 7H"], "3S"), "KS KD 9H 2D")
    assert cb.table_talk(events)[1::2] == [
        "Seat 1 plays KD: king for twenty, and a pair for two",
        "Seat 1 plays 2D: thirty-one for two",
    ]


@pytest.mark.parametrize(
    ("event", "lines"),
    [
        (cb.CutForDeal("9H AS"), ["Cut for deal: 9H AS; lowest deals"]),
        (cb.CutForDeal("9H 9S"), ["Cut for deal: 9H 9S; a tie, so cut again"]),
        (cb.Dealt(1, (Hand("AC"), None), None), ["E deals", "N is dealt AC"]),
        (cb.Dealt(0, (None,), Hand("AC")), ["N deals", "The crib is dealt AC"]),
        (cb.Discarded(0, None), ["N throws to the crib"]),
        (cb.Discarded(0, Hand("AC 2C")), ["N throws AC 2C to the crib"]),
        (cb.StarterCut(cb.Card("JH")), ["The starter is JH"]),
        (cb.Claimed(0, 0), ["N claims nothing"]),
        (cb.Claimed(0, 12), ["N claims twelve"]),
        (cb.Challenged(1, 0), ["E lets it stand"]),
        (cb.Challenged(1, 2), ["E calls muggins for two"]),
        (cb.GameOver(cb.Outcome(1, (0, 0)), (99, 121)), ["Game to E and W, 121 to 99"]),
        (
            cb.GameOver(cb.Outcome(0, (0, 1, 2, 0)), (121, 90, 60, 91)),
            ["Game to N, 121 to 90, 60, 91; E is skunked; S is double skunked"],
        ),
    ],
)
def test_each_event(event, lines):
    assert cb.table_talk([event], ["N", "E", "S", "W"]) == lines


def test_sides_without_names():
    assert cb.table_talk([cb.GameOver(cb.Outcome(1, (0, 0)), (99, 121))]) == [
        "Game to Side 1, 121 to 99"
    ]


def test_bad_input():
    with pytest.raises(cb.RulesError, match="no name for seat 1"):
        cb.table_talk([cb.SaidGo(1, 25)], ["N"])
    with pytest.raises(TypeError, match=r"^names must be a sequence"):
        cb.table_talk([], "North")
    with pytest.raises(TypeError, match=r"^a name must be str"):
        cb.table_talk([], [1, 2])
    with pytest.raises(TypeError, match="expected an event, not Show"):
        cb.table_talk([cb.Show(0)])


def test_speaking_to_a_seat_with_symbols():
    events = [cb.Dealt(0, (Hand("TH"), Hand("AC")), None), cb.Challenged(0, 0)]
    events += [cb.Played(1, "AC", 1), cb.GameOver(cb.Outcome(0, (0, 0), 1), (3, 4))]
    lines = ["You deal", "You are dealt 10♥", "S is dealt A♣", "You let it stand"]
    lines += ["S plays A♣: ace", "S resigns", "Game to you, 3 to 4"]
    assert cb.table_talk(events, ["N", "S"], you=0, symbols=True) == lines
    assert cb.table_talk(events, ["You", "S"], symbols=True) == lines
    assert cb.table_talk(events, you=0)[-1] == "Game to your side, 3 to 4"
    with pytest.raises(cb.RulesError, match="seat 2"):
        cb.table_talk([], ["N", "S"], you=2)


def test_every_action_has_words_for_a_button():
    actions = [cb.Deal(["AC", "2C"], "3C"), cb.Cut("JH"), cb.Discard(0, "5H 4D")]
    actions += [cb.PlayCard(0, "5H"), cb.Show(0), cb.Claim(0, 0), cb.Claim(0, 8)]
    actions += [cb.Challenge(0, 0), cb.Challenge(0, 2), cb.Resign(0)]
    assert "|".join(map(str, actions)) == (
        "Deal AC v 2C; 3C to the crib|Cut JH|Throw 4D 5H|Play 5H|Show|Claim nothing|Claim 8|"
        "Let it stand|Muggins for 2|Resign"
    )


def test_a_skunk_is_told_as_what_befell_the_loser():
    over = cb.GameOver(cb.Outcome(1, (1, 0)), (81, 121))
    assert cb.table_talk([over], ["You", "C"]) == ["Game to C, 121 to 81; you are skunked"]
    assert cb.table_talk([over], list("NESW"))[0].endswith("; N and S are skunked")
