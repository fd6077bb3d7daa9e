"""Each team's chance of each stage."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from darkhorse.core.arrays import Floats, Ints, freeze
from darkhorse.core.errors import DarkhorseError
from darkhorse.core.work import Progress, in_chunks, seeded, silent
from darkhorse.forecast.knockouts import advance
from darkhorse.formats.tournament import Tournament

MAX_SIMULATIONS = 10**10
MAX_STORED_GAMES = 10**9


@dataclass(frozen=True, eq=False)
class Forecast:
    tournament: Tournament
    pairings: Floats
    """`[winner, loser]` chances, with the games already played made certain."""
    chances: Floats
    """`[stage, team]`: the chance of getting through the stage."""
    simulations: int | None = None

    def __post_init__(self) -> None:
        freeze(self)

    def __getitem__(self, team: str) -> list[float]:
        return list(self.chances[:, self.tournament.teams.number(team)].tolist())

    def __repr__(self) -> str:
        how = f"{self.simulations:,} simulations" if self.simulations else "exact"
        return f"Forecast({len(self.tournament.teams)} teams, {how})"

    @property
    def errors(self) -> Floats:
        """Standard errors of the simulation; zero for an exact forecast."""
        return np.sqrt(self.chances * (1 - self.chances) / (self.simulations or np.inf))

    @property
    def shown_chances(self) -> Floats:
        """Exactly 0 or 1 only where that is certain, not where the runs happened to agree."""
        alive = advance(self.tournament, 0.5 * (self.pairings > 0)) > 0
        rivals = np.zeros(len(self.tournament.slots) + 1)
        np.add.at(rivals, self.tournament.paths, alive)
        certain = (rivals[self.tournament.paths] == 1) | (self.tournament.paths < 0)
        return np.where(alive, np.where(certain, 1, self.chances.clip(1e-12, 1 - 1e-12)), 0)

    def outcomes(self, count: int, seed: int = 0) -> Ints:
        """`[outcome, game]`: the winners in `count` random tournaments."""
        from darkhorse.forecast.simulate import Simulator

        _check_count(count, MAX_STORED_GAMES // len(self.tournament.slots))
        simulator = Simulator(self.tournament, self.pairings)
        chunks = in_chunks(simulator.outcomes, count, simulator.chunk, seeded(seed))
        return np.concatenate(list(chunks))

    def to_dict(self) -> dict[str, Any]:
        draw, errors = self.tournament, self.errors
        teams = [
            {
                "team": name,
                "seed": int(draw.seeds[team]) or None,
                "region": draw.regions[team],
                "chances": self.chances[:, team].tolist(),
                "errors": errors[:, team].tolist(),
            }
            for team, name in enumerate(draw.teams)
        ]
        exact = self.simulations is None
        return {
            "exact": exact,
            "simulations": self.simulations,
            "stages": draw.milestones,
            "teams": teams,
        }


def forecast(
    tournament: Tournament,
    pairings: Floats,
    simulations: int | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Forecast:
    pairings = tournament.pinned(pairings)
    if simulations is None:
        chances = np.minimum(advance(tournament, pairings), 1)
        return Forecast(tournament, pairings, chances)

    from darkhorse.forecast.simulate import Simulator

    _check_count(simulations, MAX_SIMULATIONS)
    simulator = Simulator(tournament, pairings)
    size = 16 * simulator.chunk
    tally = np.zeros(simulator.tally_shape, np.int64)
    for done, part in enumerate(in_chunks(simulator.tally, simulations, size, seeded(seed))):
        tally += part
        progress("Simulating", done * size / simulations)
    chances = np.where(tournament.paths < 0, 1, simulator.wins(tally) / simulations)
    return Forecast(tournament, pairings, chances, simulations)


def _check_count(count: int, most: int) -> None:
    if not 1 <= count <= most:
        raise DarkhorseError(f"Ask for 1 to {most:,} simulations, not {count:,}.")
