"""What several packages share. None of it is public."""
