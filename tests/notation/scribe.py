"""Write down true games as a forgetful person would. It shares no code with the notation."""

import attrs

import cribbage as cb
from tests import plain
from tests.helpers import sides, targets, texts

FLAGS = [
    {},
    {"lowball": True},
    {"muggins": True},
    {"stinkhole": True},
    {"single_count": True},
    {"muggins": True, "muggins_in_play": False},
    {"muggins": True, "miscount_penalty": False},
    {"partners": False, "captain": False},
    {"dealer_throws": False, "dealt_to_crib": 2},
]


def every_preset_with_each_flag():
    """Yield each valid mixture, with the words of its rules line."""
    for name, preset in cb.PRESETS.items():
        for flags in FLAGS:
            try:
                rules = attrs.evolve(preset, **flags)
            except cb.RulesError:
                continue
            if rules != preset or not flags:
                changes = [f"{key}={str(value).lower()}" for key, value in flags.items()]
                yield " ".join([name, *changes]), rules


def true_game(rules, rng, holes=25):
    """Play at random, but count truly, from no more than so many holes before the end."""
    scores = [max(0, target - rng.randint(1, holes)) for target in targets(rules)]
    dealer = rng.randrange(rules.players)
    game = cb.Game.start(rules, seed=rng.getrandbits(32), dealer=dealer, scores=scores)
    while game.state.to_act:
        seat = game.state.to_act[0]
        view = game.view(seat)
        if view.phase is cb.Phase.CHALLENGE:
            action = cb.Challenge(seat, 0)
        elif view.phase is cb.Phase.CLAIM:
            action = cb.Claim(seat, count(view.shown[-1]) if view.shown else peg(view.play))
        else:
            action = rng.choice(view.legal_actions)
        game = game.apply(action)
    return game


def count(shown):
    return plain.show(texts(shown.cards), str(shown.starter), shown.is_crib)


def peg(play):
    return plain.peg(texts(play))


@attrs.define
class Laid:
    seat: int
    card: str
    count: int | None
    points: int | None = 0
    gos: int = 0


@attrs.define
class Line:
    """All that can be written of a deal. None is a part that is left out."""

    scores: list
    dealer: int | None = None
    kept: list = attrs.Factory(list)
    thrown: list = attrs.Factory(list)
    crib: list | None = None
    starter: str | None = None
    play: list = attrs.Factory(list)
    forgotten: bool = False
    show: list = attrs.Factory(list)


def lines_of(game):
    """Return a line for each deal, and then one for the result."""
    rules, lines, before = game.state.rules, [], None
    for state, events in game.replay():
        for event in events:
            if isinstance(event, cb.Dealt):
                line = Line([before.scores[side] for side in sides(rules)], event.dealer)
                line.kept, line.crib = [texts(hand) for hand in event.hands], texts(event.crib)
                line.thrown, on_the_table = [[] for _ in event.hands], []
                lines.append(line)
            elif isinstance(event, cb.Discarded):
                line.thrown[event.seat] = thrown = texts(event.cards)
                line.kept[event.seat] = [c for c in line.kept[event.seat] if c not in thrown]
            elif isinstance(event, cb.StarterCut):
                line.starter = str(event.starter)
            elif isinstance(event, cb.Played):
                if on_the_table:
                    line.play[-1].gos = passed_over(line, event.seat)
                on_the_table.append(str(event.card))
                line.play.append(Laid(event.seat, on_the_table[-1], event.total, peg(on_the_table)))
            elif isinstance(event, cb.CountEnded):
                on_the_table = []
            elif isinstance(event, cb.Scored) and event.score.items[0].kind in ("go", "last_card"):
                line.play[-1].points += 1
            elif isinstance(event, cb.Shown):
                line.show.append(count(event))
        before = state
    return [*lines, Line([game.state.scores[side] for side in sides(rules)])]


def passed_over(line, following):
    """Count the seats with cards that lie between the last to lay and the one that follows."""
    seats, last = len(line.kept), line.play[-1].seat
    between = [(last + turn) % seats for turn in range(1, (following - last - 1) % seats + 1)]
    laid = [each.seat for each in line.play]
    return sum(laid.count(seat) < len(line.kept[seat]) for seat in between)


def forget(lines, rng, *, suits, parts):
    """Leave out each suit, and each other part, with the chance that is given for it."""

    def card(text):
        return text[0] if rng.random() < suits else text

    def unless_lost(part):
        return None if rng.random() < parts else part

    def cards(held):
        return unless_lost([card(c) if rng.random() > parts / 4 else "?" for c in held])

    for line in lines[:-1]:
        line.kept, line.thrown = [*map(cards, line.kept)], [*map(cards, line.thrown)]
        line.crib = cards(line.crib)
        line.starter = line.starter and unless_lost(card(line.starter))
        if rng.random() < parts:
            line.play = line.play[: rng.choice([0, rng.randint(0, len(line.play))])]
            line.forgotten = bool(line.play)
        for laid in line.play:
            laid.card, laid.count = card(laid.card), unless_lost(laid.count)
            laid.points = None if laid.count is None else unless_lost(laid.points)
        line.show = unless_lost([unless_lost(points) for points in line.show]) or []
    return lines


def text_of(line):
    words = ["-".join(f"{n}*" if s == line.dealer else str(n) for s, n in enumerate(line.scores))]
    hands = [
        "?" if kept is None else "-".join(kept) + (f" ({'-'.join(thrown)})" if thrown else "")
        for kept, thrown in zip(line.kept, line.thrown, strict=True)
    ]
    words.append(" v ".join(hands))
    if line.crib:
        words += ["crib", *line.crib]
    if line.starter:
        words += ["cut", line.starter]
    if line.play:
        words.append("play")
    for laid in line.play:
        words.append(laid.card)
        if laid.count is not None:
            words.append(f"({laid.count}{'' if laid.points is None else f'-{laid.points}'})")
        words += ["go"] * laid.gos
    if line.forgotten:
        words.append("...")
    if line.show:
        words += ["show", *("?" if points is None else str(points) for points in line.show)]
    return " ".join(words).strip()


def record_of(rules_words, lines):
    return "\n".join([f"rules: {rules_words}", *map(text_of, lines)])
