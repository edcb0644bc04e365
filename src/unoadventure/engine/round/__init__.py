"""The state of a round, and each rule that acts on it."""
