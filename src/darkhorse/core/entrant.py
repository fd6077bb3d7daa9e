"""One row of a bracket."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Entrant:
    team: str
    seed: int = 0
    region: str = ""
    hosts: int = 0
    """How many rounds the team plays at home."""
