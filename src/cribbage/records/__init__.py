"""Games, matches and their JSON. Import the public names from ``cribbage``."""
