"""Pools: what entries score, what the prizes are, and what rivals pick."""
