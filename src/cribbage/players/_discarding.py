"""Value each discard: the hand, the crib, and what the cards kept will peg."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from cribbage.analysis import DiscardOption, rank_discards
from cribbage.analysis.internal import ONE, is_modelled, set_places
from cribbage.cards import Hand
from cribbage.game import Discard, View
from cribbage.players._advice import Advice, advice_of
from cribbage.players._endgame import TheDeal, holes_to_go, is_near_end
from cribbage.tables import table

# For each role, what each two ranks kept add to our pegging and to theirs, in thousandths.
PeggingValues = Mapping[str, Sequence[Sequence[int]]]


def owns_crib(view: View, seat: int) -> bool:
    return view.rules.side_of(seat) == view.rules.side_of(view.dealer)


def weigh_discards(view: View, seat: int, values: PeggingValues | None = None) -> list[Advice]:
    dealer, rules = owns_crib(view, seat), view.rules
    options = rank_discards(view.hand, dealer=dealer, rules=rules)
    sign = -1 if rules.lowball else 1
    deal = None
    if is_modelled(rules) and is_near_end(holes := holes_to_go(view, seat)):
        deal = TheDeal(dealer=dealer, holes=holes)
    ranked = []
    for option in options:
        action = Discard(seat, option.discard)
        crib = option.crib_mean if dealer else -option.crib_mean
        parts = {"hand": sign * option.hand_mean, "crib": sign * crib}
        if is_modelled(rules):
            we, they = _pegging(option.keep, dealer, values or table("pegging"))
            parts["pegging"] = we - they
        advice = points = advice_of(action, "points", **parts)
        if deal:
            advice = advice_of(action, "win chance", **_chances(deal, option, (we, they)))
        # Points still choose between discards when the game is as good as won or lost.
        ranked.append(((advice.value, points.value), advice))
    return [advice for _, advice in sorted(ranked, key=lambda entry: entry[0], reverse=True)]


def _pegging(keep: Hand, dealer: bool, values: PeggingValues) -> tuple[float, float]:
    places = [set_places(2)[pair] for pair in combinations([card.rank for card in keep], 2)]
    we, they = values["dealer" if dealer else "pone"]
    return sum([we[place] for place in places]) / ONE, sum([they[place] for place in places]) / ONE


def _chances(deal: TheDeal, option: DiscardOption, pegs: tuple[float, float]) -> dict[str, float]:
    scores = option.distribution
    hand = round(deal.chance(scores), 4)
    with_crib = round(deal.chance(scores, option.crib_mean), 4)
    whole = round(deal.chance(scores, option.crib_mean, pegs), 4)
    return {"hand": hand, "crib": with_crib - hand, "pegging": whole - with_crib}
