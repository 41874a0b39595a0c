"""Each figure in a reason is worked out again by the plain scorer, card by card."""

import random
import re
from collections import Counter
from itertools import pairwise, product
from statistics import mean

import pytest

import cribbage as cb
from cribbage._coaching import against_par
from cribbage._coaching._advice import Reasons
from cribbage._coaching._facts import Fact, chance_fact, chances_of_showing
from cribbage._expert import WIN_CHANCE, expected, weigh
from cribbage._expert._beliefs import guesses
from cribbage._expert._outlook import Outlook
from cribbage._partial import PartView, cards_of
from cribbage.analysis import rank_discards
from cribbage.notation import Position
from cribbage.players import advise
from cribbage.scoring import in_words
from tests import plain
from tests.expert.reducer import by_the_model, objective
from tests.helpers import texts
from tests.marks import slow_except

SCORES = [(20, 25), (111, 110), (119, 118), (118, 119), (84, 114), (115, 83), (55, 116), (116, 116)]
TRAP = r"(?:if they pair it|(?:if they lay )?an? (\S+))(?: makes (\d+))?, .*your (other )?(.) (.*)"
ENOUGH = r"(\d+) of 46 cuts give your hand (\d+) points?, which is enough to (.*) with the (\d+) .*"
AIMS = {"go out": 121, "pass the skunk line": 91, "pass the double skunk line": 61}


def views(phase, deals, *positions):
    """Yield the view for each choice in some deals of random play, and then for these positions."""
    for seed in range(deals):
        rng, game = random.Random(seed), cb.Game.start(seed=seed, scores=SCORES[seed % len(SCORES)])
        while game.state.phase in (cb.Phase.DISCARD, cb.Phase.PLAY):
            view = game.view(game.state.to_act[0])
            if view.phase is phase and len(view.legal_actions) > 1:
                yield view
            game = game.apply(rng.choice(view.legal_actions))
    yield from (Position(text).view() for text in positions)


def facts_in(view):
    """Yield each move's cards, with all that could be said of it."""
    known = PartView.of(view)
    for move, facts in Reasons.of(known, weigh(known), None).facts.items():
        yield texts(cards_of(move)), {each for fact in facts for each in fact.words.split("; ")}


def figures(pattern, words):
    found = re.fullmatch(pattern, words)
    return found and [float(n) if re.fullmatch(r"[\d.]+", n) else n for n in found.groups()]


def about(figure, places=1):
    return pytest.approx(figure, abs=0.501 / 10**places)


@pytest.mark.slow
def test_the_facts_of_a_throw():
    seen = Counter()
    more = "83-114* 2C-5D-TH-QC-QS-KD", "90-120* 2C-4D-6H-8S-TC-KD"
    more += "119*-120 2C-4D-6H-8S-TC-KD", "119-120* AC-4D-7H-7S-9C-KD"
    for view in views(cb.Phase.DISCARD, 8, *more):
        dealt, score, deals = texts(view.hand), view.scores[view.seat], view.seat == view.dealer
        cuts = [card for card in plain.PACK if card not in dealt]
        cribs = {str(o.discard): o.crib_mean for o in rank_discards(dealt, dealer=deals)}
        for thrown, facts in list(facts_in(view))[::4]:
            keep = [card for card in dealt if card not in thrown]
            counts = [plain.show(keep, cut) for cut in cuts]
            sure = sum(i[2] for i in plain.rank_items(keep)) + 4 * (len({c[1] for c in keep}) == 1)
            for words in facts:
                if found := figures(r"keeps (\d+), or (\S+) on average with the cut", words):
                    assert found == [sure, about(mean(counts))]
                elif found := figures(r"keeps the (\d+) points? that you need to (.*)", words):
                    assert sure >= found[0] == AIMS[found[1]] - score
                elif found := figures(
                    r"you need (\d+) points? to (.*), and (\d+) of 46 cuts get .*", words
                ):
                    need = AIMS[found[1]] - score
                    heels = [2 * (deals and cut[0] == "J") for cut in cuts]
                    there = sum(n + more >= need for n, more in zip(counts, heels, strict=True))
                    assert found[::2] == [need, there]
                    assert sure < need
                elif found := figures(ENOUGH, words):
                    assert found[0] == sum(n >= found[1] for n in counts)
                    assert found[1] + found[3] == AIMS[found[2]] - score
                    assert found[3] == (8 if deals else 2)  # DeLynn Colvert's averages
                elif found := figures(r"(\w+) crib averages (\S+)", words):
                    assert found == ["your" if deals else "their", about(cribs[" ".join(thrown)])]
                elif re.search("let you peg out|let them peg out", words):
                    assert words in outs(view, keep, cuts, words)
                elif found := figures(
                    r"you need (\d+) points? to (.*), and the game should end .*", words
                ):
                    assert found[0] == AIMS[found[1]] - score
                else:  # these have tests of their own
                    assert words.startswith(("these cards peg", "in the whole play"))
                seen[re.sub(r"[\d.]+|\b[ATJQK]\b|double |under |over |(?<=point)s", "", words)] += 1
    assert len(seen) == 19, list(seen)


def outs(view, keep, unseen, words):
    """Yield what can truly be said of pegging out in the first three cards."""
    we, they = (121 - view.scores[seat] for seat in (view.seat, 1 - view.seat))
    if view.seat == view.dealer:
        risks = [
            min(sum(plain.peg([lead, c, r]) >= they for r in unseen if r != lead) for c in keep)
            for lead in unseen
            if max(plain.peg([lead, card]) for card in keep) < we
        ]
        yield f"{46 - len(risks)} of the 46 leads let you peg out"
        yield f"about {round(mean(risks))} cards let them peg out after your safest reply"
        return
    beaten = {lead: [r for r in unseen if plain.peg([lead, r]) >= they] for lead in keep}
    lead = next(card for card in keep if re.search(f"the {card[0]} let", words))
    assert len(beaten[lead]) == min(map(len, beaten.values()))
    others = [r for r in unseen if r not in beaten[lead]]
    ours = sum(any(plain.peg([lead, r, c]) >= we for c in keep if c != lead) for r in others)
    yield f"{ours} replies to a lead of the {lead[0]} let you peg out"
    yield f"{len(beaten[lead])} of the 46 replies to the {lead[0]} let them peg out"


def test_a_throw_that_must_peg_out_wins_as_often_as_it_is_said_to():
    view = PartView.of(Position("119-120* 2C-5D-5H-7S-8C-QD").view())  # the dealer always pegs
    moves = weigh(view)
    for move, facts in zip(moves, Reasons.of(view, moves, None).facts.values(), strict=True):
        chance = expected(view, move.forecast, WIN_CHANCE)
        assert [fact.words for fact in facts[-2:]] == [
            f"in the whole play you peg out {chance:.0%} of the time",
            f"in the whole play they peg out {1 - chance:.0%} of the time",
        ]


@pytest.mark.slow
def test_what_the_cards_kept_will_peg():
    """Play them against many hands, each seat laying the card that the solved play likes best."""
    view = Position("60-60* AC-4D-6H-9S-TC-KD").view()
    best, (_, facts) = advise(view)[0], next(facts_in(view))
    said = re.search(r"these cards peg (\S+) on average, and give up ([\d.]+)", str(facts)).groups()
    ours, rng, pegged = "AC 4D 6H 9S TC KD".split(), random.Random(1), []
    for _ in range(400):
        *theirs, cut = rng.sample([card for card in plain.PACK if card not in ours], 7)
        state = cb.apply(cb.new_game(cb.STANDARD, 1), cb.Deal([ours, theirs]))
        state = cb.apply(state, cb.Discard(1, rank_discards(theirs, dealer=True)[0].discard))
        state = start = cb.apply(cb.apply(state, best.action), cb.Cut(cut))
        while state.phase is cb.Phase.PLAY:
            state = by_the_model(state)
        pegged.append([state.scores[seat] - start.scores[seat] for seat in (0, 1)])
    means = [mean(column) for column in zip(*pegged, strict=True)]
    assert list(map(float, said)) == pytest.approx(means, abs=0.35)


@pytest.mark.parametrize("we_deal", [True, False])
def test_the_chances_that_the_hand_and_the_crib_are_counted(we_deal):
    odds = (0.5, 0.25, 0.25), (0.1, 0.2, 0.3, 0.4), (0.3, 0, 0.7), (0.6, 0.1, 0, 0.3)
    hand = crib = 0
    for (a, p), (b, q), (c, r), (d, s) in product(*map(enumerate, odds)):
        if a < 2 and b < 3 and not (we_deal and b + d >= 3):
            hand += p * q * r * s
        if a + c < 2 and b + d < 3:
            crib += p * q * r * s
    outlook = Outlook(we_deal, (2, 3), odds[:2], odds[2:])
    assert chances_of_showing([(1, outlook)]) == pytest.approx((hand, crib))


def could_hold(view):
    seen = texts([*view.hand, *view.discards, view.starter, *(each.card for each in view.laid)])
    totals = [each.total for each in view.laid] + [31 if view.play else 0]
    stuck_on = [total for total, following in pairwise(totals) if following <= total]
    room = 31 - min(stuck_on + [go.total for go in view.gos if go.seat != view.seat], default=31)
    return [card for card in plain.PACK if card not in seen and plain.pips(card) > room]


def ranks_and_cards(cards):
    ranks = "/".join(dict.fromkeys(card[0] for card in cards))
    return f"{ranks} ({len(cards)} card{'s' * (len(cards) != 1)})"


def all_about_the_replies(view, card):
    table, rest = [*texts(view.play), card], set(texts(view.hand)) - {card}
    holes = 121 - view.scores[1 - view.seat]
    pegs = {r: plain.peg([*table, r]) for r in could_hold(view) if plain.count([*table, r]) <= 31}
    if not view.hand_sizes[1 - view.seat] or plain.count(table) == 31:
        return
    if not pegs:
        yield "they cannot reply"
        return
    yield f"{len(pegs)} of the {len(could_hold(view))} cards that they could hold fit"
    answers = dict.fromkeys(pegs, 0)
    for reply, own in product(pegs, rest):
        if pegs[reply] < holes and plain.count([*table, reply, own]) <= 31:
            answers[reply] = max(answers[reply], plain.peg([*table, reply, own]))
    if not any(answers.values()):
        yield "it sets no trap"
    threats = []
    for points in sorted({min(n, holes) for n in pegs.values() if n}, reverse=True):
        replies = [reply for reply in pegs if min(pegs[reply], holes) == points]
        threats.append(f"{'out' if points == holes else points} with {ranks_and_cards(replies)}")
    yield f"they could peg {', '.join(threats)}" if threats else "no reply can score"


def check_the_trap(view, card, words):
    table, rest = [*texts(view.play), card], set(texts(view.hand)) - {card}
    reply, count, other, own, does = re.fullmatch(TRAP, words).groups()
    ranks = {None: card[0], "ten-card": "TJQK"}.get(reply) or reply.split("/")
    answer = next(each for each in rest if each[0] == own)
    assert bool(other) == (own == card[0])
    for rank in ranks:
        play = [*table, next(each for each in could_hold(view) if each[0] == rank)]
        assert plain.count(play) == int(count) if count else plain.peg(play)
        points = plain.peg([*play, answer])
        assert points == max(plain.peg([*play, c]) for c in rest if plain.count([*play, c]) <= 31)
        if view.scores[view.seat] + plain.peg(table) + points >= 121:
            assert does == "pegs out"
        else:
            by_count = {(15, 2): "makes fifteen", (31, 2): "makes 31"}
            assert does == by_count.get((plain.count([*play, answer]), points), f"pegs {points}")


@pytest.mark.slow
def test_the_replies_to_a_card():
    seen = set()
    safe = "0-0* AC-AD-AH-KS (AS-9C) cut 7D play"
    alone = "0-0* AC-2D-TH-KS (AS-9C) cut 7D play KS 8H TH go"
    for view in views(cb.Phase.PLAY, 12, safe, alone):
        for (card,), facts in facts_in(view):
            table = [*texts(view.play), card]
            if any(words.endswith("wins at once") for words in facts):
                assert view.scores[view.seat] + plain.peg(table) >= 120
                continue
            now = f"makes the count {plain.count(table)}"
            if plain.peg(table):
                now = next(w for w in facts if w.endswith(f" {in_words(plain.peg(table))}"))
            said = {w for w in facts if w and not re.search("time|average|holdings", w)}
            traps = {words for words in said if " your " in words}
            assert said - traps == {now, *all_about_the_replies(view, card)}
            for words in traps:
                check_the_trap(view, card, words)
            seen |= said
    kinds = (
        "cannot reply|hold fit|ten-card|no trap|peg out with|peg 2 with|no reply|pair it|they lay"
        "|makes fifteen|makes 31|pegs out"
    )
    assert [kind for kind in kinds.split("|") if kind not in str(seen)] == []


def test_the_end_of_the_play_where_no_choice_is_left():
    seen = Counter()
    for view in views(cb.Phase.PLAY, 40):
        seat = view.seat
        if (len(view.hand), view.hand_sizes[1 - seat]) != (2, 1):
            continue
        chances = {ranks[0]: p for ranks, p, _ in guesses(PartView.of(view), objective(), 1)}
        holes = [121 - view.scores[each] for each in (seat, 1 - seat)]
        hands = [[str(p.card) for p in view.laid if p.seat == each] for each in (seat, 1 - seat)]
        ours = plain.show(hands[0] + texts(view.hand), str(view.starter))
        for (card,), facts in facts_in(view):
            ends = {h: to_the_end(view, card, h, holes) for h in could_hold(view)}
            by_rank = {plain.order(hidden): pegs for hidden, pegs in ends.items()}

            def chance(side, least, by_rank=by_rank, chances=chances):
                return sum(p for rank, p in chances.items() if by_rank[rank][side] >= least)

            for words in facts:
                if found := figures(
                    r"from here you peg (\S+) on average, and they peg (\S+)", words
                ):
                    assert found == [about(sum(chance(s, n) for n in range(1, 30))) for s in (0, 1)]
                elif found := figures(r"in the whole play they peg out (\d+)% of the time", words):
                    assert found == [about(100 * chance(1, holes[1]), 0)]
                elif found := figures(
                    r"(.*)you need (\d+).* to (.*), and peg that (\d+)%.*", words
                ):
                    need = AIMS[found[2]] - view.scores[seat] - (ours if found[0] else 0)
                    assert found[1::2] == [need, about(100 * chance(0, need), 0)]
                elif words.startswith("of "):
                    wins = []
                    for hidden, (we, they) in ends.items():
                        theirs = plain.show([*hands[1], hidden], str(view.starter))
                        order = [
                            (True, we),
                            (False, they),
                            (True, we + ours),
                            (False, they + theirs),
                        ]
                        order[2:] = order[2:][:: -1 if seat == view.dealer else 1]
                        wins += [us for us, n in order if n >= holes[not us]][:1]
                    if len(wins) < len(ends):  # the crib or the next deal would decide
                        continue
                    tally = [n for n in (len(wins), wins.count(True), wins.count(False)) if n]
                    assert list(map(int, re.findall(r"\d+", words))) == tally
                else:
                    continue
                seen[words[:3]] += 1
    assert set(seen) == {"fro", "in ", "you", "bey", "of "}


def to_the_end(view, card, hidden, holes):
    """Return what we and they peg, from this card until the play or the game is over."""
    hands = [[card, *(each for each in texts(view.hand) if each != card)], [hidden]]
    table, pegged, side = texts(view.play), [0, 0], 0
    while pegged[0] < holes[0] and pegged[1] < holes[1]:
        can = [bool(hand) and plain.count([*table, hand[0]]) <= 31 for hand in hands]
        if any(can):
            side = side if can[side] else 1 - side
            table.append(hands[side].pop(0))
            pegged[side] += plain.peg(table)
            side = 1 - side
        elif table:
            pegged[1 - side] += plain.count(table) != 31
            table = []
        else:
            break
    return pegged


def reasons(text, **options):
    return {each.move: each.reason for each in advise(Position(text), **options)}


def test_our_answer_to_their_points_is_given():
    assert reasons("0-0* 3-3-7-K (A-9) cut 5 play")["Play 3"].endswith(
        "if they pair it, your other 3 pegs 6"
    )


@pytest.mark.parametrize(
    ("text", "move", "words"),
    [
        ("3-3-4-5 (8-K) cut 6 play 5 Q", "3", "a ten-card makes 28, and your other 3 makes 31"),
        ("A-4-9-K (7-8) cut 6 play", "4", "a ten-card makes 14, and your A makes fifteen"),
        ("2-3-9-K (7-8) cut 6 play", "3", "a ten-card makes 13, and your 2 makes fifteen"),
    ],
)
def test_the_trap_that_is_named_is_the_one_that_gains_most(text, move, words):
    assert words in reasons(f"0-0* {text}")[f"Play {move}"].split("; ")


def test_a_reason_that_argues_against_its_move_says_what_outweighs_that():
    better = [Fact("15 beat it", -15, -1, True), Fact("wins 13%", 13, 2, figure="13%")]
    worse = [Fact("5 beat it", -5, 0, True), Fact("wins 8%", 8, 0, figure="8%")]
    assert Reasons({"5": better, "Q": worse}, None).between("5", "Q") == (
        "15 beat it; but wins 13% (Q: 8%)",
        "5 beat it; but wins 8% (5: 13%)",
    )
    level = Reasons({"5": better[:1], "Q": worse[:1]}, lambda move: [])
    assert level.between("5", "Q")[0] == "15 beat it; but the two moves are all but level"


def test_a_card_that_more_replies_beat_is_never_preferred_without_a_but():
    told = 0
    for hand in ("5-5-J-Q", "6-7-8-9", "A-5-5-K", "2-6-9-K", "3-7-7-Q", "4-6-6-T"):
        best, *others = advise(Position(f"110-119* {hand} (2-9) cut K play"))
        outs = [int(re.search(r"\((\d+) cards", each.reason)[1]) for each in (best, *others)]
        assert outs[0] <= min(outs) or re.search("; but |, though ", best.reason)
        for other, beaten_by in zip(others, outs[1:], strict=True):
            assert beaten_by >= outs[0] or "; but " in other.reason
            told += beaten_by < outs[0]
    assert told


@pytest.mark.parametrize(
    "scores", slow_except(["119-118*", "119*-118", "118*-119", "118-119*"], "119*-118")
)
def test_a_crib_that_will_not_be_counted_is_not_spoken_of(scores):
    assert "crib" not in str(reasons(f"{scores} A-4-6-9-T-K"))
    assert "crib" in str(reasons(f"{scores.replace('11', '5')} A-4-6-9-T-K"))


@pytest.mark.parametrize("text", ["120*-119 3-8-Q-Q-K-K", "109-120* 5-5-6-J-Q-K"])
def test_a_hand_that_cannot_be_counted_is_never_a_reason(text):
    assert not re.search("keeps|cuts", str(reasons(text)))


def test_a_crib_that_is_unlikely_to_be_counted_is_spoken_of_where_it_decides():
    text = "106*-112 7H-5H-KH-9C-4H-8C"
    cribs = {str(o.discard): o.crib_mean for o in rank_discards(text.split()[1], dealer=True)}
    found = reasons(text)
    assert found["Throw 8C 9C"].endswith(
        f"but your crib averages {cribs['8C 9C']:.1f} (Throw 5H KH: {cribs['5H KH']:.1f})"
    )
    assert not all("crib" in reason for reason in found.values())


@pytest.mark.parametrize(
    ("places", "chances", "figures"),
    [
        (0, (0, 0.004, 0.006, 0.996, 1), ["0%", "under 1%", "1%", "over 99%", "100%"]),
        (1, (0.0004, 0.004, 0.9996, 1), ["under 0.1%", "0.4%", "over 99.9%", "100.0%"]),
    ],
)
def test_a_chance_is_never_rounded_to_a_certainty(places, chances, figures):
    assert [chance_fact("", chance, 1, places).figure for chance in chances] == figures


def test_a_pone_with_enough_in_hand_is_told_of_their_pegging_out_and_not_of_averages():
    found = reasons("110-110* 4-5-6-6 (9-K) cut 4 play 4 7")
    assert "they peg out under 1% of the time" in found["Play 6"]


def test_the_goal_is_the_skunk_line_only_where_that_is_played_for():
    assert reasons("83-114* 2-5-T-Q-Q-K")["Throw 2 T"].startswith(
        "keeps the 8 points that you need to pass the skunk line"
    )
    assert "skunk" not in str(reasons("83-95* 2-5-T-Q-Q-K"))
    assert "need" not in str(reasons("83-64* 2-5-T-Q-Q-K"))


@pytest.mark.slow
def test_a_tally_of_holdings_never_favours_the_worse_card():
    told = 0
    for view in views(cb.Phase.PLAY, 32):
        advice = [each.reason for each in advise(view)]
        tallied = [reason for reason in advice if "holdings" in reason]
        for pattern, sign in ((r"win against (\d+)", -1), (r"lose to (\d+)", 1)):
            counts = [sign * int([*re.findall(pattern, each), 0][0]) for each in tallied]
            assert counts == sorted(counts)
        told += len(tallied) > 1
    assert told > 5


def test_a_fact_that_favours_the_worse_move_is_not_taken_to_decide():
    better = [Fact("always", 0, 0, True), Fact("fewer cuts", 1, 9), Fact("a safer crib", 2, 1)]
    worse = [Fact("always", 0, 0, True), Fact("more cuts", 2, 0), Fact("a rich crib", 1, 0)]
    said = Reasons({"better": better, "worse": worse}, None).between("better", "worse")
    assert said == ("always; a safer crib", "always; a rich crib")


@pytest.mark.slow
def test_a_move_that_costs_something_never_has_the_reason_of_the_best():
    for phase in (cb.Phase.DISCARD, cb.Phase.PLAY):
        for view in map(PartView.of, views(phase, 8)):
            best, *others = choices = weigh(view)
            why = Reasons.of(view, choices, None)
            for other in others:
                if best.worth - other.worth > 0.01:
                    assert len(set(why.between(best.action, other.action))) == 2


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("0*-0", "you are +8 as dealer and they are -8 as pone (hole 8)"),
        ("83-64*", "you are -3 as pone (hole 86) and they are -6 as dealer (hole 70)"),
        ("96*-34", "you are +0 as dealer (hole 96) and they are +0 as pone (hole 34)"),
        ("44*-60 7-8-9-K cut J play 8 7", "you are +0 as dealer (hole 44) and they are +0 as"),
    ],
)
def test_par(text, line):
    assert against_par(Position(text)).startswith(f"Against par, {line}")


@pytest.mark.parametrize("rules", [cb.FIVE_CARD, cb.LOWBALL, cb.SHORT_GAME])
def test_other_games_have_no_par(rules):
    assert against_par(Position("10*-10", rules=rules)) is None
