"""Each team's chance of each pool place and each round of the playoff."""

import numpy as np

from darkhorse.core.arrays import Ints
from darkhorse.core.work import Progress, in_chunks, seeded
from darkhorse.forecast.forecast import MAX_SIMULATIONS, Forecast, check_count
from darkhorse.forecast.pool_play import PoolPlaySimulator
from darkhorse.formats.pool_play import PoolPlay
from darkhorse.games.model import GameModel

SIMULATIONS = 400_000


def pool_forecast(
    format: PoolPlay, model: GameModel, simulations: int | None, seed: int, progress: Progress
) -> Forecast:
    simulations = SIMULATIONS if simulations is None else simulations
    check_count(simulations, MAX_SIMULATIONS)
    simulator = PoolPlaySimulator(format, model)
    place_count = max(pool.stop - pool.start for pool in format.pools)
    stage_count = len(format.milestones)
    width = max(place_count, stage_count + 1)

    def tally(count: int, random: np.random.Generator) -> Ints:
        runs = simulator.run(count, random)
        parts = runs.places, runs.stages
        return np.array([[np.bincount(team, minlength=width) for team in part] for part in parts])

    counts = np.zeros((2, len(format.teams), width))
    for done, part in enumerate(in_chunks(tally, simulations, simulator.chunk, seeded(seed))):
        counts += part
        progress("Simulating", done * simulator.chunk / simulations)
    at_least = np.cumsum(counts[1].T[::-1], axis=0)[::-1][1 : stage_count + 1] / simulations
    places = counts[0].T[:place_count] / simulations
    return Forecast(format, simulator.chances, at_least, simulations, places)
