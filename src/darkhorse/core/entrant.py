"""One row of a bracket."""

from dataclasses import dataclass

from darkhorse.core.teams import name_key


@dataclass(frozen=True)
class Entrant:
    team: str
    seed: int = 0
    region: str = ""
    hosts: int = 0
    """How many rounds the team plays at home."""
    id: str = ""
    """Kaggle's, by which a submission names the team."""

    @property
    def is_bye(self) -> bool:
        return name_key(self.team).strip("()") == "bye"
