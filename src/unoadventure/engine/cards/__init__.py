"""Kinds of card, what they do, and the decks."""
