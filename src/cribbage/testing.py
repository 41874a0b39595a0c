"""Hypothesis strategies for your own tests. They need Hypothesis: install the ``testing`` extra."""

try:
    from hypothesis import strategies as st
except ImportError:
    raise ImportError(
        "cribbage.testing needs Hypothesis: install the extra, cribbage-rules[testing]",
        name="hypothesis",
    ) from None

from random import Random

import attrs

from cribbage._checks import as_int, expect
from cribbage.cards import DECK, NEW_COUNT, Card, Hand, Play
from cribbage.errors import HandError
from cribbage.game import MUGGINS_PHASES, State, apply, chance_action, legal_actions, new_game
from cribbage.rules import PRESETS, Rules

__all__ = ["cards", "hands", "plays", "states"]

_LONGEST_COUNT = 13  # four aces, twos and threes, and a four
_MOST_ACTIONS = 80  # into the second deal, even with muggins


def cards() -> st.SearchStrategy[Card]:
    """Draw any card.

    >>> from hypothesis import given
    >>> from cribbage import testing
    >>> @given(testing.cards())
    ... def test_pips(card):
    ...     assert 1 <= card.pips <= 10
    >>> test_pips()
    """
    return st.sampled_from(DECK)


def hands(size: int = 4) -> st.SearchStrategy[Hand]:
    """Draw a hand of ``size`` cards.

    A hand is sorted, so none of its cards will do as a starter. Draw that by itself:

    >>> from hypothesis import assume, given
    >>> from cribbage import testing
    >>> @given(testing.hands(), testing.cards())
    ... def test_nineteen(hand, starter):
    ...     assume(starter not in hand)
    ...     assert hand_points(hand, starter) != 19
    >>> test_nineteen()

    Raises:
        HandError: The size is not from 0 to 52.
    """
    if not 0 <= (size := as_int(size, "size")) <= len(DECK):
        raise HandError(f"a hand has 0 to {len(DECK)} cards, not {size}")
    return st.lists(cards(), min_size=size, max_size=size, unique=True).map(Hand)


def plays() -> st.SearchStrategy[Play]:
    """Draw the cards of one count, from none up to 31.

    >>> from hypothesis import given
    >>> from cribbage import testing
    >>> @given(testing.plays())
    ... def test_count(play):
    ...     assert play.total <= 31
    >>> test_count()
    """
    return st.lists(cards(), max_size=_LONGEST_COUNT, unique=True).map(_those_that_fit)


def states(rules: Rules | None = None) -> st.SearchStrategy[State]:
    """Draw a state that legal actions reach from some starting position, in any phase.

    >>> from hypothesis import given
    >>> from cribbage import testing
    >>> @given(testing.states(STANDARD))
    ... def test_scores(state):
    ...     assert max(state.scores) <= 121
    >>> test_scores()

    Args:
        rules: The variant. Left out, it is any preset, with or without each house rule.
    """
    if rules is not None:
        return _states(expect(rules, Rules, "rules"))
    house = dict.fromkeys(
        ("muggins", "stinkhole", "muggins_in_play", "miscount_penalty"), st.booleans()
    )
    variants = st.builds(attrs.evolve, st.sampled_from(list(PRESETS.values())), **house)
    return variants.flatmap(_states)


def _those_that_fit(drawn: list[Card]) -> Play:
    play = NEW_COUNT
    for card in drawn:
        if play.accepts(card):
            play = play.add(card)
    return play


@st.composite
def _states(draw: st.DrawFn, rules: Rules) -> State:
    """Draw starting scores and a dealer, and then play some random actions from there."""
    scores = [draw(st.integers(0, target - 1)) for target in rules.targets]
    state = new_game(rules, draw(st.integers(0, rules.players - 1)), scores=scores)
    seed = draw(st.integers(0, 2**32))
    rng = Random(seed)
    for _ in range(draw(st.integers(0, _MOST_ACTIONS))):
        if state.outcome:
            break
        actions = legal_actions(state)
        if state.phase in MUGGINS_PHASES and rng.random() < 0.9:
            # Large claims and challenges would end most games within a few cards.
            actions = actions[:3]
        state = apply(state, rng.choice(actions) if actions else chance_action(state, seed))
    return state
