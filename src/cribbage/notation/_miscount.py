"""A claim that the cards don't bear out, and the sentence that explains it."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, final

import attrs

from cribbage._partial import (
    AnyCards,
    PartHand,
    Verdict,
    counts_of,
    hint_from,
    slips_in_the_play,
    verdict_on,
)
from cribbage.cards import total_of
from cribbage.notation._lines import Laid, name_of
from cribbage.notation._pegs import Totals, Way
from cribbage.scoring import Score, score_of, spoken_score

What = Literal["count", "play", "hand", "crib", "deal"]

_MOST_PIPS = 10  # that one card can add to the count


@final
@attrs.frozen(kw_only=True)
class Miscount:
    """A claim in a :class:`Record` that the cards don't bear out. ``str`` gives a sentence."""

    line: int
    """The claim's line in the text or the file, from 1."""
    seat: int | None
    """The seat that made the claim, where that is known."""
    what: Literal["count", "play", "hand", "crib", "deal"]
    """What was claimed: the count in the play; a card's points; a hand; the crib; or all that a
    side pegged in a deal, which is claimed by the scores on the line after it."""
    cards: str
    """The cards as they are written, such as ``"5 5 J K with 4"``. It is empty for a deal."""
    claimed: int
    """The figure that was claimed."""
    right: int
    """The figure that the cards give. If some are not written, it is the least that they could."""
    score: Score = attrs.field(repr=False)
    """What the cards score. Its items hold :ref:`ranks alone <ranks-alone>` where no suit was
    written."""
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
    """The verdict on one claim."""

    verdict: Verdict
    miscount: Miscount | None = None  # None if the claim is right


def miscounts_in(findings: Sequence[Finding], verdict: Verdict) -> tuple[Miscount, ...]:
    """Return the miscounts of those ``findings`` that have this ``verdict``."""
    return tuple([each.miscount for each in findings if each.miscount and each.verdict == verdict])


class Claimant(NamedTuple):
    """Whoever made a claim. Each method gives the finding for one kind of claim."""

    line: int  # its number
    seat: int | None
    names: Sequence[str] = ()  # every player's, by seat

    def card(
        self, laid: Laid, so_far: AnyCards, score: Score, count_verdict: Verdict, true: Totals
    ) -> list[Finding]:
        """Judge the count and points written after the card ``laid``, as in "(15-2)".

        The play ``so_far`` ends with that card, which makes ``score``, and may be claimed as any of
        ``true``. Return a finding for each figure at fault, or just one if both are right.
        """
        if laid.total is None:
            return []
        total = total_of(counts_of(so_far)[-1])
        why = f"called the count {laid.total}, but {laid.card} makes it {total}"
        if laid.total < total - _MOST_PIPS:  # so low that it was probably meant as points
            why += f" (write points as ({total}-{laid.total}))"
        card = str(laid.card)
        findings = [self._found(count_verdict, "count", card, laid.total, total, [score], why)]
        if laid.points is not None:
            findings.append(self.points(laid.points, so_far, score, true))
        return [each for each in findings if each.miscount] or findings[:1]

    def points(self, claimed: int, so_far: AnyCards, score: Score, true: Totals) -> Finding:
        """Judge the points ``claimed`` for a card. The other arguments are as for ``card``."""
        card = str(so_far[-1])
        verdict = verdict_on(claimed, true.sure, true.unsure)
        spoken = spoken_score(score.items, in_play=True)
        why = f"claimed {claimed}, but {card} pegs {score.total}: {spoken}"
        slips = slips_in_the_play(so_far, score) if verdict == "wrong" else ()
        hint = hint_from(slips, claimed - score.total)
        return self._found(verdict, "play", card, claimed, score.total, [score], why, hint)

    def hand(self, claimed: int, hand: PartHand) -> Finding:
        """Judge the points ``claimed`` for a hand or crib."""
        what: What = "crib" if hand.is_crib else "hand"
        if hand.has_every_rank:
            right = hand.score.total
            it_is = f"is {right}: {spoken_score(hand.score.items)}"
        else:
            right = hand.possible[0]
            it_is = f"is at least {right}" if claimed < right else "cannot make that"
        why = f"claimed {claimed}, but the {what} {hand} {it_is}"
        verdict, hint = hand.verdict(claimed), hand.hint(claimed)
        return self._found(verdict, what, str(hand), claimed, right, [hand.score], why, hint)

    def deal(self, verdict: Verdict, claimed: int, way: Way, *, is_out: bool) -> Finding:
        """Return the finding, with this ``verdict``, on a side's ``claimed`` gain over a deal.

        Its sentence adds up the points of ``way``. ``is_out`` says that those end the game.
        """
        parts = Counter[str]()
        for _, part, points, _ in way.pegged:
            if points or part in ("pegged", "hand", "crib"):
                parts[part] += points
        *first, last = [f"{part} {points}" for part, points in parts.items()] or ["nothing"]
        adding = f"{', '.join(first)} and {last} make" if first else f"{last} makes"
        why = f"gained {claimed} in the deal before, but {adding} {parts.total()}"
        if is_out:
            why += ", which ends the game"
        elif way.or_more:
            why += ", besides the play that is left out"
        scores = [each.score for each in way.pegged]
        return self._found(verdict, "deal", "", claimed, parts.total(), scores, why)

    def _found(
        self,
        verdict: Verdict,
        what: What,
        cards: str,
        claimed: int,
        right: int,
        scores: Sequence[Score],
        why: str,
        hint: str | None = None,
    ) -> Finding:
        """Return a finding. Unless it is right, it has a :class:`Miscount` that says ``why``."""
        if verdict == "right":
            return Finding(verdict)
        miscount = Miscount(
            line=self.line,
            seat=self.seat,
            what=what,
            cards=cards,
            claimed=claimed,
            right=right,
            score=score_of(item for score in scores for item in score.items),
            hint=hint,
            sentence=why if self.seat is None else f"{name_of(self.seat, self.names)} {why}",
        )
        return Finding(verdict, miscount)
