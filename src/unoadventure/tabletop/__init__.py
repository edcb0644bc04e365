"""Two games that are not UNO: `poker` and `ticket_to_ride`. The manual is README.md here."""
