"""What a release saved opens for ever, and is written again byte for byte."""

import json
import random
import re
import unicodedata
from pathlib import Path

import attrs
import jsonschema
import pytest

import cribbage as cb
from cribbage import Game
from cribbage.hosting._format import VERSIONS
from cribbage.notation import Record, read_records
from tests.helpers import random_game
from tests.hosting.strict import as_utf_16, check_strictly
from tools.schema import PATH

SAVED = Path(__file__).parent.parent / "saved"
ANY = Game | cb.Match | cb.State | cb.View | cb.Rules | cb.Score | cb.Action | cb.Event
SCHEMA = cb.json_schema()
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)


@pytest.mark.parametrize("path", sorted(SAVED.glob("*.jsonl")), ids=lambda path: path.name)
def test_saved_values_open_and_are_written_as_they_were(path):
    for line in path.read_text().splitlines():
        assert cb.dumps(cb.loads(line, ANY)) == line
        assert f"v{json.loads(line)['version']}" == path.stem[-2:]


def test_each_version_has_saved_files_that_fit_the_schema():
    for version in VERSIONS:
        for line in (SAVED / f"kinds-v{version}.jsonl").read_text().splitlines():
            VALIDATOR.validate(json.loads(line))


@pytest.mark.parametrize("version", VERSIONS)
def test_a_seed_deals_what_it_dealt(version):
    for line in (SAVED / f"presets-v{version}.jsonl").read_text().splitlines():
        saved = cb.loads(line, Game)
        game = Game.start(saved.state.rules, seed=json.loads(line)["seed"], metadata=saved.metadata)
        for action in saved.actions:
            if not isinstance(action, cb.Deal | cb.Cut):
                game = game.apply(action)
        assert game == saved
        assert game.state.outcome is not None


def test_version_1_is_written_wherever_it_will_do():
    old = jsonschema.Draft202012Validator(json.loads((SAVED / "schema-v1.json").read_bytes()))
    five = random_game(cb.FIVE_PLAYER, seed=1, moves=12)
    told = [event for event in five.events if not isinstance(event, cb.CutForDeal)]
    for value in (*told, five.state, random_game().state, cb.Match(3)):
        data = cb.to_data(value)
        assert data["version"] == (1 if old.is_valid(data | {"version": 1}) else 2)
    assert cb.to_data(five.events[0])["version"] == 2  # five cards cut for the deal
    assert cb.to_data(cb.Played(4, "5H", 5))["version"] == 2
    assert cb.to_data(cb.Rules(players=5, dealt=5))["version"] == 2


@pytest.mark.parametrize("value", [cb.Resign(0), cb.CAPTAINS, Game.start().apply(cb.Resign(0))])
def test_version_1_holds_nothing_newer(value):
    data = cb.to_data(value) | {"version": 1}
    assert not VALIDATOR.is_valid(data)
    with pytest.raises(cb.RecordError):
        cb.from_data(data, type(value))


def test_the_codec_knows_every_field_of_every_saved_class():
    newest = {part["title"]: part for part in SCHEMA["$defs"].values()}
    titles = {title.removesuffix("Fields") for title in newest} & set(cb.__all__)
    assert {"Rules", "State", "View", "Match", "Outcome", "ScoreItem", "Resign"} <= titles
    for title in titles - {"Card", "Game", "Phase", "ScoreKind"}:
        keys = (newest.get(title) or newest[f"{title}Fields"])["properties"]
        forgotten = set(attrs.fields_dict(getattr(cb, title))) - set(keys)
        assert not forgotten, f"add {title}'s {forgotten} to hosting/_format.py, in a new version"
    # A game is saved as its start and its actions.
    assert list(attrs.fields_dict(Game)) == ["state", "_origin", "_turn", "_metadata"]
    assert list(Game.start()._origin._fields) == ["state", "cuts", "seed"]


def test_the_shipped_schema_is_the_codecs():
    assert json.loads(PATH.read_bytes()) == SCHEMA, "run python -m tools.schema"


def test_a_strict_validator_takes_the_schema():
    check_strictly(SCHEMA)


@pytest.mark.parametrize("seen", [str, as_utf_16], ids=["with the u flag", "without"])
def test_the_pattern_takes_just_the_52_pictures_of_cards(seen):
    pattern = re.compile(seen(SCHEMA["$defs"]["v1.Card"]["pattern"]))
    for picture in map(chr, range(0x1F090, 0x1F100)):
        name = unicodedata.name(picture, "")
        is_card = bool(re.fullmatch("PLAYING CARD (?!KNIGHT).* OF .*", name))
        assert bool(pattern.search(seen(picture))) == is_card, name
        assert not pattern.search(seen(picture * 2))


def test_the_schema_and_the_loader_take_the_same_spellings():
    pattern, rng = re.compile(SCHEMA["$defs"]["v1.Card"]["pattern"]), random.Random(1)
    pieces = [*"5 10 0 1 11 T j X of Of five Jack knave h S ♥ ♧ ❤ \ufe0f hearts Club".split()]
    pieces += [" ", " ", "-", ",", "\n", "\u00a0", ".", "🂵", "🂬", "🃏", "🂠"]
    texts = {"".join(rng.choices(pieces, k=rng.randint(1, 4))) for _ in range(20_000)}
    taken = set()
    for text in texts | {"10h", "five of hearts", "[10♦️]", "H5", "5 of ♥", "5 H"}:
        try:
            cb.from_data(cb.to_data(cb.Cut("AC")) | {"starter": text}, cb.Cut)
            taken.add(text)
        except cb.RecordError:
            pass
        assert (text in taken) == bool(pattern.search(text)), text
    assert {"10h", "five of hearts", "[10♦️]", "H5", "5 of ♥", "5 H"} < taken


@pytest.mark.parametrize(
    "value",
    [cb.Match(2**53), cb.Claim(0, 2**70), cb.Rules(skunk_margins=[2**60]), cb.Claimed(0, 2**53)],
)
def test_whatever_is_saved_loads(value):
    assert cb.loads(cb.dumps(value), type(value)) == value


@pytest.mark.parametrize(
    "value",
    [cb.Played(9, "5H", 5), cb.Scored(0, cb.Score()), cb.Deal([""] * 6), cb.Match(10**5000)],
    ids=range(4),
)
def test_what_would_not_load_is_not_saved(value):
    with pytest.raises(cb.RecordError):
        cb.dumps(value)


def test_false_calls_in_lowball_keep_the_scores_that_they_were_saved_with():
    lines = (SAVED / "lowball-muggins-v1.jsonl").read_text().splitlines()
    records = read_records(SAVED / "lowball-muggins-0.3.crib")
    for line, record in zip(lines, records, strict=True):
        for game in (cb.loads(line, Game), record.game(), Record(str(record)).game()):
            assert "-".join(map(str, game.state.scores)) == game.metadata["ends"]
            assert game.rules.own_penalties == (game.metadata["calls"] == "true")
        assert "-".join(map(str, record.scores)) == record.tags["ends"]


def test_only_a_false_call_in_lowball_needs_version_3():
    game = Game.start(cb.Rules(lowball=True, muggins=True), seed=1)
    while game.state.phase is not cb.Phase.CLAIM:
        game = game.apply(cb.legal_actions(game.state)[0])
    for points, version in ((0, 1), (1, 3)):  # a lead scores nothing
        after = game.apply(cb.Claim(game.state.to_act[0], points))
        assert [cb.to_data(each)["version"] for each in (after, after.view(0))] == [version, 1]
        assert cb.loads(cb.dumps(after), Game) == after
        assert Record(str(Record.of(after))).game().state == after.state
