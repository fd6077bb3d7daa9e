"""The search for the best entries, and the reasons for them."""
