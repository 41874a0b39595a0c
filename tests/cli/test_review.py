"""What the command review prints, and the page that it writes."""

import json
import re
from html.parser import HTMLParser

import pytest

from cribbage.notation import Record
from cribbage.players import review
from tests.helpers import random_game

NAMES = [["North", "South"], ["South", " north"], ["East", "South"]]
GAMES = [
    Record.of(random_game(seed=seed, scores=(85, 85)).with_metadata({"names": names}))
    for seed, names in enumerate(NAMES)
]


@pytest.fixture
def night(cli, tmp_path):
    (tmp_path / "night.crib").write_text("\n".join(map(str, GAMES)))
    return lambda flags: cli(f"review night.crib --effort 1 {flags}")


@pytest.fixture(scope="module")
def moves():
    return [move for seat in (0, 1) for move in review(GAMES[seat], seat, effort=1).moves]


@pytest.mark.slow
def test_a_player_is_followed_from_seat_to_seat(night):
    status, out, error = night("--player NORTH")
    assert re.findall("^Game.*", out, re.M) == [
        "Game 1, seat 0: North against South",
        "Game 2, seat 1:  north against South",
    ]
    assert (status, error) == (0, "cribbage review: left out 1 game without 'NORTH'\n")
    assert [json.loads(n)["seat"] for n in night("--player south --json")[1].splitlines()] == [
        1,
        0,
        1,
    ]
    assert "different players" in night("")[1]
    assert "different players" not in out
    status, out, error = night("--player West")
    assert (status, out, "there are 'North', 'South'" in error) == (2, "", True)
    assert night("--player North --seat 0")[0] == 2


def test_a_game_with_no_names_is_not_passed_over(cli):
    status, _, error = cli("review - --player North", "0-0* 2-8-9-K (5-5)")
    assert (status, "does not name its players" in error) == (2, True)


@pytest.mark.slow
def test_only_errors_are_shown_unless_all_are_asked_for(night, moves):
    for flags, shown in (("", [m for m in moves if m.cost >= 0.01]), ("--all", moves)):
        out = night(f"--player North {flags}")[1]
        rows = re.findall(r"^ +\d+ .* (best|good|slip|mistake|blunder) +(.*)\n +(.*)", out, re.M)
        assert rows == [
            (m.grade, str(m.position), f"{m.as_dict()['best']}: {m.reason}") for m in shown
        ]
        assert not re.search(r"\de-|-0\.0+(%|\s)", out)


@pytest.mark.slow
def test_several_games_end_with_where_the_player_loses_most(night, moves):
    table = night("--player North")[1].split("Where North loses most, in 2 games\n")[1]
    rows = {
        name: rest for name, *rest in (re.split("  +", row) for row in table.splitlines()[1:-1])
    }
    for name, kind, dealer in (
        ("Throws as dealer", "discard", True),
        ("Throws as pone", "discard", False),
        ("Pegging as dealer", "peg", True),
        ("Pegging as pone", "peg", False),
        ("Leads", "lead", False),
    ):
        alike = [m for m in moves if (m.kind, m.position.view().dealer == 0) == (kind, dealer)]
        assert rows[name] == [
            str(len(alike)),
            str(sum(m.cost >= 0.01 for m in alike)),
            f"{sum(m.cost for m in alike) / 2:.1%}",
            f"{sum(m.points_lost for m in alike) / 2:.1f}",
        ]
    *costs, whole = [float(row[2][:-1]) for row in rows.values()]
    assert (costs, whole) == (sorted(costs, reverse=True), pytest.approx(sum(costs), abs=0.3))


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


@pytest.mark.slow
def test_the_page_has_each_graph_and_each_error_with_its_cards(night, moves, tmp_path):
    night("--player North --html a.html --json")
    page, errors = Page(tmp_path / "a.html"), [m for m in moves if m.cost >= 0.01]
    views = [move.position.view() for move in errors]
    assert (page.tags.count("polyline"), page.tags.count("article")) == (2, len(errors))
    assert page.tags.count("figure") == sum(1 + bool(v.play) + bool(v.starter) for v in views)
    assert all(move.reason[1:] in page.text for move in errors)
    assert "Where North loses most" in page.text


def test_names_and_comments_stay_text_and_nothing_is_fetched(cli, tmp_path):
    name, tag, comment = "<script>é()</script>", '"><img src=x>', "# </p><a href=y>&amp;"
    record = f"players: {name}, South\nevent: {tag}\n0-0* 2-8-9-K (5-5) {comment}"
    assert cli("review - --html a.html --scheme 2,3,3", record)[0] == 0
    page = Page(tmp_path / "a.html")
    assert all(text in page.text for text in (name, tag, comment, "game points"))
    assert not {"script", "img", "a", "link", "src", "href"} & {*page.tags, *page.attributes}
    assert "url(" not in page.text


@pytest.mark.parametrize("flag", ["--html", "--svg"])
def test_the_record_is_never_written_over(night, tmp_path, flag):
    assert night(f"--game 1 {flag} ./night.crib")[0] == 2
    assert (tmp_path / "night.crib").read_text().startswith("rules:")


def test_two_people_who_swap_seats_are_not_added_up(cli, tmp_path):
    throws = ["2-8-9-K (5-5)", "5-5-5-J (9-K)", "2-8-9-K (5-5)"]
    players = ["North, South", "South, North", "north, South"]
    games = "\n".join(f"players: {p}\n0-0* {t}\n" for p, t in zip(players, throws, strict=True))
    out = cli("review - --effort 1 --html a.html", games)[1]
    for text in (out, Page(tmp_path / "a.html").text):
        found = re.findall(r"Where (.*) loses most, in (\d)", text)
        assert found == [("North", "2"), ("South", "1")]
    assert re.findall(r"^All +(\d) +(\d)", out, re.M) == [("2", "2"), ("1", "0")]


def test_awards_are_given_apart_from_luck_and_mistakes(cli, tmp_path):
    (tmp_path / "ruled.crib").write_text("100*-100 (award 1 +21 walked out)")
    found = re.search(
        r"Start (.*), luck (.*), mistakes (.*), awards -(.*): end", cli("review ruled.crib")[1]
    )
    assert found.groups()[1:] == ("+0.0%", "+0.0%", found[1])
