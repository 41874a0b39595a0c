"""The show and the play. Import the public names from ``cribbage``."""
