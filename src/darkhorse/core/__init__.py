"""The types and helpers that every step shares."""
