"""Cards, hands, plays and their notation. Import the public names from ``cribbage``."""
