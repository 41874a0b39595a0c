import io
import pickle
import random
import re
from pathlib import Path

import attrs
import pytest

import cribbage as cb
from cribbage._coaching._review import moments_of
from cribbage.notation import Position, Record, read_records
from tests.helpers import VARIANTS, every_shape_of_rules, random_game
from tests.marks import slow_except

SAMPLE = Path(__file__).parent.parent / "saved" / "notation.crib"
DEAL = "0-0* A-A-6-8 (2-Q) v 2-5-J-K (8-9) cut 7 play 8 J 6 5 A A (31-4) 2 K (12-1) show 13 4 5"


def cards_seen(game, seat):
    seen = set()
    for event in cb.events_for(game.events, seat):
        seen |= set(re.findall(r"[A2-9TJQK][CDHS]\b", repr(event)))
    return seen


def check_round_trip(game, seat):
    record = Record.of(game)
    again = record.game()
    assert (again.actions, again.state, again.events) == (game.actions, game.state, game.events)
    assert Record(str(record)) == record
    assert not record.miscounts or game.state.rules.muggins
    own = Record.of(game, seat=seat)
    assert set(re.findall(r"\b[A2-9TJQK][CDHS]\b", str(own))) == cards_seen(game, seat)
    assert (own.miscounts, own.unsure) == (record.miscounts, ()), str(own)


@pytest.mark.parametrize("name", slow_except(VARIANTS, "STANDARD", "muggins_three"))
def test_a_game_that_stops_anywhere_reads_back(name):
    rules, rng = VARIANTS[name], random.Random(name)
    check_round_trip(random_game(rules, name), 0)
    game = cb.Game.at_table(rules, dealer=1, scores=[3] * rules.sides)
    for action in random_game(rules, 2, moves=60, dealer=1, scores=game.state.scores).actions[:50]:
        seat = rng.randrange(rules.players)
        check_round_trip(rng.choice([game, game.apply(cb.Resign(seat))]), seat)
        game = game.apply(action)
    for seed in range(25):
        scores = [target - rng.randint(1, 10) for target in rules.targets]
        check_round_trip(random_game(rules, seed, scores=scores), seed % rules.players)


def test_any_rules_are_named():
    for rules in [*every_shape_of_rules(), cb.Rules(skunk_margins=()), cb.Rules(skunk_margins=[9])]:
        assert Record.of(cb.Game.start(rules, seed=1)).rules == rules
    text = "Rules: Five Card, target = 91, muggins  # house"
    assert Record(text).rules == attrs.evolve(cb.FIVE_CARD, target=91, muggins=True)


def test_the_sample_of_the_notation_reads_as_it_always_did():
    records = list(read_records(SAMPLE))
    assert len(records) == SAMPLE.read_text("utf-8").count("sample:") == 6
    for record in records:
        assert [f"{each.claimed}/{each.right}" for each in record.miscounts] == (
            record.tags.get("wrong", "").split()
        )
        if "ends" in record.tags:
            assert "-".join(map(str, record.game().state.scores)) == record.tags["ends"]
        assert pickle.loads(pickle.dumps(record)) == record == eval(repr(record))


@pytest.mark.parametrize(
    ("old", "new", "scores", "found"),
    [
        ("", "", "17*-10", []),
        ("show 13", "show 11", "15*-10", [(1, "hand", 11, 13)]),
        ("show 13", "show 11", "17*-10", [(1, "hand", 11, 13)]),  # put right at the table
        ("show 13", "show 11", "15*-12", [(1, "hand", 11, 13)]),  # taken by the opponent
        ("4 5", "4 9", "17*-14", [(1, "crib", 9, 5)]),
        ("(31-4)", "(31-2)", "15*-10", [(1, "play", 2, 4)]),
        ("J 6 5", "J (19) 6 (25) 5 (30)", "17*-10", [(1, "count", 19, 18)]),
        ("", "", "17*-11", [(2, "deal", 11, 10)]),
        (" show 13 4 5", "", "16*-10", [(2, "deal", 16, 17)]),
    ],
)
def test_one_miscount_is_reported_once(old, new, scores, found):
    record = Record(f"{DEAL.replace(old, new)}\n{scores} 2-3-4-5-6-7")
    assert [(m.line, m.what, m.claimed, m.right) for m in record.miscounts] == found


def test_a_claim_that_suits_could_explain_is_unsure():
    record = Record(DEAL.replace("13 4 5", "13 8 10") + "\n17*-19")
    assert ([each.claimed for each in record.unsure], record.miscounts) == ([8, 10], ())
    assert len(Record(DEAL.replace(" show 13 4 5", "") + "\n17*-11").unsure) == 1
    with pytest.raises(cb.RecordError, match="every card with its suit"):
        record.game()


def test_a_miscount_that_hides_a_win_or_makes_one():
    near = DEAL.replace("0-0*", "104-0*")
    assert len(Record(near.replace("show 13", "show 12") + "\n120*-10").miscounts) == 1
    near = DEAL.replace("0-0*", "103-0*")
    assert len(Record(near.replace("13 4 5", "14") + "\n121-1").miscounts) == 1


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "empty"),
        ("Club night\nTable two\n" + DEAL, 2, "neither a deal"),
        ("First: " + DEAL, 1, "leave out 'First:'"),
        ("0-0* A-A-6-8 (2-Q)\ncut: 7", 2, "on one line"),
        ("now 0-1* 2-3-3-5 play 5 K", 1, "less than was pegged"),
        ("date: 1\ndate: 2", 2, "given twice"),
        ("rules: ten-card", 1, "not a preset"),
        ("rules: target=many", 1, "target cannot be"),
        (DEAL + "\ndate: 1", 2, "another game"),
        (DEAL + "\n13-14*", 2, "passes to seat 0"),
        (DEAL.replace("0-0*", "5-0*") + "\n4*-14", 2, "cannot go down"),
        (DEAL.replace("0-0*", "104-0*"), 1, "over before this, at 121-1"),
        (DEAL.replace("0-0*", "104-0*")[:-4] + "\n0*-0", 2, "ended on line 1"),
        (DEAL.replace(" 2 K (12-1)", ""), 1, "unfinished"),
        (DEAL + " 6", 1, "3 counts"),
        (DEAL + " (muggins 2)", 1, "no muggins"),
        (DEAL.replace("8 J", "J 8"), 1, "seat 1 holds J, but it is seat 0's turn"),
        ("cut for deal 2 9\n" + DEAL, 2, "gives the deal to seat 0"),
        ("rules: four-player\n0-0-1-0*", 2, "partners share"),
        ("#\n" * 20_000, 10_001, "limited to 10,000 lines"),
        ("a: " + "b" * 10_000, 1, "limited to 10,000 characters"),
        ("#" * 2_000_000, 1, "limited to"),
    ],
    ids=range(22),
)
def test_bad_records(text, line, cause):
    with pytest.raises(cb.RecordError, match=cause) as caught:
        Record(text)
    assert pickle.loads(pickle.dumps(caught.value)).line == line


@pytest.mark.parametrize(
    "name", ["a\n0*-0 resign", "x, y", '"q"', " #\r\u2028", "\ufffd", "", "Süd", "0*-0", "play"]
)
def test_names_stay_text(name):
    metadata = {"names": [name, "S"], name: name, "rules": name, "now 1": name}
    record = Record.of(cb.Game.start(seed=1, dealer=0, metadata=metadata))
    assert len(str(record).splitlines()) == 7
    assert next(read_records(io.StringIO(str(record)))).game().metadata == metadata


def test_one_bad_game_does_not_hide_the_rest():
    good, errors = str(Record(DEAL)), []
    text = f"{good}rules: standard\n0-0\n\n{DEAL}\n\n# the last\na: 1\n0*-0 {'5' * 200_000}\n{good}"
    assert list(read_records(io.StringIO(text), on_error=errors.append)) == [Record(DEAL)] * 3
    assert [error.line for error in errors] == [5, 11]
    with pytest.raises(cb.RecordError, match="line 5"):
        list(read_records(io.StringIO(text)))


def test_a_file_open_as_text_is_read_a_game_at_a_time():
    text = str(Record(DEAL))
    file = io.StringIO(text * 50)
    assert next(read_records(file)) == Record(DEAL)
    assert len(text) < file.tell() < 2 * len(text)


PIECES = "* - ( ) ? ! go v cut play show now crib order resign (claim) (muggins) 5 K 0 31 121 5H"
PIECES = [*PIECES.split(), " ", "\n", "(claim 3)", "(muggins 2)", "(15-2)", "#", ":", "²", "\0"]


def fuzz(seed, times):
    """Mutate real records. Each must give a value that reads back, or one of our errors."""
    rng, read = random.Random(seed), 0
    rules = rng.choice(list(VARIANTS.values()))
    game = random_game(rules, seed, moves=rng.randrange(40), dealer=0)
    text = str(Record.of(game, seat=rng.choice([None, 0, 1])))
    if seed % 2:
        text = re.sub(r"\b([A2-9TJQK])[CDHS]\b", r"\1", text)
    for _ in range(times):
        words = re.findall(r"\w+|\W", text)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(words) + 1)
            words[at : at + rng.choice([0, 1, 1, 2, 8, 99])] = rng.choices(
                PIECES + words, k=rng.randrange(3)
            )
        mutated = "".join(words)
        for make in (Record, lambda text: Position(text.strip().rpartition("\n")[2], rules=rules)):
            try:
                value = make(mutated)
            except cb.CribbageError:
                continue
            read += 1
            assert make(str(value)) == value, mutated
    return read


@pytest.mark.parametrize("seeds", slow_except([4, 40], 4))
def test_a_mutated_record_gives_a_value_or_our_error(seeds):
    assert sum(fuzz(seed, 40) for seed in range(seeds)) > 2.5 * seeds


def test_a_note_between_deals_does_not_split_the_game():
    with pytest.raises(cb.RecordError, match=r"line 2.*Begin a note with #"):
        list(read_records(io.StringIO(f"{DEAL}\nnote: tea\n17*-30")))


def test_in_lowball_a_low_claim_that_nobody_calls_is_still_pegged_in_full():
    text = "rules: lowball muggins own_penalties\n0-0* play 7 8 (claim 0)"
    assert Record(text).scores == (0, 2)
    assert Record(f"{text} (muggins 2)").scores == (0, 4)
    assert Record(f"{text} (muggins)").scores == (0, 0)


@pytest.mark.parametrize("name", VARIANTS)
def test_a_record_follows_each_deal_as_the_reducer_does(name):
    rules = VARIANTS[name]
    for seed in range(3):
        game, seat = random_game(rules, seed, moves=40 + 25 * seed), seed % rules.players
        expected = [each.view for each in moments_of(game, seat)]
        whole, own = (
            [each.view for each in moments_of(Record.of(game, seat=whose), seat)]
            for whose in (None, seat)
        )
        assert whole[:-1] == expected[:-1]
        assert (whole[-1].phase, whole[-1].scores) == (expected[-1].phase, expected[-1].scores)
        # A seat's own record does not say in what order the seats threw.
        assert [view for view in own if view.starter] == [view for view in whole if view.starter]
