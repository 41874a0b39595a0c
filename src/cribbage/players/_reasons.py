"""What a move does, in a player's words."""

from collections import defaultdict

from cribbage.cards import MAX_COUNT, Card, Play
from cribbage.engine import Choice, could_hold, goes_out, owns_crib, seat_of, true_call
from cribbage.game import Discard, PlayCard, Show, View
from cribbage.rules import opponent_of
from cribbage.scoring import call, count_known, peg_last_laid, play_points


def reason_for(choice: Choice, view: View, bare: int) -> str:
    action = choice.action
    if isinstance(action, Discard):
        return _for_a_discard(choice, action, view, bare)
    if isinstance(action, PlayCard):
        return _for_a_card(choice, action.card, view)
    if isinstance(action, Show):
        return "there is no choice"
    return "the true count" if action == true_call(view) else "not the true count"


def _for_a_discard(choice: Choice, action: Discard, view: View, bare: int) -> str:
    keep = view.hand.remove(action.cards)
    sure = count_known(keep, None, bare, crib=False).total
    hand, crib = abs(choice.points["hand"]), abs(choice.points["crib"])
    whose = "your" if owns_crib(view) else "their"
    return f"keeps {sure}, or {hand:.1f} on average with the cut; {whose} crib averages {crib:.1f}"


def _for_a_card(choice: Choice, card: Card, view: View) -> str:
    play = view.play.add(card)
    score = peg_last_laid(play.cards, play.total)
    words = [call(score.items, in_play=True) if score else f"makes the count {play.total}"]
    if goes_out(view, card):
        return f"{words[0]}, and {'loses' if view.rules.lowball else 'wins'} at once"
    words += _replies(view, play)
    wins, losses, ways = choice.against() if choice.against else (0, 0, 0)
    if ways > 1 and (wins or losses):
        results = [f"sure to win against {wins}"] * bool(wins) + [f"can lose to {losses}"] * bool(
            losses
        )
        words.append(f"of {ways} holdings that they may have, {' and '.join(results)}")
    return "; ".join(words)


def _replies(view: View, play: Play) -> list[str]:
    """Name the ranks with which the next opponent could score."""
    opponent = opponent_of(view.rules, seat_of(view))
    if not view.hand_sizes[opponent] or play.total == MAX_COUNT:
        return []
    fitting = {card.rank: card for card in could_hold(view, opponent) if play.accepts(card)}
    if not fitting:
        return ["they cannot reply"]
    ranks = defaultdict(list)
    for card in fitting.values():
        if points := play_points(play, card):
            ranks[points].append(str(card)[0])
    threats = [f"{points} with {'/'.join(ranks[points])}" for points in sorted(ranks, reverse=True)]
    return [f"they could peg {', '.join(threats)}" if threats else "no reply can score"]
