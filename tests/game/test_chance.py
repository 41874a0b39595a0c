import hashlib
from collections import Counter

import attrs
import pytest

import cribbage as cb
from tests import plain
from tests.helpers import after_discards, random_game, texts


def documented_shuffle(message):
    number, pack, dealt = int(hashlib.sha512(message).hexdigest(), 16), plain.PACK.copy(), []
    while pack:
        size = len(pack)
        dealt.append(pack.pop(number % size))
        number //= size
    return dealt


def test_what_a_seed_deals_never_changes():
    game = random_game(seed=7, moves=2, dealer=0)
    assert game.actions[0] == cb.Deal(["5D 7C 8D TD JH KH", "TC KC 6D 9D AC 2H"])
    assert game.actions[-1] == cb.Cut("2S")


@pytest.mark.parametrize(
    ("seed", "text"), [(7, b"7"), ("7", b"7"), ("é\ud800", b"\xc3\xa9\xed\xa0\x80")]
)
def test_the_shuffle_is_the_one_in_the_manual(seed, text):
    state = attrs.evolve(cb.new_game(cb.THREE_PLAYER, 2), deal_number=4)
    pack = documented_shuffle(b"cribbage:deal:4:" + text)
    deal = cb.chance_action(state, seed)
    assert deal == cb.Deal([pack[:5], pack[5:10], pack[10:15]], pack[15])
    state = cb.apply(state, deal)
    while state.to_act:
        state = cb.apply(state, cb.legal_actions(state)[0])
    assert cb.chance_action(state, seed) == cb.Cut(pack[16])


def test_the_starter_avoids_hands_from_elsewhere():
    state = after_discards(["AC 2C 3C 4C", "AD 2D 3D 4D"])
    starters = {cb.chance_action(state, seed).starter for seed in range(400)}
    assert starters == set(cb.DECK) - {*state.hands[0], *state.hands[1], *state.crib}


def test_every_card_is_as_likely():
    deals = (cb.chance_action(cb.new_game(), seed) for seed in range(2_600))
    seen = Counter(card for deal in deals for card in deal.hands[1])
    assert sum((seen[card] - 300) ** 2 / 300 for card in cb.DECK) < 88  # chi-squared, p = 0.001


def test_the_lowest_cut_deals_and_ties_cut_again():
    again = 0
    for seed in range(60):
        cuts = cb.cut_for_deal(cb.THREE_PLAYER, seed=seed)
        again += len(cuts) - 1
        for number, cut in enumerate(cuts, 1):
            assert (
                texts(cut.cards) == documented_shuffle(b"cribbage:cut:%d:%d" % (number, seed))[:3]
            )
            low = [seat for seat in range(3) if cut.cards[seat].rank == min(cut.cards).rank]
            assert (cut.dealer, number == len(cuts)) == (
                (low[0], True) if len(low) == 1 else (None, False)
            )
    assert again


def test_four_players_cut_for_deal():
    assert cb.CutForDeal("9H KS 3C 2D").dealer == 3


@pytest.mark.parametrize("cards", ["AS", "AS AS", "AS 2S 3S 4S 5S 6S"])
def test_a_cut_that_could_not_be(cards):
    with pytest.raises(cb.HandError, match=r"twice|2 to 5 players"):
        cb.CutForDeal(cards)


@pytest.mark.parametrize(
    ("moves", "reason", "message"),
    [
        (0, "wrong_phase", "chance is not due: a player is to discard"),
        (999, "game_over", "the game is over"),
    ],
)
def test_chance_that_is_not_due(moves, reason, message):
    with pytest.raises(cb.IllegalActionError, match=f"^{message}$") as caught:
        cb.chance_action(random_game(moves=moves).state, 1)
    assert caught.value.reason == reason
