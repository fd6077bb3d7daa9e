"""The base for a format of your own."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Self

import numpy as np

from darkhorse.core.arrays import Floats, Ints
from darkhorse.core.errors import DarkhorseError
from darkhorse.core.results import Results
from darkhorse.core.teams import Teams


class Format(ABC):
    """A subclass names its milestones and plays itself out. darkhorse counts how far teams get."""

    milestones: Sequence[str]

    def __init__(self, teams: Iterable[str]) -> None:
        self.teams = Teams(teams)
        self.seeds: Ints = np.zeros(len(self.teams), int)
        self.regions = ("",) * len(self.teams)

    @abstractmethod
    def play(self, chances: Floats, runs: int, random: np.random.Generator) -> Ints:
        """`[team, run]`: how many milestones each team reaches, given `[winner, loser]` chances."""

    def venues(self) -> Floats:
        """`[team, team]`: 1 if the first would be at home, -1 if the second would."""
        return np.zeros((len(self.teams), len(self.teams)))

    def given(self, results: Results, places: Sequence[str] = ()) -> Self:
        raise DarkhorseError(f"{type(self).__name__} takes no results. Give it a method `given`.")
