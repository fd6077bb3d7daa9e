"""The fantasy points of one division's teams."""

import numpy as np

from darkhorse.contests.fantasy import Contest, FantasyRules
from darkhorse.core.arrays import Floats, Ints
from darkhorse.core.errors import DarkhorseError
from darkhorse.forecast.knockouts import advance
from darkhorse.forecast.pool_play import PoolPlaySimulator
from darkhorse.forecast.simulate import Simulator
from darkhorse.formats.any import AnyFormat
from darkhorse.formats.pool_play import PoolPlay
from darkhorse.formats.tournament import Tournament
from darkhorse.games.model import GameModel, pairings


class KnockoutPoints:
    def __init__(self, rules: FantasyRules, draw: Tournament, model: GameModel) -> None:
        chances = draw.pinned(pairings(model, draw))
        self._draw, self._simulator = draw, Simulator(draw, chances)
        stages, teams = np.indices((draw.stage_count + 1, len(draw.teams)))
        self.values = rules.knockout_points(draw, teams, stages, rules.multipliers(draw.seeds)).T
        """`[team, way]`: the points for each way in which a team's tournament can go."""
        self.exact: Floats | None = -np.diff(advance(draw, chances), axis=0, prepend=1, append=0).T
        """The chance of each way."""

    def ways(self, count: int, random: np.random.Generator) -> Ints:
        """`[team, run]`."""
        draw, winners = self._draw, self._simulator.outcomes(count, random).T
        ways = np.repeat(draw.next_stages[: len(draw.teams), None], count, axis=1)
        for winner, stage in zip(winners, draw.next_stages[len(draw.teams) :], strict=True):
            ways[winner, np.arange(count)] = stage
        return ways


class PoolPlayPoints:
    exact: Floats | None = None

    def __init__(self, rules: FantasyRules, format: PoolPlay, model: GameModel) -> None:
        self._simulator, playoff = PoolPlaySimulator(format, model), format.playoff
        largest = max(pool.stop - pool.start for pool in format.pools)
        self._shape = largest, largest, playoff.stage_count + 2
        wins, places, stages = np.indices(self._shape).reshape(3, 1, -1)
        first_places = np.array([format.regions.index(pool) for pool in format.regions])
        line_of_place = np.zeros(len(format.teams) + largest, int)
        line_of_place[format.qualifiers] = np.arange(len(format.qualifiers))
        lines = line_of_place[first_places[:, None] + places]
        multipliers = rules.multipliers(format.seeds)[:, None]
        self.values = (
            rules.pool_win_points * wins * multipliers
            + rules.pool_bonus * (places == 0)
            + rules.knockout_points(playoff, lines, np.maximum(stages - 1, 0), multipliers)
        )

    def ways(self, count: int, random: np.random.Generator) -> Ints:
        runs, (_, places, stages) = self._simulator.run(count, random), self._shape
        return (runs.pool_wins * places + runs.places) * stages + runs.stages


class ContestPoints:
    exact: Floats | None = None

    def __init__(self, contest: Contest, draw: Tournament, model: GameModel) -> None:
        self._contest, self._draw = contest, draw
        self._simulator = Simulator(draw, draw.pinned(pairings(model, draw)))
        self.values = np.tile(np.arange(contest.most_points + 1.0), (len(draw.teams), 1))

    def ways(self, count: int, random: np.random.Generator) -> Ints:
        points = self._contest.points(self._draw, self._simulator.outcomes(count, random))
        if not 0 <= points.min() <= points.max() <= self._contest.most_points:
            raise DarkhorseError("A team's points must be from 0 to the contest's most_points.")
        return points.astype(np.intp)


DivisionPoints = KnockoutPoints | PoolPlayPoints | ContestPoints


def division_points(rules: FantasyRules, format: AnyFormat, model: GameModel) -> DivisionPoints:
    if isinstance(format, Tournament):
        own = isinstance(rules, Contest) and ContestPoints(rules, format, model)
        return own or KnockoutPoints(rules, format, model)
    if isinstance(format, PoolPlay) and not isinstance(rules, Contest):
        return PoolPlayPoints(rules, format, model)
    raise DarkhorseError(f"This contest cannot be played on a {type(format).__name__}.")
