"""How large things may get."""

MIN_PLAYERS = 2
MAX_PLAYERS = 10
MAX_CARDS = 2_000

# Bots stop here unless told otherwise, since a round need not end.
MAX_MOVES = 10_000

MAX_RECORD_BYTES = 10_000_000
MAX_RECORD_MOVES = 100_000
