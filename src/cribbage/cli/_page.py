"""Write reviews as one web page, which runs no script and fetches nothing."""

from collections.abc import Iterator, Sequence
from html import escape

from cribbage._checks import printable
from cribbage._drawing import draw_cards
from cribbage.cards import names
from cribbage.cli._common import percent
from cribbage.cli._reviewed_game import ReviewedGame, Summary, cost_of, reasons, summaries_of
from cribbage.engine import Scheme
from cribbage.notation import Record, comments_on_deals, view_in
from cribbage.players import ReviewedMove

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --rule: #8886; --bad: #b3261e; --good: #1b6b3a }
@media (prefers-color-scheme: dark) {
  :root { --bad: #ff9d94; --good: #86d9a4 }
  section > svg { filter: invert(0.9) hue-rotate(180deg) }
}
body { font: 1rem/1.45 system-ui, sans-serif; max-width: 44rem; margin: auto; padding: 1rem;
  overflow-wrap: anywhere }
h1 { font-size: 1.6rem } h2 { font-size: 1.25rem; margin-top: 2rem } h3 { font-size: 1rem }
svg { display: block; max-width: 100%; height: auto }
table { border-collapse: collapse; overflow-wrap: normal; font-variant-numeric: tabular-nums }
th, td { padding: 0.25rem 0.3rem; border-bottom: 1px solid var(--rule); text-align: right }
tr > :first-child { text-align: left; padding-left: 0 }
article { border-top: 1px solid var(--rule); break-inside: avoid }
.cards { display: flex; flex-wrap: wrap; gap: 0.5rem 1rem }
figure { margin: 0 } figure svg { zoom: 0.7 } figcaption, .note { font-size: 0.85rem; opacity: 0.8 }
.best { color: var(--good) } .yours { color: var(--bad) }
@media (max-width: 30rem) { table { font-size: 0.85rem } }
</style>"""


def page(games: Sequence[ReviewedGame], *, good_too: bool) -> str:
    """Return the HTML: the summaries, then each game's errors, or with ``good_too`` every move."""
    parts = [_HEAD, _element("title", "Cribbage review"), _element("h1", "Cribbage review")]
    for summary in summaries_of(games):
        parts += _summary(summary)
    for game in games:
        parts += ["<section>", *_game(game, good_too=good_too), "</section>"]
    return "\n".join([*parts, "</html>\n"])


def _element(name: str, text: object, css_class: str = "") -> str:
    """Return the HTML element ``name`` around ``text``. All text passes here, and is escaped."""
    attributes = f' class="{css_class}"' if css_class else ""
    return f"<{name}{attributes}>{escape(printable(str(text)))}</{name}>"


def _summary(summary: Summary) -> Iterator[str]:
    """Yield the HTML of a summary: its heading, its table and its notes."""
    yield from (_element("h2", summary.heading), "<table>")
    for number, row in enumerate(summary.rows):
        tag = "th" if number == 0 else "td"
        yield f"<tr>{''.join(_element(tag, cell) for cell in row)}</tr>"
    yield "</table>"
    yield from (_element("p", note) for note in summary.notes)


def _game(found: ReviewedGame, *, good_too: bool) -> Iterator[str]:
    """Yield the HTML of one game: its tags, chart and totals, and an article for each move."""
    yield _element("h2", found.heading)
    comments = {}
    if isinstance(found.game, Record):
        comments = comments_on_deals(found.game)
        tags = [f"{k}: {text}" for k, text in found.game.tags.items() if k.lower() != "players"]
        yield _element("p", "; ".join(tags), "note")
    yield found.review.picture()
    yield from (_element("p", line) for line in found.closing_lines())
    for move in found.moves_to_show(good_too=good_too):
        yield from ("<article>", *_move(move, found.review.scheme))
        yield _element("p", f"{move.position} {comments.get(move.deal, '')}".strip(), "note")
        yield "</article>"


def _move(move: ReviewedMove, scheme: Scheme) -> Iterator[str]:
    """Yield the HTML of one move: what it cost, the cards in view, and the reasons."""
    view, said = view_in(move.position), move.as_dict()
    yield _element("h3", f"Deal {move.deal}: {said['played']} ({move.grade})")
    role = "dealer" if said["dealer"] else "pone"
    text = f"You were {role}, with {view.scores[0]} to their {view.scores[1]}. "
    text += f"The best move wins {percent(move.chance)}."
    if move.grade != "best":
        text += f" This cost {cost_of(move, scheme)}."
    yield _element("p", text)
    yield '<div class="cards">'
    groups = {
        "Your cards": view.hand or view.held,  # once all are laid, those that were held
        f"The count, at {view.total}": view.play,
        "Starter": [view.starter] if view.starter else [],
    }
    for caption, cards in groups.items():
        if cards:
            picture = draw_cards(cards, title=names(cards))
            yield f"<figure>{picture}{_element('figcaption', caption)}</figure>"
    yield "</div>"
    for name, why in reasons(move):
        whose = "best" if name == said["best"] else "yours"
        label = _element("b", f"{whose.capitalize()}: {name}.", css_class=whose)
        sentence = f"{why[:1].upper()}{why[1:]}."  # capitalize() would lower the cards' letters
        yield f"<p>{label} {_element('span', sentence)}</p>"
