"""What must hold for every true game, however much of it is left out."""

import copy
import json
import random
import re

import pytest

import cribbage as cb
from cribbage.notation import Position, Record, view_in
from cribbage.players import advise, review, win_chance
from tests import plain
from tests.helpers import sides, targets
from tests.marks import slow
from tests.notation import scribe

RULES = dict(scribe.every_preset_with_each_flag())
FOR_TWO = [words for words, rules in RULES.items() if rules.players == 2]
CARD = r"\b[A2-9TJQK][CDHS]\b"

# The quick tests take each preset as it is, and each flag on the standard game.
QUICK = [words for words in RULES if " " not in words or words.startswith("standard ")]
# Those run briefly. The slow tests run every variant at length, beginning with the same games.
each_variant = pytest.mark.parametrize(
    ("words", "times"),
    [(words, 1) for words in QUICK] + [slow(words, 8) for words in RULES],
)


def true_games(words, number, seed):
    rng = random.Random(f"{seed} {words}")
    for _ in range(number):
        game = scribe.true_game(RULES[words], rng, holes=rng.choice([4, 12, 30]))
        yield rng, game, scribe.lines_of(game)


def forgetful(lines, rng):
    return scribe.forget(lines, rng, suits=rng.choice([0, 0.5, 1]), parts=rng.choice([0, 0.2, 0.6]))


@each_variant
def test_a_true_game_reads_and_has_no_miscount(words, times):
    for rng, game, lines in true_games(words, 6 * times, "true"):
        whole = Record(scribe.record_of(words, lines))
        assert (whole.miscounts, whole.unsure, whole.game().state) == ((), (), game.state)
        lines = forgetful(lines, rng)
        record = Record(text := scribe.record_of(words, lines))
        assert record.miscounts == (), text
        assert (record.scores, record.winner) == (game.state.scores, game.state.outcome.winner)
        assert Record(str(record)) == record
        open_ended = Record(text := scribe.record_of(words, lines[:-1]))
        assert open_ended.miscounts == (), text
        assert open_ended.winner in (None, record.winner), text


def plant_a_count(lines, rules, rng):
    """Change a hand's count to one that the plain scorer gets from no choice of suits."""
    line = rng.choice(lines[:-1])
    if not line.show:
        return None
    place = rng.randrange(len(line.show))
    line.show[place] = wrong_count(line, place, rng)
    return lines.index(line), "crib" if place == rules.players else "hand"


def wrong_count(line, place, rng):
    seats = len(line.kept)
    crib = [*line.crib, *(card for thrown in line.thrown for card in thrown)]
    cards = crib if place == seats else line.kept[(line.dealer + 1 + place) % seats]
    by_rank = sum(points for *_, points in plain.rank_items([*cards, line.starter]))
    by_suit = {0, 1, len(cards), len(cards) + 1, len(cards) + 2}
    return rng.choice([n for n in range(21) if n - by_rank not in by_suit])


def plant_points(lines, rules, rng):
    line = rng.choice(lines[:-1])
    if not line.play:
        return None
    laid = rng.choice(line.play)
    laid.points = rng.choice([n for n in range(8) if abs(n - laid.points) > 1])
    return None if rules.muggins and not laid.points else (lines.index(line), "play")


def plant_a_running_count(lines, rules, rng):
    line = rng.choice(lines[:-1])
    if not line.play:
        return None
    laid = rng.choice(line.play)
    laid.count += rng.choice([off for off in (-2, -1, 1, 2) if 0 < laid.count + off <= 31])
    return lines.index(line), "count"


def plant_a_score(lines, rules, rng):
    """Change one side's score on one line, without making it go down or past the target."""
    place, side = rng.randrange(1, len(lines)), rng.choice(list(sides(rules)))
    seats = [seat for seat, own in enumerate(sides(rules)) if own == side]
    low, true = lines[place - 1].scores[seats[0]], lines[place].scores[seats[0]]
    wrong = [n for n in range(low, targets(rules)[side]) if 0 < abs(n - true) < 9]
    if not wrong:
        return None
    score = rng.choice(wrong)
    for seat in seats:
        lines[place].scores[seat] = score
    return place, "deal"


def plant_a_winner(lines, rules, rng):
    """Put another side on its target, and the true winner just short."""
    last, ends = lines[-1].scores, [targets(rules)[side] for side in sides(rules)]
    out = next(side for side, n, end in zip(sides(rules), last, ends, strict=True) if n == end)
    other = rng.choice([side for side in sides(rules) if side != out])
    for seat, side in enumerate(sides(rules)):
        last[seat] = {out: ends[seat] - 1, other: ends[seat]}.get(side, last[seat])
    return len(lines) - 1, "deal"


@each_variant
def test_a_planted_mistake_is_reported_once(words, times):
    for rng, _, true_lines in true_games(words, 2 * times, "planted"):
        for plant in (
            plant_a_count,
            plant_points,
            plant_a_running_count,
            plant_a_score,
            plant_a_winner,
        ):
            lines = copy.deepcopy(true_lines)
            if (planted := plant(lines, RULES[words], rng)) is None:
                continue
            # Suits can hide a wrong score or winner, but none of the other mistakes.
            suits = 0 if planted[1] == "deal" else rng.choice([0, 0.5, 1])
            text = scribe.record_of(words, scribe.forget(lines, rng, suits=suits, parts=0))
            found = [(each.line - 2, each.what) for each in Record(text).miscounts]
            assert found == [planted], text


@each_variant
def test_with_parts_left_out_a_mistake_is_still_never_reported_twice(words, times):
    for rng, _, lines in true_games(words, 3 * times, "twice"):
        planted = rng.choice([plant_a_count, plant_a_winner])(lines, RULES[words], rng)
        line = lines[planted[0]] if planted else None
        before = copy.deepcopy(line)
        text = scribe.record_of(words, forgetful(lines, rng))
        try:
            found = Record(text).miscounts
        except cb.RecordError as error:  # a claim taken on trust won, and yet the game went on
            why, at_fault = str(error), text.splitlines()[error.line - 1]
            assert "the game is over before this" in why
            assert "?" in at_fault or "cut" not in at_fault
            continue
        assert len(found) <= 1, text
        is_all_there = line and line.show == before.show and "?" not in scribe.text_of(line)
        if is_all_there and planted[1] == "hand" and line.starter:
            assert len(found) == 1, text


def permuted(text, rng):
    """Rename the suits, and shuffle each hand and throw. Return the text, and how to rename."""
    suits = dict(zip("CDHS", rng.sample("CDHS", 4), strict=True))

    def rename(text):
        return re.sub(CARD, lambda card: card[0][0] + suits[card[0][1]], text)

    def shuffle(found):
        cards = found[0].split("-")
        return "-".join(rng.sample(cards, len(cards)))

    def shuffle_hands(line):
        scores, _, rest = line.partition(" ")
        hands, *after = re.split("(cut|play|show)", rest, maxsplit=1)
        hands = re.sub(r"[A2-9TJQK?][CDHS]?(-[A2-9TJQK?][CDHS]?)+", shuffle, hands)
        return f"{scores} {hands}{''.join(after)}"

    return "\n".join(map(shuffle_hands, rename(text).splitlines())), rename


def verdicts(record):
    found = (record.miscounts, record.unsure)
    return [[(m.line, m.seat, m.what, m.claimed, m.right) for m in each] for each in found]


@each_variant
def test_suits_and_the_order_of_a_hand_change_no_verdict_and_none_is_invented(words, times):
    for rng, _, lines in true_games(words, 3 * times, "permuted"):
        for line in lines:
            line.show = [max(0, points - rng.randint(0, 1)) for points in line.show]
            for laid in line.play:
                laid.count = laid.points = None
        text = scribe.record_of(words, forgetful(lines, rng))
        record = Record(text)
        assert verdicts(Record(permuted(text, rng)[0])) == verdicts(record), text
        doubts = record.miscounts + record.unsure
        said = [str(record), *map(str, doubts), repr(doubts), *(str(m.as_dict()) for m in doubts)]
        assert set(re.findall(CARD, " ".join(said))) <= set(re.findall(CARD, text))


def positions(words, number, seed):
    """Yield the first deal of a game, stopped anywhere, with seat 0's hand and some suits."""
    for rng, _, (line, *_) in true_games(words, number, seed):
        line.play, line.show = line.play[: rng.randrange(len(line.play) + 1)], []
        if rng.random() < 0.3:
            line.kept[0], line.thrown[0] = line.kept[0] + line.thrown[0], []
            line.starter, line.play = None, []
        line.kept[1], line.crib = None, None
        scribe_line = scribe.text_of(line)
        share = rng.choice([0, 0.3, 1])
        text = re.sub(CARD, lambda c: c[0][: 1 + (rng.random() > share)], scribe_line)  # noqa: B023
        try:
            position = Position(text, rules=RULES[words])
        except cb.RecordError as error:
            assert "the game is over" in str(error)  # noqa: PT017
        else:
            yield rng, text, position


def figures(advice, rename=str):
    found = {}
    for each in advice:
        cards = sorted(rename(" ".join(each.as_dict()["cards"])).split())
        found[" ".join(cards) or each.move] = (each.points, each.win_chance or 0)
    return found


def with_the_expert(variants, in_full=()):
    """The expert is slow, so a variant with a flag gets fewer games, unless it is `in_full`."""
    cases = [slow(words, 8 if words in in_full or " " not in words else 3) for words in variants]
    return pytest.mark.parametrize(("words", "times"), [("five-card", 1), *cases])


@with_the_expert(FOR_TWO, in_full=["standard muggins=true"])
def test_suits_and_the_order_of_a_hand_change_no_advice_and_none_is_invented(words, times):
    rules = RULES[words]
    for rng, text, position in positions(words, 3 * times, "advice"):
        other, rename = permuted(text, rng)
        advice = advise(position)
        expected, found = figures(advice, rename), figures(advise(Position(other, rules=rules)))
        assert found.keys() == expected.keys(), text
        for move in found:
            assert found[move] == pytest.approx(expected[move], abs=1e-9), text
        again = Position(str(position), rules=rules)
        assert (again, view_in(again)) == (position, view_in(position)), text  # so, one advice
        said = [str(position), repr(advice), *(str(each.as_dict()) for each in advice)]
        assert set(re.findall(CARD, " ".join(said))) <= set(re.findall(CARD, text))


@with_the_expert(["standard", "standard muggins=true", "five-card", "lowball"])
def test_a_review_of_any_record_names_only_what_is_written(words, times):
    reviewed = 0
    for rng, _, lines in true_games(words, 6 * times, "review"):
        text = scribe.record_of(words, forgetful(lines, rng)[: rng.choice([1, 99])])
        try:
            found = review(Record(text), rng.randrange(2), effort=1)
        except cb.RecordError as error:
            assert "does not give seat" in str(error)  # noqa: PT017
            continue
        said = json.dumps(found.as_dict()) + repr(found) + found.picture()
        assert set(re.findall(CARD, said)) <= set(re.findall(CARD, text)), text
        for move in found.moves:
            again = Position(str(move.position), rules=RULES[words])
            assert (again, win_chance(again)) == (move.position, pytest.approx(move.chance)), text
            reviewed += 1
    assert reviewed
