"""A claim that the cards don't bear out, and how that is said."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, final

import attrs

from cribbage.known import Totals, Way
from cribbage.notation._lines import Laid, name_of
from cribbage.scoring import (
    KnownHand,
    KnownScore,
    LaidCard,
    Score,
    Verdict,
    score_of,
    spoken_score,
    verdict_on,
)

What = Literal["count", "play", "hand", "crib", "deal"]


@final
@attrs.frozen(kw_only=True)
class Miscount:
    """A claim in a :class:`Record` that differs from the count. ``str`` says it in a sentence."""

    line: int
    """Its line in the text or the file, from 1."""
    seat: int | None
    """Who made it, where that is known."""
    what: Literal["count", "play", "hand", "crib", "deal"]
    """The running count; a card's points; a hand; the crib; or all that a side pegged in a deal,
    which is claimed by the scores on the line after it."""
    cards: str
    """The cards as they are written, such as ``"5 5 J K with 4"``. It is empty for a deal."""
    claimed: int
    """The figure that was claimed."""
    right: int
    """The figure that the cards give. If some are not written, it is the least that they could."""
    score: Score = attrs.field(repr=False)
    """What the cards score. A :class:`~cribbage.Card` must have a suit, so where none was written,
    the one in these items means nothing."""
    hint: str | None = attrs.field(default=None, repr=False)
    """The well-known mistake that gives just the number claimed, in words, if there is one."""
    _sentence: str = attrs.field(eq=False, repr=False)

    def as_dict(self) -> dict[str, Any]:
        """Return plain JSON values, as ``cribbage check --json`` prints them.

        >>> from cribbage.notation import Record
        >>> Record("0-0* play 7 8 (15-3)").miscounts[0].as_dict()["spoken"]
        'fifteen for two'
        """
        names = ("line", "seat", "what", "cards", "claimed", "right", "hint")
        spoken = spoken_score(self.score.items, in_play=self.what not in ("hand", "crib"))
        return {name: getattr(self, name) for name in names} | {"spoken": spoken}

    def __str__(self) -> str:
        return self._sentence


class Finding(NamedTuple):
    verdict: Verdict
    miscount: Miscount | None = None  # unless it is right


class Claimant(NamedTuple):
    """Whoever made a claim. Each method gives the finding for one kind of claim."""

    line: int
    seat: int | None
    names: Sequence[str] = ()

    def card(self, laid: Laid, played: LaidCard, count: Verdict, true: Totals) -> list[Finding]:
        """Judge a card's bracket, given the verdict on its count. A right one is one claim."""
        if laid.total is None:
            return []
        _, total, score = played
        why = f"called the count {laid.total}, but {laid.card} makes it {total}"
        if laid.total < total - 10:
            why += f" (write points as ({total}-{laid.total}))"
        findings = [self._found(count, "count", str(laid.card), laid.total, total, [score], why)]
        if laid.points is not None:
            findings.append(self.points(laid.points, played, true))
        return [each for each in findings if each.miscount] or findings[:1]

    def points(self, claimed: int, played: LaidCard, true: Totals) -> Finding:
        card, score, verdict = str(played.card), played.score, verdict_on(claimed, *true)
        spoken = spoken_score(score.items, in_play=True)
        why = f"claimed {claimed}, but {card} pegs {score.total}: {spoken}"
        hint = played.hint(claimed) if verdict == "wrong" else None
        return self._found(verdict, "play", card, claimed, score.total, [score], why, hint)

    def hand(self, claimed: int, hand: KnownHand) -> Finding:
        what: What = "crib" if hand.is_crib else "hand"
        right, it_is = hand.score.total, f"is {hand.score.total}: {spoken_score(hand.score.items)}"
        if not hand.has_every_rank:
            right = hand.possible[0]
            it_is = f"is at least {right}" if claimed < right else "cannot make that"
        why, verdict = f"claimed {claimed}, but the {what} {hand} {it_is}", hand.verdict(claimed)
        hint = hand.hint(claimed)
        return self._found(verdict, what, str(hand), claimed, right, [hand.score], why, hint)

    def deal(self, verdict: Verdict, claimed: int, way: Way, *, is_out: bool) -> Finding:
        """Explain a running score as a sum."""
        parts = Counter[str]()
        for _, part, score in way.awards:
            if score.items or part in ("pegged", "hand", "crib"):
                parts[part] += score.total
        *first, last = [f"{part} {points}" for part, points in parts.items()] or ["nothing"]
        adding = f"{', '.join(first)} and {last} make" if first else f"{last} makes"
        why = f"gained {claimed} in the deal before, but {adding} {parts.total()}"
        if is_out:
            why += ", which ends the game"
        elif way.or_more:
            why += ", besides the play that is left out"
        scores = [award.score for award in way.awards]
        return self._found(verdict, "deal", "", claimed, parts.total(), scores, why)

    def _found(
        self,
        verdict: Verdict,
        what: What,
        cards: str,
        claimed: int,
        right: int,
        scores: Sequence[KnownScore],
        why: str,
        hint: str | None = None,
    ) -> Finding:
        if verdict == "right":
            return Finding(verdict)
        miscount = Miscount(
            line=self.line,
            seat=self.seat,
            what=what,
            cards=cards,
            claimed=claimed,
            right=right,
            score=score_of(item for score in scores for item in score.with_stand_ins().items),
            hint=hint,
            sentence=why if self.seat is None else f"{name_of(self.seat, self.names)} {why}",
        )
        return Finding(verdict, miscount)
