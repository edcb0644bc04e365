"""`strong_bot`, and all that it alone needs."""
