"""How large things may get."""

MIN_PLAYERS = 2
MAX_PLAYERS = 15
MAX_SEAT_NUMBERS = 100  # With those of the seats that have left.
MAX_BOTS = 1_000  # In a tournament.
MAX_CARDS = 2_000

# Bots stop here unless told otherwise, since a round need not end.
MAX_MOVES = 10_000

MAX_RECORD_BYTES = 10_000_000
MAX_RECORD_MOVES = 100_000
MAX_LINE_LENGTH = 5_000  # Of a move, or an answer that is piped in.
