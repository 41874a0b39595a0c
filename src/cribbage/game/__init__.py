"""The reducer and its views. Import the public names from ``cribbage``."""
