"""Views as terminal text."""
