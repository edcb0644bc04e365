"""A game with people in it: who plays, what they see and what they are asked."""
