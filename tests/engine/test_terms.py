"""Each term of the expert's thinking, in a position where it alone decides."""

import attrs
import pytest

import cribbage as cb
from cribbage.analysis import rank_discards, win_probability
from cribbage.engine import Model, _laying, _search, weigh
from cribbage.engine._beliefs import Guess, guesses
from cribbage.engine._certainties import sure_things_first, without_dominated_first
from cribbage.engine._choice import Choice
from cribbage.engine._counts import Graph, ranks_of
from cribbage.engine._face_up import FaceUp
from cribbage.engine._many_seats import ManySeats
from cribbage.engine._model import model_for
from cribbage.engine._search import Goal, Search
from cribbage.engine._settings import SETTINGS
from cribbage.known import KnownPlayCard, KnownView
from cribbage.notation import Position
from cribbage.notation.internal import view_of
from cribbage.players import advise, win_chance
from tests.engine.test_search import GREEDY, MODEL
from tests.helpers import in_play, known_view, lay, random_game

START = Graph(GREEDY).start


def view(text, rules=cb.STANDARD):
    return view_of(Position(text, rules=rules))


def test_a_careful_player_fears_the_reply():
    careful = Graph(GREEDY | {"risk": -1_000})
    weights = careful.start([10]).liked().weights
    assert weights[6] > weights[11]  # a 6 can be paired, but a jack lets in runs too


def test_by_habit_we_still_take_the_points_that_win(monkeypatch):
    monkeypatch.setattr(_search, "SETTINGS", attrs.evolve(SETTINGS, our_choices=0))
    shy = Graph(GREEDY | {"points": 1})
    search = Search([Guess((9,), 0, 1)], Goal((2, 99), None, cb.STANDARD), shy.start())
    assert search.laying(shy.start(), (1, 5, 13))[1].points == 2  # A, 9, and the 5 for fifteen


def test_the_seat_to_play_has_a_card_that_fits():
    likely = guesses(view("0-0* 2-5-6-K cut 9 play K Q 5"), MODEL, 300)
    assert max(guess.ranks[0] for guess in likely) == 6


def test_a_quarter_of_hidden_jacks_are_nobs():
    likely = guesses(view("0-0* 2C-5C-6D-KD cut 9H play"), MODEL, 4_000)
    alone = [
        guess for guess in likely if guess.ranks == (5, 10, 11, 12)
    ]  # with the 9, they count 10
    shares = {guess.shows: guess.weight / sum(each.weight for each in alone) for guess in alone}
    assert shares == pytest.approx({10: 0.75, 11: 0.25}, abs=0.06)


@pytest.mark.parametrize("rules", [cb.STANDARD, cb.LOWBALL], ids=repr)
def test_better_points_are_a_better_chance_far_from_the_end(rules):
    for text in ("30*-30 5-7-8-K (2-9) cut 3 play 7", "30*-30 2-5-7-8-9-K"):
        best, *_, worst = advise(Position(text, rules=rules))
        slope = (best.win_chance - worst.win_chance) / (best.points - worst.points)
        assert 0.012 < slope < 0.04


@pytest.mark.parametrize(("rules", "sign"), [(cb.STANDARD, 1), (cb.LOWBALL, -1)], ids=repr)
@pytest.mark.parametrize("dealer", [0, 1])
def test_the_parts_of_a_discard(rules, sign, dealer):
    pegs = [[500] * 91, [200] * 91]  # so 3 for us and 1.2 for them, over six pairs of cards
    model = Model({"dealer_pegging": pegs, "pone_pegging": pegs})
    seen = cb.Game.start(rules, seed=1, dealer=dealer).view(0)
    options = {
        each.discard: each for each in rank_discards(seen.hand, dealer=not dealer, rules=rules)
    }
    for choice in weigh(KnownView.of(seen), model=model):
        option = options[cb.Hand(map(str, choice.action.cards))]
        parts = {
            "hand": option.hand_mean,
            "crib": option.crib_mean * (1 - 2 * dealer),
            "pegging": 1.8,
        }
        assert choice.points == pytest.approx({name: sign * each for name, each in parts.items()})


def test_a_dealer_near_the_end_counts_on_the_crib():
    advice = {each.move: each for each in advise(Position("108*-100 2-5-5-8-9-K"))}
    assert advice["Throw 5 5"].parts["crib"] > 0 > advice["Throw 9 K"].parts["crib"]
    assert advice["Throw 2 5"].parts["crib"] > -0.01


def choices_of(seen, *prospects):
    pairs = zip([KnownPlayCard(0, card) for card in seen.playable], prospects, strict=True)
    return [Choice(action, {"now": 0}, chance) for action, chance in pairs]


def test_certainties_overrule_estimates(monkeypatch):
    seen = view("now 120*-100 6C-8C-JC-QS cut 2D play 7C 8C 5H")
    assert sure_things_first(seen, choices_of(seen, 0.2, 0.9, 1.0)[::-1])[
        0
    ].action.card.card == cb.Card("6C")
    for name in ("sure_things_first", "without_dominated_first"):  # and the expert asks them
        with monkeypatch.context() as patch:
            patch.setattr(
                f"cribbage.engine._laying.{name}",
                lambda *given: next(each for each in given if isinstance(each, list))[-1:],
            )
            assert len(weigh(seen)) == 1


@pytest.mark.parametrize(
    ("holdings", "first"),
    [
        ([(13,), (7,)], "8"),  # the 2 lets a king make 31, and against a 7 they do alike
        ([(4,), (7,)], "2"),  # the 8 lets a 4 make 31
        ([(13,), (4,)], None),  # each is better against something, so the estimates stand
    ],
)
def test_a_card_that_is_never_better_is_never_first(holdings, first):
    seen = view("100*-100 2-8-Q-K cut A play T K J Q 9")  # on 19
    likely = [Guess(ranks, 0, 1, 1) for ranks in holdings]
    play = FaceUp((21, 21), net_chance, cb.STANDARD, START())

    def result(card, holding):
        return play.laying(card.rank, START([12, 9]), (2, 8), holding)

    for order in (1, -1):
        choices = choices_of(seen, *(0.6, 0.5)[::order])[::order]
        ranked = without_dominated_first(choices, likely, result)
        assert str(ranked[0].action.card)[0] == (first or str(choices[0].action.card)[0])
        assert ranked[0].prospects >= ranked[1].prospects


def net_chance(we, they, shows=0):
    return 0.5 + (we - they) / 100


def face_up(state, start):
    if state.phase is not cb.Phase.PLAY:
        return net_chance(*(now - then for now, then in zip(state.scores, start, strict=True)))
    values = [face_up(cb.apply(state, action), start) for action in cb.legal_actions(state)]
    return min(values) if state.to_act == (1,) else max(values)


@pytest.mark.parametrize("rules", [cb.STANDARD, cb.FIVE_CARD, cb.Rules(stinkhole=True)], ids=repr)
def test_playing_face_up_finds_what_the_reducer_does(rules):
    for seed in range(60):
        scores = [rules.target - 3 - seed % 7, rules.target - 3 - seed % 5]
        state = random_game(rules, seed, moves=4, dealer=1, scores=scores).state
        if state.phase is cb.Phase.PLAY and state.to_act == (0,):
            holes = tuple(rules.target - score for score in state.scores)

            def chance(we, they, shows, holes=holes):
                return net_chance(min(we, holes[0]), min(they, holes[1]))

            play, theirs = (
                FaceUp(holes, chance, rules, START()),
                Guess(ranks_of(state.hands[1]), 0, 1),
            )
            count, ours = START(card.rank for card in state.play), ranks_of(state.hands[0])
            for action in cb.legal_actions(state):
                expected = face_up(cb.apply(state, action), state.scores)
                assert play.laying(action.card.rank, count, ours, theirs) == expected
            assert play.waiting(count, ours, theirs, we_laid_last=False) == face_up(
                state, state.scores
            )


def test_with_more_seats_a_hand_that_goes_out_is_kept():
    state = cb.new_game(cb.THREE_PLAYER, 2, scores=(113, 110, 110))
    state = cb.apply(state, cb.Deal(["5C 5D JH QS 2C", "AD 2D 3D 4D 6D", "AH 2H 3H 4H 6H"], "AS"))
    assert advise(cb.view_for(state, 0))[0].move == "Throw 2C"


def test_with_more_seats_the_show_goes_in_order_and_then_the_crib():
    hands = ["KC 3C 9C 8C", "JD 2D 4D 9D", "4H 9H 8H 7H"]
    state = in_play(hands, "7S", cb.THREE_PLAYER, scores=(110, 110, 110), crib="5C 5D 5H 6S")
    table = ManySeats(known_view(state, 1), model_for(cb.THREE_PLAYER))
    assert [table.prospects([110, 115, 120], [(0, n), (1, 6), (2, 9)]) for n in (10, 11)] == [1, 0]
    assert table.prospects([0, 120, 120], []) < 0.1 < 0.9 < table.prospects([0, 120, 60], [])
    assert table.net_points([112, 115, 114]) == 5 - (2 + 4) / 2
    state, _ = lay(in_play(hands, "7S", cb.THREE_PLAYER), "3C")
    assert advise(cb.view_for(lay(state, "2D")[0], 2))[0].move == "Play 4H"


def test_in_the_show_a_hand_is_counted_once():
    deal = "30-30* 5C-5D-JH-QS (9C-9D) v AC-3D-7H-8S cut KD play 5C AC 5D 3D JH 7H QS 8S show"
    before, after = Position(deal), Position(f"{deal} ?")
    assert after.scores[0] - before.scores[0] == 17
    assert win_chance(before) == pytest.approx(win_chance(after))
    assert win_chance(after) < win_probability(after.scores, 0)


def share(text, rank):
    likely = guesses(view(text), MODEL, 2_000)
    return sum(guess.weight for guess in likely if rank in guess.ranks) / sum(
        g.weight for g in likely
    )


def test_a_card_that_was_not_laid_is_less_likely():
    # They lay the same card. Only on the 7 did they pass over an 8.
    assert share("0-0* 2-7-9-K cut A play 7 Q", 8) < share("0-0* 2-7-9-K cut A play 2 Q", 8) / 2


def test_a_dealer_on_the_brink_keeps_low_cards():
    assert share("60-118* 6-7-9-K cut 8 play", 2) > share("60-60* 6-7-9-K cut 8 play", 2) * 1.15


def test_in_a_close_finish_the_opponent_is_expected_to_think(monkeypatch):
    monkeypatch.setattr(FaceUp, "laying", lambda *_: 0.0)
    monkeypatch.setattr(FaceUp, "waiting", lambda *_, **__: 0.0)
    for play in ("play", "play 4"):  # on turn and off
        with monkeypatch.context() as patch:
            tempered = win_chance(Position(f"113-106* A-4-T-J (7-8) cut 6 {play}"))
            patch.setattr(_laying, "SETTINGS", attrs.evolve(SETTINGS, close_finish=7))
            plain = win_chance(Position(f"113-106* A-4-T-J (7-8) cut 6 {play}"))
        assert tempered == pytest.approx(0.3 * plain)
        assert plain > 0.2
