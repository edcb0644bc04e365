"""What the commands `simulate` and `tournament` share."""
