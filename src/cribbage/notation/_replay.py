"""Play one written deal through the reducer, and check its claims.

Two states run side by side. The cards go through one whose board has no end. The points go on the
other, as the players pegged them, so that a miscount or a stand-in card cannot derail the deal.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import attrs

from cribbage.cards import Play, writer
from cribbage.errors import IllegalActionError
from cribbage.game import (
    Action,
    Challenge,
    Claim,
    Cut,
    Deal,
    Discard,
    Event,
    Phase,
    PlayCard,
    Resign,
    Scored,
    Show,
    State,
    View,
    apply,
    award,
    is_claimed,
    legal_actions,
    new_game,
    nth_shown,
    sides_out,
    step,
    view_for,
)
from cribbage.notation._miscount import Miscount, What
from cribbage.notation._parser import placed, side_scores
from cribbage.notation._parts import Call, DealLine, Laid
from cribbage.notation._stand_ins import real_cards
from cribbage.rules import MAX_TARGET, Rules, opponent_of, seats_of
from cribbage.scoring import (
    NOTHING,
    Score,
    ScoreKind,
    bare_points,
    count_known,
    itemise,
    next_turn,
    peg_last_laid,
    possible_totals,
    score_of,
)


class Moment(NamedTuple):
    cards: State
    board: State

    def view(self, seat: int) -> View:
        """Return a seat's view. It still has stand-ins for the cards that were not written."""
        board = {name: getattr(self.board, name) for name in ("rules", "scores", "back_pegs")}
        if self.board.outcome:
            board |= {"phase": Phase.OVER, "to_act": (), "outcome": self.board.outcome}
        return attrs.evolve(view_for(self.cards, seat), **board)


@attrs.define
class Leeway:
    """How far a side's next written score may be from its peg, without a further miscount."""

    by_claims: set[int] = attrs.Factory(lambda: {0})
    by_suits: set[int] = attrs.Factory(lambda: {0})
    unlimited: bool = False  # some of its points were never written


@lru_cache(maxsize=16)
def _endless(rules: Rules) -> Rules:
    return attrs.evolve(rules, target=MAX_TARGET, pone_bonus=0, stinkhole=False)


def replay(line: DealLine, rules: Rules, *, followed: bool, finish: bool) -> "Replay":
    """Play a line. With ``followed``, another line comes after it, so the deal was played out.

    With ``finish``, a complete play implies its show.
    """
    scores = side_scores(line, rules)
    for side in sides_out(rules, scores):
        raise line.fault(f"the game is over at {scores[side]}", f"score {seats_of(rules, side)[0]}")
    with placed(line.number, line.columns.get("play", 1)):
        if line.now:
            pegged = Replay(
                line, _endless(rules), (0,) * rules.sides, followed, finish
            ).board.scores
            scores = tuple([now - points for now, points in zip(scores, pegged, strict=True)])
            # A position may follow a miscount that it does not show, but a record shows them all.
            if min(scores) < 0 and finish and not rules.muggins:
                raise line.fault("these scores are less than was pegged in this deal", "score 0")
        return Replay(line, rules, scores, followed, finish)


class Replay:
    """One deal, played as far as it is written."""

    def __init__(
        self, line: DealLine, rules: Rules, scores: tuple[int, ...], followed: bool, finish: bool
    ) -> None:
        assert line.dealer is not None
        self.line, self.rules, self.start = line, rules, scores
        self.cards = new_game(_endless(rules), line.dealer)
        self.board = attrs.evolve(new_game(rules, line.dealer), scores=scores, back_pegs=scores)
        self.actions: list[tuple[Moment, Action]] = []
        self.miscounts: list[Miscount] = []
        self.unsure: list[Miscount] = []
        self.claims = self.bare = self.unknown = self._count_off_by = 0
        self.awards: list[Scored] = []
        self.pegging: list[int] | None = None  # by seat, once a written play is complete
        self.shows: list[tuple[int, bool, int]] = []  # seat, whether the crib, points
        self.leeway = [Leeway() for _ in scores]
        self.certain, self.won_by_claim, self._stopped = True, False, False
        if line.is_dealt or followed:
            self._deal(followed, finish)
        if line.resigned is not None:
            self._check_not_over("resign")
            self.actions.append((self.now, Resign(line.resigned)))
            self.board = apply(self.board, Resign(line.resigned))

    @property
    def now(self) -> Moment:
        return Moment(self.cards, self.board)

    def _deal(self, followed: bool, finish: bool) -> None:
        line = self.line
        followed = followed and line.resigned is None
        real = real_cards(line, self.rules, whole=followed)
        self.bare, self.unknown, self.certain = real.bare, real.unknown, real.certain
        deal = Deal([k + t for k, t in zip(real.kept, real.thrown, strict=True)], real.from_pack)
        self._act(deal, "hands")
        if not line.now:  # only the real board knows whether there is a bonus
            self.board, events = step(self.board, deal)
            self.awards += _awards(events)
        throwers = [seat for seat, cards in enumerate(real.thrown) if cards]
        if line.order and sorted(line.order) != throwers:
            raise line.fault("the order must name each seat that has thrown, once", "order")
        for seat in line.order or throwers:
            self._act(Discard(seat, real.thrown[seat]), "hands")
        if real.starter is None:
            return
        self._peg(self._act(Cut(real.starter), "cut"))
        if real.starter.bit & self.unknown:
            self._allow(self.cards.dealer, by_suits={2})
        for laid, (seat, card) in zip(line.play or [], real.laid, strict=True):
            self._lay(laid, PlayCard(seat, card))
        self._end(followed, finish)

    def _end(self, followed: bool, finish: bool) -> None:
        """Go from the last card that is written to the show, if the line gets that far."""
        line, rules = self.line, self.rules
        if self.cards.phase is Phase.SHOW:
            awards = [e for e in self.awards if e.score.items[0].kind is not ScoreKind.PONE_BONUS]
            self.pegging = [
                sum([e.score.total for e in awards if e.seat == s]) for s in range(rules.players)
            ]
        elif (followed or line.show is not None) and not self.board.outcome:
            if line.play:
                raise line.fault("the play is unfinished", line.play[-1].column)
            self._skip_the_play()
        calls = line.show or []
        if len(calls) > rules.players + 1:
            raise line.fault(f"a show has {rules.players + 1} counts", calls[-1].column)
        for call in calls:
            self._show(call)
        if followed or (finish and line.show is None and line.resigned is None):
            if self._stopped and followed:
                self._check_not_over("play")
            while self.cards.phase is Phase.SHOW and not self.board.outcome:
                self._show(Call(line.columns.get("show", 1)))

    def _skip_the_play(self) -> None:
        self.certain = False
        for leeway in self.leeway:
            leeway.unlimited = True
        while self.cards.phase is not Phase.SHOW:
            self.cards = apply(self.cards, legal_actions(self.cards)[0])

    def _lay(self, laid: Laid, action: PlayCard) -> None:
        before = self.cards.play
        awards = self._act(action, laid.column)
        if laid.count is not None or is_claimed(self.rules, action):
            self._check_card(laid, action, before, awards)
        else:
            self._refuse_calls(laid.call, laid.call.claim, laid.column)
            self._peg(awards)

    def _check_card(self, laid: Laid, action: PlayCard, before: Play, awards: list[Scored]) -> None:
        seat, play, name = action.seat, before.add(action.card), str(laid.card)
        score = peg_last_laid(play.cards, play.total)
        if laid.count is not None:
            self.claims += 1
            # A slip in the count is carried along by the counts after it, and is reported once.
            if laid.count - play.total not in (0, self._count_off_by if before else 0):
                self._wrong(seat, "count", name, laid.count, score, play.total)
            self._count_off_by = laid.count - play.total
        if is_claimed(self.rules, action):
            claim = laid.call.claim
            if claim is None and laid.points is not None:
                go = next_turn(self.cards.hands, play, seat, self.rules.single_count).go
                claim = max(0, laid.points - (go.total if go else 0))
            self._call(
                seat, attrs.evolve(laid.call, claim=claim, column=laid.column), score, "play", name
            )
            return
        self._refuse_calls(laid.call, laid.call.claim, laid.column)
        board, so_far = self.board, len(self.awards)
        self._peg(awards)
        made = score_of(item for event in self.awards[so_far:] for item in event.score.items)
        # A go that comes after the winning points may be claimed, or not.
        with_go = sum([event.score.total for event in awards]) if self.board.outcome else made.total
        if laid.points not in (None, made.total, with_go):
            self.board = board
            del self.awards[so_far:]
            self._peg_as_claimed(seat, "play", name, laid.points, made)
        self.won_by_claim = laid.points is not None

    def _show(self, call: Call) -> None:
        self._check_not_over(call.column)
        shown = nth_shown(self.cards, self.cards.shows + 1)
        seat, hand, starter, is_crib = shown.seat, shown.cards, shown.starter, shown.is_crib
        self._act(Show(seat), call.column)
        what: What = "crib" if is_crib else "hand"
        write, claim = writer(self.bare), call.claim
        name = f"{write(hand)} with {write([starter])}"
        self.won_by_claim = claim is not None
        if not self.rules.muggins:
            self._refuse_calls(call, None, call.column)
        if self.unknown & (hand.mask | starter.bit):
            if claim is not None and claim > self.rules.best_hand:
                raise self.line.fault(f"no hand scores {claim}", call.column)
            self.leeway[self.rules.side_of(seat)].unlimited |= claim is None
            if claim is not None:
                self.shows.append((seat, is_crib, claim))
            self._take_on_trust(seat, call, bare_points(ScoreKind.CLAIM, claim or 0))
            return
        score = count_known(hand, starter, self.bare, crib=is_crib)
        totals = {score.total}
        if self.bare & (hand.mask | starter.bit) and claim != score.total:
            totals |= possible_totals(hand, starter, self.bare, crib=is_crib)
        self.shows.append((seat, is_crib, claim if claim in totals else score.total))
        if claim is None:
            self._allow(seat, by_suits={total - score.total for total in totals})
        if claim is not None and claim != score.total and claim in totals:
            self.claims += 1
            self.unsure.append(self._miscount(seat, what, name, claim, score, score.total))
            self._take_on_trust(seat, call, bare_points(ScoreKind.CLAIM, claim))
        elif self.rules.muggins and itemise(hand, starter, is_crib).total == score.total:
            self._call(seat, call, score, what, name)
        elif claim is None or claim == score.total:
            self.claims += claim is not None
            self._take_on_trust(seat, call, score)
        else:
            self.claims += 1
            self._take_on_trust(seat, call, NOTHING)
            self._peg_as_claimed(seat, what, name, claim, score)

    def _call(self, seat: int, call: Call, score: Score, what: What, name: str) -> None:
        """Muggins: make the claim and the challenge. Left out, they are right and silent."""
        if call.due == "claim":
            self._stopped = True
            return
        claim = score.total if call.claim is None else call.claim
        self.claims += call.claim is not None
        if claim != score.total:
            self._wrong(seat, what, name, claim, score, score.total)
        self._peg(self._act(Claim(seat, claim), call.column))
        if self.cards.phase is not Phase.CHALLENGE or self.board.outcome:
            if call.due or call.muggins:
                raise self.line.fault("no challenge follows an overclaim or a win", call.column)
        elif call.due:
            self._stopped = True
        else:
            self._peg(self._act(Challenge(self.cards.to_act[0], call.muggins or 0), call.column))
        self.won_by_claim = True

    def _take_on_trust(self, seat: int, call: Call, score: Score) -> None:
        """Peg a hand whose stand-ins the reducer might count differently."""
        self._peg([Scored(seat, score)])
        while self.cards.phase in (Phase.CLAIM, Phase.CHALLENGE):
            self.cards = apply(self.cards, legal_actions(self.cards)[0])
        for leeway in self.leeway:
            leeway.unlimited |= bool(call.muggins)

    def _peg_as_claimed(self, seat: int, what: What, name: str, claim: int, score: Score) -> None:
        self._wrong(seat, what, name, claim, score, score.total)
        self._peg([Scored(seat, bare_points(ScoreKind.CLAIM, claim))])
        # The players may have put it right, or the opponent may have taken the difference.
        self._allow(seat, by_claims={score.total - claim})
        self._allow(opponent_of(self.rules, seat), by_claims={abs(score.total - claim)})

    def _act(self, action: Action, where: int | str) -> list[Scored]:
        """Carry out an action with the cards, and return its awards without pegging them."""
        self._check_not_over(where)
        self.actions.append((self.now, action))
        try:
            self.cards, events = step(self.cards, action)
        except IllegalActionError as error:
            raise self.line.fault(str(error), where) from None
        self.won_by_claim = False
        return _awards(events)

    def _peg(self, awards: list[Scored]) -> None:
        for each in awards:
            if not self.board.outcome:
                self.board, events = award(self.board, each.seat, each.score)
                self.awards += _awards(events)

    def _check_not_over(self, where: int | str) -> None:
        if self.board.outcome:
            scores = "-".join(map(str, self.board.scores))
            raise self.line.fault(f"the game is over before this, at {scores}; stop there", where)
        if self._stopped and where != "resign":
            raise self.line.fault("a claim or a challenge is still due before this", where)

    def _refuse_calls(self, call: Call, claim: int | None, column: int) -> None:
        if claim is not None or call.muggins is not None or call.due:
            raise self.line.fault("these rules have no muggins here; see the rules line", column)

    def _allow(
        self, seat: int, by_claims: Iterable[int] = (), by_suits: Iterable[int] = ()
    ) -> None:
        leeway = self.leeway[self.rules.side_of(seat)]
        leeway.by_claims |= {old + new for new in by_claims for old in leeway.by_claims}
        leeway.by_suits |= {old + new for new in by_suits for old in leeway.by_suits}

    def _wrong(
        self, seat: int, what: What, name: str, claim: int, score: Score, right: int
    ) -> None:
        self.miscounts.append(self._miscount(seat, what, name, claim, score, right))

    def _miscount(
        self, seat: int, what: What, name: str, claim: int, score: Score, right: int
    ) -> Miscount:
        return Miscount(
            line=self.line.number,
            seat=seat,
            what=what,
            cards=name,
            claimed=claim,
            right=right,
            score=score,
        )


def _awards(events: Iterable[Event]) -> list[Scored]:
    return [event for event in events if type(event) is Scored]
