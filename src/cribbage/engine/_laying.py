"""Value each card that can be laid in a two-player game."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from operator import mul

from cribbage.engine._beliefs import Guess, guesses, is_exact
from cribbage.engine._board import Board, TheShow, crib_odds, our_hand_odds, their_hand_odds
from cribbage.engine._certainties import sure_things_first, without_dominated_first
from cribbage.engine._choice import Choice, best_first
from cribbage.engine._counts import graph_for, ranks_of
from cribbage.engine._face_up import FaceUp
from cribbage.engine._model import Model
from cribbage.engine._odds import NO_POINTS, tidied
from cribbage.engine._search import Goal, Search, Worth
from cribbage.engine._settings import SETTINGS
from cribbage.game import Phase
from cribbage.known import KnownPlayCard, KnownView


class ThePlay:
    """One seat's prospects part-way through the play."""

    def __init__(self, view: KnownView, model: Model, total: int) -> None:
        """``total`` is the number of guesses to make at the opponent's hand."""
        self._view, self._model, self.board = view, model, Board(view, model)
        self._ours, self._guesses = ranks_of(view.hand), guesses(view, model, total)
        chance = self._show.after_the_play if self.board.near_end else None
        self._goal = Goal(self.board.holes, chance, view.rules)
        graph = graph_for(model)
        self._count = graph.start([card.rank for card in view.play])
        self._total, self._new_count = total, graph.count((), 0)
        self._search = Search(self._guesses, self._goal, self._new_count)

    def choices(self) -> list[Choice]:
        view, board = self._view, self.board
        worths, sign = self._search.laying(self._count, self._ours), -1 if view.rules.lowball else 1
        for rank, worth in worths.items():
            worths[rank] = self._tempered(worth, partial(self._laid_face_up, rank))
        choices = []
        for card in dict.fromkeys(reversed(view.playable)):
            worth, now = worths[card.rank], self._count.points[card.rank]
            points = {"now": sign * now, "later": worth.points - sign * now}
            choice = Choice(KnownPlayCard(view.seat, card), points)
            if board.near_end:
                choice = choice._replace(prospects=tidied(worth.chance))
            if board.has_table:
                choice = choice._replace(
                    chance=partial(self._chance, worth), stages=partial(self._stages, now, worth)
                )
            choices.append(choice)
        if not board.near_end:
            return best_first(choices)
        choices = sure_things_first(view, best_first(choices))
        if is_exact(view):
            return without_dominated_first(
                choices, self._guesses, lambda card, each: self._laid_face_up(card.rank, each)
            )
        return choices

    def chance_while_waiting(self) -> float:
        """Give the chance when it is their turn, or when a call in muggins is yet to be made."""
        view = self._view
        ours_last = bool(view.laid) and view.laid[-1].seat == view.seat
        # If it is their turn they can play, and then it is all one who laid last.
        we_laid_last = ours_last or view.phase is Phase.PLAY
        worth = self._search.waiting(self._count, self._ours, we_laid_last=we_laid_last)

        def face_up(theirs: Guess) -> float:
            return self._face_up.waiting(self._count, self._ours, theirs, we_laid_last=we_laid_last)

        return self._chance(self._tempered(worth, face_up))

    def _tempered(self, worth: Worth, face_up: Callable[[Guess], float]) -> Worth:
        """In a close finish, habits are a poor guide to a good opponent, who plays for the game.

        So mix in the chance with both hands face up, where it does just that.
        """
        if not self._close_guesses:
            return worth
        weights = [each.weight for each in self._close_guesses]
        chance = sum(map(mul, map(face_up, self._close_guesses), weights)) / sum(weights)
        return worth._replace(
            chance=worth.chance + SETTINGS.face_up_share * (chance - worth.chance)
        )

    def _laid_face_up(self, rank: int, theirs: Guess) -> float:
        return self._face_up.laying(rank, self._count, self._ours, theirs)

    @cached_property
    def _face_up(self) -> FaceUp:
        return FaceUp(
            self.board.holes, self._show.after_the_play, self._view.rules, self._new_count
        )

    @cached_property
    def _close_guesses(self) -> Sequence[Guess]:
        """The holdings to play face up. There are none unless it is a close finish."""
        too_many_cards = len(self._ours) > SETTINGS.face_up_cards
        if too_many_cards or min(self.board.holes) > SETTINGS.close_finish:
            return ()
        return guesses(self._view, self._model, max(1, self._total // 2))

    def _chance(self, worth: Worth) -> float:
        if self.board.near_end:
            return tidied(worth.chance)
        # Far from the end a point is a point, whoever pegs it and however sure it is.
        to_lay = len(self._ours) + len(self._guesses[0].ranks)
        each = to_lay * SETTINGS.pegs_a_card / (4 if self._view.rules.single_count else 2)
        lead = -worth.points if self._view.rules.lowball else worth.points
        each = max(each, abs(lead) / 2)  # or one side would peg less than nothing
        return tidied(self._blind_show.between(each + lead / 2, each - lead / 2))

    def _stages(self, now: int, worth: Worth) -> dict[str, float]:
        board, at_once = (self._blind_show.after_the_play(points, 0) for points in (0, now))
        return {"board": board, "now": at_once, "later": self._chance(worth)}

    @cached_property
    def _show(self) -> TheShow:
        """The show without their hand, which each guess supplies for itself if it can."""
        if self._view.starter is None:
            return self._blind_show
        return TheShow(
            self.board, our_hand_odds(self._view), NO_POINTS, crib_odds(self._view, self._model)
        )

    @cached_property
    def _blind_show(self) -> TheShow:
        view, model = self._view, self._model
        theirs = their_hand_odds(view, model, self._guesses)
        return TheShow(self.board, our_hand_odds(view), theirs, crib_odds(view, model))


def weigh_cards(view: KnownView, model: Model, effort: float) -> list[Choice]:
    return ThePlay(view, model, guesses_for(view, effort)).choices()


def guesses_for(view: KnownView, effort: float) -> int:
    return max(1, round(SETTINGS.guesses[max(1, len(view.hand))] * effort))
