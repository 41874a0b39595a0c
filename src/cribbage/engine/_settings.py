"""Every number that was chosen by judgement. Those that were measured are in the tables."""

import attrs


@attrs.frozen(kw_only=True)
class Settings:
    guesses: tuple[int, ...] = (0, 400, 400, 300, 240, 80)
    """How many of the opponent's possible hands are played out, by the cards that we hold."""
    worlds: int = 150
    """With more than two seats: how many ways to deal the hidden cards are played out."""
    thorough: int = 5
    """How many times that effort the commands and reviews spend."""
    our_choices: int = 2
    """At how many of our turns every card is tried. At later ones we go by habit."""
    exact_cards: int = 2
    """With no more hidden cards than this, every possibility is tried, suits included."""
    exact_guesses: int = 2_000
    """How finely those possibilities are weighed. Even the least likely gets one share."""
    bold_one_in: int = 4
    """With their next card, one opponent in so many takes the most points. The rest go by habit."""
    close_finish: int = 14
    """Once a side has no more holes to go than this, the opponent is expected to think too."""
    face_up_share: float = 0.7
    """Then this much of a card's chance is what it would be with both hands face up."""
    face_up_cards: int = 4
    """That is too slow while we hold more cards than this."""
    pegging_decides: tuple[int, int] = (4, 9)
    """With the pone, or the dealer, within so many holes, hands are kept for the play."""
    care_for_the_show: float = 0.4
    """Then the usual rate of keeping a hand is raised to this power, which flattens it."""
    taste_for_low_cards: float = 1.25
    """And it is multiplied by this for each card under five, and divided for each ten-card."""
    surprise: float = 0.03
    """The least likelihood given to any card laid, so that odd play never rules a hand out."""
    near_end: int = 40
    """Once a side has no more holes to go than this, moves are chosen by the chance of winning."""
    pegs_a_card: float = 0.7
    """Roughly what each card in the play pegs. It turns net points into a chance."""
    points_a_game: int = 100
    """Where there is no table of chances: how many points a certain win is worth over a loss."""
    most_counts: int = 25_000
    """How many positions of the play are remembered before they are all forgotten."""


SETTINGS = Settings()
