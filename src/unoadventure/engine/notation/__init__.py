"""The words for cards and moves, and how typed text is looked up."""
