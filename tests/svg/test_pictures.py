from xml.etree import ElementTree

import attrs
import pytest

import cribbage as cb
from cribbage import svg
from tests.helpers import VARIANTS, in_play, lay, random_game


def find(picture, tag, kind=None):
    found = ElementTree.fromstring(picture).iter("{http://www.w3.org/2000/svg}" + tag)
    return [element for element in found if kind in (None, element.get("class"))]


def words(picture, tag="text"):
    return [element.text for element in find(picture, tag)]


def centre(circle):
    return float(circle.get("cx")), float(circle.get("cy"))


def test_a_hand(tmp_path):
    picture = svg.hand("TD AS", "5H")
    assert words(picture) == ["10", "A", "5", "starter"]
    assert words(picture, "title") == ["ten of diamonds, ace of spades; starter five of hearts"]
    assert words(svg.hand(""), "title") == ["no cards"]
    picture.save(tmp_path / "hand.svg")
    assert (tmp_path / "hand.svg").read_text() == picture._repr_svg_() == picture
    with pytest.raises(cb.HandError, match="twice"):
        svg.hand("TD AS", "AS")


def test_a_score():
    picture = svg.score(cb.score_hand("7C 8D QH JS", "2S"))
    assert words(picture) == ["Fifteen", "7", "8", "2", "Nobs", "J", "1", "Total", "3"]
    assert words(svg.score(cb.Score())) == ["Total", "0"]


@pytest.mark.parametrize("name", VARIANTS)
def test_the_board_of_every_variant(name):
    rules = VARIANTS[name]
    game = random_game(rules)
    picture, root = svg.board(game), ElementTree.fromstring(svg.board(game.view(0)))
    holes = [centre(circle) for circle in find(picture, "circle") if circle.get("r") == "2.4"]
    assert len(set(holes)) == len(holes) == rules.sides * (rules.target + 1) + 1
    assert all(
        0 < x < float(root.get("width")) and 0 < y < float(root.get("height")) for x, y in holes
    )
    assert len(find(picture, "path", "skunk-line")) == len(rules.skunk_lines) + rules.captain
    fronts, backs = find(picture, "circle", "front-peg")[::2], find(picture, "circle", "back-peg")
    for side, pegs in enumerate(zip(game.state.scores, game.state.back_pegs, strict=True)):
        lane = [*holes[:-1][side :: rules.sides], holes[-1]][1:]
        if pegs[0]:
            assert (centre(fronts[side]), centre(backs[side])) == (lane[pegs[0]], lane[pegs[1]])


def test_a_notebook_draws_a_hand_a_score_and_a_game():
    hand, score, game = cb.Hand("TD AS"), cb.heels("JH"), random_game(moves=9)
    assert words(hand._repr_svg_()) == ["A", "10"]
    assert words(score._repr_svg_())[-2:] == ["Total", "2"]
    assert game._repr_svg_() == svg.board(game)  # no card, since a game holds secrets


def test_a_notebook_draws_what_a_seat_sees_and_no_more():
    state = lay(in_play(["KS 9H 4C 2D", "QD 8C 7S 6H"], "3D"), "KS QD")[0]
    view = cb.view_for(state, 0)
    thrown = str(view.discards)
    assert words(view._repr_svg_(), "title")[0] == (
        f"Seat 0; seat 1 deals; phase: play. Hand: 2D 4C 9H. Thrown: {thrown}. Starter: 3D. "
        "Count of 20: KS QD"
    )
    assert words(cb.view_for(state, None)._repr_svg_())[-6:] == [
        "A spectator; seat 1 deals; phase: play",
        *("Starter", "3", "Count of 20", "K", "Q"),
    ]
    state = lay(state, "9H 2D 8C 4C 7S 6H")[0]
    shown = cb.view_for(cb.apply(state, cb.Show(0)), 1)._repr_svg_()
    assert words(shown)[-5:] == ["Seat 0 shows", "2", "4", "9", "K"]


@pytest.mark.parametrize("name", VARIANTS)
def test_every_card_of_a_view_is_inside_its_picture(name):
    for moves in range(0, 40, 3):
        view = random_game(VARIANTS[name], moves=moves).view(0)
        picture = view._repr_svg_()
        root, board = find(picture, "svg")
        for card in (rect for rect in find(picture, "rect") if rect.get("width") == "42"):
            assert (
                float(board.get("height")) < float(card.get("y")) < float(root.get("height")) - 27
            )
            assert float(card.get("x")) < float(root.get("width")) - 42


def test_the_skunk_line_lies_after_the_last_hole_that_is_skunked():
    state = attrs.evolve(cb.new_game(cb.Rules(target=48)), scores=(17, 18))
    picture = svg.board(state)
    skunked, safe = (centre(peg)[0] for peg in find(picture, "circle", "front-peg")[::2])
    assert skunked < float(find(picture, "path", "skunk-line")[0].get("d")[1:].split()[0]) < safe


def test_names_and_titles_stay_text():
    name = '</text><script>&"é\x00\ud800'
    picture = svg.board(cb.new_game(), names=[name, "S" * 99])
    assert find(picture, "script") == []
    assert words(picture)[-2:] == ['</text><script>&"é\ufffd\ufffd: 0', "S" * 35 + "…: 0"]
    assert words(svg.hand("5H", title="<b>"), "title") == ["<b>"]


def test_bad_input():
    with pytest.raises(cb.RulesError, match="4 names"):
        svg.board(cb.new_game(cb.FOUR_PLAYER), names=["N", "S"])
    with pytest.raises(TypeError, match="Game, State or View"):
        svg.board((10, 20))


def test_a_board_needs_a_name_for_each_seat():
    with pytest.raises(cb.RulesError, match="expected 2 names, one for each seat, not 1"):
        svg.board(cb.new_game(), names=["N"])
