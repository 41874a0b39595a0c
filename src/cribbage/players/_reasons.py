"""What a move does, in a player's words."""

from collections import defaultdict

from cribbage.cards import MAX_COUNT, KnownCard, cards_that_fit, rank_alone, without_each
from cribbage.engine import (
    Choice,
    Endgame,
    could_hold,
    goes_out,
    is_exact_endgame,
    owns_crib,
    true_call,
)
from cribbage.game import Show
from cribbage.known import KnownDiscard, KnownPlayCard, KnownView
from cribbage.rules import opponent_of
from cribbage.scoring import call, peg_known, score_known


def reason_for(choice: Choice, view: KnownView) -> str:
    action = choice.action
    if isinstance(action, KnownDiscard):
        return _for_a_discard(choice, action, view)
    if isinstance(action, KnownPlayCard):
        return _for_a_card(action.card, view)
    if isinstance(action, Show):
        return "there is no choice"
    return "the true count" if action == true_call(view) else "not the true count"


def _for_a_discard(choice: Choice, action: KnownDiscard, view: KnownView) -> str:
    sure = score_known(without_each(view.held, action.cards), None, crib=False).total
    hand, crib = abs(choice.points["hand"]), abs(choice.points["crib"])
    whose = "your" if owns_crib(view) else "their"
    return f"keeps {sure}, or {hand:.1f} on average with the cut; {whose} crib averages {crib:.1f}"


def _for_a_card(card: KnownCard, view: KnownView) -> str:
    score, total = peg_known([*view.play, card]), view.total + card.pips
    words = [call(score.items, in_play=True) if score.items else f"makes the count {total}"]
    if goes_out(view, card):
        return f"{words[0]}, and {'loses' if view.rules.lowball else 'wins'} at once"
    words += _replies(view, card)
    wins, losses, ways = Endgame(view).tally(card) if is_exact_endgame(view) else (0, 0, 0)
    if ways > 1 and (wins or losses):
        results = [f"sure to win against {wins}"] * bool(wins) + [f"can lose to {losses}"] * bool(
            losses
        )
        words.append(f"of {ways} holdings that they may have, {' and '.join(results)}")
    return "; ".join(words)


def _replies(view: KnownView, card: KnownCard) -> list[str]:
    """Name the ranks with which the next opponent could score."""
    opponent, total = opponent_of(view.rules, view.seat), view.total + card.pips
    if not view.hand_sizes[opponent] or total == MAX_COUNT:
        return []
    fitting = {
        each.rank for each in could_hold(view, opponent) if each.mask & cards_that_fit(total)
    }
    if not fitting:
        return ["they cannot reply"]
    ranks = defaultdict(list)
    for reply in map(rank_alone, sorted(fitting)):
        if points := peg_known([*view.play, card, reply]).total:
            ranks[points].append(str(reply))
    threats = [f"{points} with {'/'.join(ranks[points])}" for points in sorted(ranks, reverse=True)]
    return [f"they could peg {', '.join(threats)}" if threats else "no reply can score"]
