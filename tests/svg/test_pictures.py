from xml.etree import ElementTree

import attrs
import pytest

import cribbage as cb
from cribbage import svg
from tests.helpers import VARIANTS, random_game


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
