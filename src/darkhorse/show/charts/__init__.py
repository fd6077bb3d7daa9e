"""Charts, drawn with altair."""
