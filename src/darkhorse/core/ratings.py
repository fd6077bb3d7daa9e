"""The strength of each team."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np

from darkhorse.core.arrays import Floats, freeze
from darkhorse.core.errors import DarkhorseError, listing
from darkhorse.core.teams import Teams

Unit = Literal["points", "efficiency", "elo", "log-odds", "point-log-odds", "usau"]

# College basketball margins scatter by 11 points about their forecast, over 68 possessions.
LOG_ODDS_PER: dict[Unit, float] = {
    "points": 0.155,
    "efficiency": 0.155 * 0.68,
    "elo": math.log(10) / 400,
    "log-odds": 1.0,
    "point-log-odds": 10.3,  # in a volleyball match
    "usau": 0.0076,
}


@dataclass(frozen=True, eq=False)
class Ratings:
    """Higher is better. The unit stops Elo points being read as log-odds."""

    teams: Teams
    values: Floats
    unit: Unit | None = None
    home: float | None = None
    """The advantage of playing at home, in the same unit, where it was fitted."""
    scale: float | None = None
    """Log-odds per unit, where it was fitted."""
    method: str = "given"
    details: Mapping[str, Floats] = field(default_factory=dict)
    """Further figures per team, such as offence and defence."""
    find_errors: Callable[[], Floats] | None = None

    def __post_init__(self) -> None:
        if self.unit is not None and self.unit not in LOG_ODDS_PER:
            raise DarkhorseError(f"Unknown unit '{self.unit}'. Use {listing([*LOG_ODDS_PER])}.")
        if unrated := [self.teams[team] for team in np.flatnonzero(~np.isfinite(self.values))]:
            raise DarkhorseError(f"The rating of {listing(unrated)} is not a number.")
        freeze(self)

    @classmethod
    def of(cls, ratings: Mapping[str, float], unit: Unit | None = None) -> Self:
        return cls(Teams(ratings), np.array(list(ratings.values()), float), unit)

    def __getitem__(self, team: str) -> float:
        return float(self.values[self.teams.number(team)])

    def __repr__(self) -> str:
        return f"Ratings({len(self.teams):,} teams, {self.method}, in {self.unit or 'no unit'})"

    def with_errors(self, errors: Floats) -> Self:
        return replace(self, find_errors=errors.copy)

    @cached_property
    def errors(self) -> Floats | None:
        """Standard errors. They cost more than the fit, so they wait until they are wanted."""
        return self.find_errors() if self.find_errors else None

    @property
    def log_odds_per_unit(self) -> float:
        if self.unit is None:
            raise DarkhorseError(
                "the ratings have no unit, so they give no chances. Say which with --unit: points "
                "(a game's margin), efficiency (per 100 possessions), elo, log-odds, "
                "point-log-odds or usau."
            )
        return LOG_ODDS_PER[self.unit] if self.scale is None else self.scale
