"""Printing, reading and signals. Nothing here knows the rules of a game."""
