import json
import random
from pathlib import Path
from typing import get_args

import attrs
import jsonschema
import pytest
from hypothesis import given, settings, strategies as st

import cribbage as cb
from cribbage import Game, RecordError, State, View
from tests.helpers import VARIANTS, in_play, lay, random_action, random_game
from tests.marks import slow_except

SAVED = Path(__file__).parent.parent / "saved"
SCHEMA = json.loads((SAVED.parent.parent / "docs" / "save-format.schema.json").read_bytes())
GAME = random_game(moves=20)
ON_25 = lay(in_play(["KS 5H AC 2D", "QD 8C 7S 9H"], "3S", crib="2C 3C 4C 5C"), "KS QD 5H")[0]


def one_of_everything():
    game = random_game(attrs.evolve(cb.THREE_PLAYER, muggins=True, target=40), metadata={"n": 1})
    states = [*[state for state, _ in game.replay()][::5], game.state]
    values = [GAME, Game.at_table(dealer=0), cb.Match(5).add((121, 3)), cb.FIVE_CARD, cb.Score()]
    values += [cb.score_hand("5H 5D 5S JC", "5C"), *states, *(cb.view_for(s, 1) for s in states)]
    values += [cb.view_for(ON_25, None), cb.Resign(0), GAME.apply(cb.Resign(1)), cb.CAPTAINS]
    awarded = GAME.apply(cb.Award(1, -2, "renege"))
    values += [awarded, awarded.state, awarded.view(0), awarded.actions[-1], *awarded.last_events]
    told = (*game.actions, *cb.events_for(game.events, 0), *game.events)
    return [*values, *{type(value): value for value in told}.values(), *told[-9:]]


VALUES = one_of_everything()


def test_every_kind_reloads_and_fits_the_schema():
    validator = jsonschema.Draft202012Validator(SCHEMA)
    validator.check_schema(SCHEMA)
    assert {*get_args(cb.Action), *get_args(cb.Event)} <= set(map(type, VALUES))
    for value in (*VALUES, *cb.events_for(GAME.events, None)[:6]):
        text = cb.dumps(value)
        assert json.loads(text) == cb.to_data(value)
        assert cb.loads(text, type(value)) == value == cb.from_data(cb.to_data(value), type(value))
        validator.validate(json.loads(text))
        assert not validator.is_valid(cb.to_data(value) | {"extra": 1})


def test_a_game_of_format_version_1_opens():
    text = (SAVED / "game-v1.json").read_bytes()
    game = cb.loads(text, Game)
    assert game.metadata == {"date": "2026-03-14", "names": ["North", "South"]}
    assert (game.state.rules, len(game.actions)) == (cb.STANDARD, len(json.loads(text)["actions"]))
    assert game.state.scores == (121, 119)


def test_every_other_kind_of_format_version_1_opens():
    kinds = Game | cb.Match | State | View | cb.Rules | cb.Score | cb.Action | cb.Event
    for line in (SAVED / "values-v1.jsonl").read_text().splitlines():
        assert cb.to_data(cb.loads(line, kinds)) == json.loads(line)


def test_a_replay_does_not_rest_on_the_seed():
    assert cb.from_data(cb.to_data(GAME) | {"seed": "other"}, Game).events == GAME.events


def test_a_save_remembers_whose_count_is_next():
    game = random_game(moves=11, dealer=0)
    assert game.actions[-1] == cb.Show(1)
    for state in (cb.loads(cb.dumps(game), Game).state, cb.loads(cb.dumps(game.state), State)):
        assert (cb.legal_actions(state), state.scores) == ((cb.Show(0),), game.state.scores)


@pytest.mark.parametrize("name", slow_except(VARIANTS, "STANDARD", "LOWBALL", "muggins_captains"))
def test_every_way_for_a_game_to_end_reloads(name):
    rng = random.Random(name)
    for seed in range(25):
        rules = attrs.evolve(VARIANTS[name], target=rng.randrange(4, 16))
        state = random_game(rules, seed).state
        for value in (state, cb.view_for(state, 0)):
            assert cb.loads(cb.dumps(value), type(value)) == value


def test_the_layout_of_a_file_makes_no_difference():
    text = json.dumps(cb.to_data(GAME), indent="\t", sort_keys=True).replace("\n", "\r\n")
    for saved in (text, "\ufeff" + text, text.encode("utf-8-sig"), cb.dumps(GAME, indent=2)):
        assert cb.loads(saved, Game) == GAME


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not valid JSON"),
        (cb.dumps(GAME)[:-40], "not valid JSON: .* line 1 column"),
        (b"\xff{", "not valid JSON"),
        ("[" * 200_000, "nested too deeply"),
        ("9" * 5_000, "not valid JSON"),
        ('{"kind": 1, "kind": 2}', "'kind' is given twice"),
        ("[]", "expected an object, not a list"),
        ("{}", 'expected "format": "cribbage"'),
        (cb.dumps(GAME.state), "kind: expected game, not 'state'"),
        (cb.dumps(GAME) + " " * 5_000_000, "5 MB"),
        ('"' + "é" * 2_500_000 + '"', "5 MB"),
    ],
    ids=range(11),
)
def test_text_that_is_refused(text, cause):
    with pytest.raises(RecordError, match=cause):
        cb.loads(text, Game)


def test_what_could_not_be_loaded_is_not_saved():
    with pytest.raises(RecordError, match="5 MB"):
        cb.dumps(GAME.with_metadata({"notes": "x" * 5_000_000}))


def edited(value, path, new):
    data = holder = cb.to_data(value)
    *outer, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    for key in outer:
        holder = holder[key]
    holder[last] = new
    return data


OVER = random_game().state
VIEW = cb.view_for(ON_25, 0)
ON_30 = cb.view_for(lay(in_play(["KS QH AD AH", "QD AC 7S 9H"], "AS"), "KS QD QH")[0], 0)


@pytest.mark.parametrize(
    ("value", "path", "new", "cause"),
    [
        (GAME, "version", 5, "version: version 5 is newer"),
        (GAME, "version", True, "version: expected a whole number"),
        (GAME, "extra", 1, "'extra' is not a known key"),
        (GAME, "actions.4", {"kind": "show"}, r"actions\[4\]: 'seat' is missing"),
        (GAME, "actions.4.card", "1H", r"actions\[4\].card: '1' is not a rank"),
        (GAME, "actions.4.seat", 7, r"actions\[4\]: there is no seat 7"),
        (GAME, "actions", [], "actions: they stop before the deal"),
        (GAME, "rules.players", 9, "rules: players must be"),
        (GAME, "scores", [121, 0], "not 121"),
        (GAME, "metadata", {"n": {1}}, "metadata: .*set"),
        (ON_25, "hands.1", ["8C", "7S", "AC"], "AC is given twice"),
        (ON_25, "hands.1", ["8C", "7S", "AH"], "does not follow"),
        (ON_25, "hands", [[]], "one entry for each seat"),
        (ON_25, "to_act", [1], "to_act does not follow"),
        (ON_25, "phase", "over", "over just when"),
        (ON_25, "phase", "lunch", "phase: 'lunch' is not one of"),
        (ON_25, "back_pegs", [1, 0], "no score moves a peg from 1 to 0"),
        (ON_25, "starter", "JS", "side 1's pegs"),
        (ON_25, "crib", ["AC"] * 53, "at most 52"),
        (OVER, "laid", [], "follow|cannot have ended|is due|deal is"),
        (cb.view_for(OVER, 0), "outcome", None, "outcome: this does not follow"),
        (VIEW, "legal_actions", [], "not the seat's legal actions"),
        (VIEW, "hand_sizes", [2], "hand_sizes must"),
        (VIEW, "hand_sizes", [3, 3], "a deal is 2 hands of 6"),
        (cb.view_for(ON_25, None), "hand", ["KH"], "hand does not fit"),
        (VIEW, "to_act", [], "cannot be empty"),
        (ON_30, "discards", ["AC", "2C"], "no card that fits"),
        (cb.Scored(0, cb.heels("JH")), "score.items", [], "cannot be empty"),
        (cb.GameOver(OVER.outcome, OVER.scores), "outcome.winner", 3, "same two or more sides"),
    ],
)
def test_edits_that_are_refused(value, path, new, cause):
    with pytest.raises(RecordError, match=cause):
        cb.from_data(edited(value, path, new), type(value))


def paths(data, prefix=""):
    if isinstance(data, dict | list):
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            yield f"{prefix}{key}", item
            yield from paths(item, f"{prefix}{key}.")


JUNK = [None, True, -1, 0, 1, 2, 3, 4, 5, 31, 121, 10**30, 1.0, "", "AC", "play", [], {}, [[]], [0]]


@settings(max_examples=60)
@given(
    st.sampled_from([v for v in VALUES if isinstance(v, Game | State | View)] + VALUES),
    st.integers(),
)
def test_damaged_json_gives_a_valid_value_or_a_record_error(value, seed):
    rng, places = random.Random(seed), list(paths(cb.to_data(value)))
    for _ in range(40):
        path, old = rng.choice(places)
        near = [item for _, item in places if type(item) is type(old)]
        new = rng.choice(
            rng.choice([JUNK, near, [old[1:], old * 2] if isinstance(old, list) else near])
        )
        try:
            loaded = cb.loads(json.dumps(edited(value, path, new)), type(value))
        except RecordError:
            continue
        assert cb.loads(cb.dumps(loaded), type(value)) == loaded
        if isinstance(loaded, View):
            loaded = cb.sample_state(loaded, rng)
        while isinstance(loaded, State) and loaded.to_act:
            loaded = cb.apply(loaded, random_action(loaded, rng))


def test_a_client_can_send_back_a_legal_action_as_it_came():
    assert cb.from_data(cb.to_data(VIEW)["legal_actions"][0], cb.PlayerAction) == cb.PlayCard(
        0, "AC"
    )
    with pytest.raises(RecordError, match="not 'cut'"):
        cb.loads(cb.dumps(cb.Cut("AC")), cb.PlayerAction)


def test_wrong_types():
    for call in (lambda: cb.dumps({}), lambda: cb.loads("{}", dict), lambda: cb.loads({}, Game)):
        with pytest.raises(TypeError):
            call()


def test_a_game_cannot_be_given_a_state_that_it_would_not_save():
    with pytest.raises(cb.RulesError, match="apply an Award"):
        attrs.evolve(GAME, state=attrs.evolve(GAME.state, scores=(50, 0)))


def test_an_altered_state_or_view_is_saved_only_if_it_loads_as_it_is():
    rng, outcomes = random.Random(1), set()
    states = [state for state, _ in random_game(cb.Rules(target=40)).replay()]
    for _ in range(600):
        seat, pair = rng.randrange(2), rng.sample(states, 2)
        value, other = pair if rng.random() < 0.5 else (cb.view_for(each, seat) for each in pair)
        name = rng.choice(attrs.fields(type(value))).name
        altered = attrs.evolve(value, **{name: getattr(other, name)})
        try:
            text = cb.dumps(altered)
        except RecordError:
            outcomes.add("refused")
        else:
            assert cb.loads(text, type(value)) == altered
            outcomes.add("saved" if altered != value else "same")
    assert outcomes == {"refused", "saved", "same"}


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (attrs.evolve(cb.new_game(), scores=(50, 0)), "apply an Award"),
        (attrs.evolve(cb.new_game(), scores=[0, 0]), "different value"),
        (attrs.evolve(cb.new_game(), awards=(cb.Awarded(2, 1),)), "no seat 2"),
        (attrs.evolve(GAME.view(0), crib_size=1), "impossible"),
        (cb.Award(0, 1, "\ud83d" + "\ude00"), "two halves"),
    ],
    ids=range(5),
)
def test_what_would_load_otherwise_is_not_saved(value, cause):
    with pytest.raises(RecordError, match=cause):
        cb.dumps(value)


def test_an_award_excuses_only_its_own_sides_pegs():
    data = cb.to_data(cb.apply(cb.new_game(), cb.Award(0, 50)))
    with pytest.raises(RecordError, match="from 0 to 50"):
        cb.from_data(data | {"scores": [50, 50]}, State)


def test_an_award_to_one_side_cannot_have_put_the_other_out():
    state = Game.start(seed=1).apply(cb.Award(0, 5)).state
    over = {"phase": cb.Phase.OVER, "to_act": (), "outcome": cb.Outcome(1, (2, 0))}
    with pytest.raises(RecordError, match="cannot have ended the game"):
        cb.dumps(attrs.evolve(state, scores=(5, 121), back_pegs=(0, 120), **over))


@pytest.mark.parametrize("change", [{"awards": (1,)}, {"dealer": "x"}])
def test_a_part_of_the_wrong_type_is_not_saved(change):
    with pytest.raises(TypeError):
        cb.dumps(attrs.evolve(GAME.state, **change))
