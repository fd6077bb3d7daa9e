"""Forecasts of the formats that have no exact answer: pool play, and those of your own."""

from collections.abc import Callable

import numpy as np

from darkhorse.core.arrays import Floats, Ints
from darkhorse.core.work import Progress, in_chunks, seeded
from darkhorse.forecast.forecast import MAX_SIMULATIONS, Forecast, check_count
from darkhorse.forecast.pool_play import PoolPlaySimulator
from darkhorse.formats.format import Format
from darkhorse.formats.pool_play import PoolPlay
from darkhorse.games.model import GameModel, pairings

SIMULATIONS = 400_000


def played_out(
    format: PoolPlay | Format,
    model: GameModel,
    simulations: int | None,
    seed: int,
    progress: Progress,
) -> Forecast:
    runs = SIMULATIONS if simulations is None else simulations
    check_count(runs, MAX_SIMULATIONS)
    size, stage_count = len(format.teams), len(format.milestones)
    width, chunk = max(size, stage_count + 1), max(256, 2**18 // size)

    def counted(play: Callable[[int, np.random.Generator], list[Ints]]) -> Floats:
        """`[figure, value, team]`, from `[team, run]` figures."""

        def tally(count: int, random: np.random.Generator) -> Ints:
            figures = play(count, random)
            return np.array([[np.bincount(team, minlength=width) for team in f] for f in figures])

        counts = np.zeros((1, size, width))
        for done, part in enumerate(in_chunks(tally, runs, chunk, seeded(seed))):
            counts = counts + part
            progress("Simulating", done * chunk / runs)
        return counts.swapaxes(1, 2)

    if isinstance(format, Format):
        chances, places = pairings(model, format), None
        (stages,) = counted(lambda count, random: [format.play(chances, count, random)])
    else:
        simulator = PoolPlaySimulator(format, model)
        stages, in_pool = counted(lambda *draws: [(r := simulator.run(*draws)).stages, r.places])
        largest = max(pool.stop - pool.start for pool in format.pools)
        chances, places = simulator.chances, in_pool[:largest] / runs
    at_least = np.cumsum(stages[::-1], axis=0)[::-1][1 : stage_count + 1] / runs
    return Forecast(format, chances, at_least, runs, places)
