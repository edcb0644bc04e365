"""How UNO looks in the terminal. Nothing here asks a question or changes a game."""
