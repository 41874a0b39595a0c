"""Set up positions and games for the tests."""

import random
from contextlib import suppress
from itertools import product

import attrs

import cribbage as cb
from cribbage._partial import PartView

_NAMES = "STANDARD SHORT_GAME FIVE_CARD SEVEN_CARD THREE_PLAYER FOUR_PLAYER LOWBALL"
_NAMES += " FIVE_PLAYER CAPTAINS"
PRESETS = {name: getattr(cb, name) for name in _NAMES.split()}
VARIANTS = PRESETS | {
    "four_alone": attrs.evolve(cb.FOUR_PLAYER, partners=False),
    "target_20": cb.Rules(target=20),
    "muggins": cb.Rules(muggins=True),
    "muggins_five_card": attrs.evolve(cb.FIVE_CARD, muggins=True),
    "muggins_three": attrs.evolve(cb.THREE_PLAYER, muggins=True),
    "muggins_partners": attrs.evolve(cb.FOUR_PLAYER, muggins=True),
    "muggins_lowball": cb.Rules(muggins=True, lowball=True),
    "stinkhole": cb.Rules(stinkhole=True),
    "muggins_in_show": cb.Rules(muggins=True, muggins_in_play=False, miscount_penalty=False),
    "muggins_captains": attrs.evolve(cb.CAPTAINS, muggins=True, stinkhole=True),
}


def sides(rules):
    """Each seat's side, from the table of variants and not from the library."""
    return [0, 1, 1] if rules.captain else [0, 1, 0, 1] if rules.partners else range(rules.players)


def targets(rules):
    half = [-(-rules.target // 2)] if rules.captain else [rules.target]
    return half + [rules.target] * max(sides(rules))


def texts(cards):
    return [str(card) for card in cards]


def known_view(state, seat):
    """Return a view as the engine takes it."""
    return PartView.of(cb.view_for(state, seat))


def run(state, *actions):
    events = []
    for action in actions:
        state, more = cb.step(state, action)
        events += more
    return state, events


def after_discards(keeps, rules=cb.STANDARD, *, crib=None, avoid="", scores=None):
    """Return a state that awaits the cut. The last seat deals, so keeps[0] leads."""
    keeps = [cb.Hand(keep) for keep in keeps]
    used = {card for hand in (*keeps, cb.Hand(avoid)) for card in hand}
    spare = list(cb.Hand(crib)) if crib else [card for card in cb.DECK if card not in used]
    throws = [[spare.pop() for _ in range(rules.discarded)] for _ in keeps]
    if not rules.dealer_throws:
        throws[-1] = []
    deal = cb.Deal(
        [keep.add(throw) for keep, throw in zip(keeps, throws, strict=True)],
        [spare.pop() for _ in range(rules.dealt_to_crib)],
    )
    discards = [cb.Discard(seat, throw) for seat, throw in enumerate(throws) if throw]
    return run(cb.new_game(rules, rules.players - 1, scores=scores), deal, *discards)[0]


def in_play(keeps, starter, rules=cb.STANDARD, **options):
    return cb.apply(after_discards(keeps, rules, avoid=starter, **options), cb.Cut(starter))


def lay(state, order):
    events = []
    for card in order.split():
        state, more = cb.step(state, cb.PlayCard(state.to_act[0], card))
        events += more
    return state, events


def awards(events):
    return [(event.seat, event.score.total) for event in events if isinstance(event, cb.Scored)]


def random_action(state, rng):
    actions = cb.legal_actions(state)
    if state.phase in (cb.Phase.CLAIM, cb.Phase.CHALLENGE) and rng.random() < 0.9:
        actions = actions[:3]
    return rng.choice(actions)


def random_game(rules=cb.STANDARD, seed=0, moves=10**6, **options):
    rng, game = random.Random(seed), cb.Game.start(rules, seed=seed, **options)
    while game.state.to_act and moves:
        game, moves = game.apply(random_action(game.state, rng)), moves - 1
    return game


def every_shape_of_rules():
    names = ("players", "kept", "dealt_to_crib", "dealer_throws")
    for *values, thrown in product(range(2, 6), (3, 4, 5), range(5), (True, False), (1, 2)):
        with suppress(cb.RulesError):
            yield cb.Rules(dealt=values[1] + thrown, **dict(zip(names, values, strict=True)))


REASONS = ["", "renege", 'a "b" # c) (award 0 +1)', "cut 5 show", "<b>é\\\n\x1b[2J\u00a0–", " "]  # noqa: RUF001


def game_with_awards(rules, seed):
    """Return a short game at a table, with awards at any moment. It may stop anywhere."""
    rng = random.Random(seed)
    scores = [max(0, target - rng.choice([4, 25, 45])) for target in targets(rules)]
    scores = rng.choice([scores, scores, None])
    game = cb.Game.at_table(rules, dealer=rng.randrange(rules.players), scores=scores)
    for _ in range(rng.choice([3, 12, 40, 120])):
        state, seat = game.state, rng.randrange(rules.players)
        if state.outcome:
            break
        if rng.random() < 0.15:
            points = rng.choice([0, 1, 2, 2, 5, -1, -2, -6, -200, 35])
            action = cb.Award(seat, points, rng.choice(REASONS))
        elif rng.random() < 0.005:
            action = cb.Resign(seat)
        else:
            action = random_action(state, rng) if state.to_act else cb.chance_action(state, seed)
        game = game.apply(action)
    return game
