"""Kinds of card, what they do, how they are spelled, and the decks."""
