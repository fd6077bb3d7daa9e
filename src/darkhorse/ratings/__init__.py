"""Results to ratings."""
