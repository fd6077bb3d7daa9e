"""Ridge regression in which each game involves two teams and, perhaps, home advantage."""

from dataclasses import dataclass

import numpy as np

from darkhorse.core.arrays import Floats, Ints
from darkhorse.core.compiled import kernel
from darkhorse.core.errors import DarkhorseError
from darkhorse.core.results import Results

MAX_TEAMS_FOR_EXACT_ERRORS = 2000


@dataclass(frozen=True)
class Paired:
    """A game's prediction is `x[first] + sign * x[second] + venue * x[-1]`."""

    games: Results
    venue: Floats
    ridge: Floats
    """How strongly each team, and last the home term, is pulled to zero."""
    sign: float = -1.0

    def predict(self, x: Floats) -> Floats:
        first, second = x.take(self.games.first), x.take(self.games.second)
        return first + self.sign * second + self.venue * x[-1]

    def gather(self, per_game: Floats, power: int = 1) -> Floats:
        """The transpose of `predict`, with each coefficient raised to `power`."""
        sums = np.zeros(len(self.ridge))
        sides = self.games.first, self.games.second
        _gather(*sides, self.venue**power, self.sign**power, per_game, sums)
        return sums

    def curvature(self, weights: Floats) -> Floats:
        """The diagonal of the normal matrix."""
        return self.gather(weights, 2) + self.ridge

    def solve(self, weights: Floats, pull: Floats, tolerance: float = 1e-11) -> Floats:
        """Solve the weighted normal equations."""
        work = np.zeros((4, len(pull)))
        work[1] = pull
        games = self.games.first, self.games.second, self.venue, self.sign, weights
        if not _conjugate_gradients(*games, self.ridge, self.curvature(weights), tolerance, work):
            raise DarkhorseError("The ratings did not converge. Check the games for absurd scores.")
        return work[0]

    def fit(self, targets: Floats, weights: Floats) -> Floats:
        return self.solve(weights, self.gather(weights * targets))

    def scatter(self, misses: Floats, targets: Floats, weights: Floats) -> float:
        """The standard deviation of a new game about its prediction."""
        inverse = 1 / self.curvature(weights)
        freedom = max(weights.sum() - np.sum(1 - self.ridge * inverse), 0)
        # One game's worth of the raw targets keeps a tiny league from looking certain.
        raw = np.average(targets**2, weights=weights) or 1.0
        noise = (weights @ misses**2 + raw) / (freedom + 1)
        return float(np.sqrt(noise * (1 + 2 * np.median(inverse[:-1]))))

    def variances(self, weights: Floats) -> Floats:
        """Of each team's distance from the average team, for games of variance 1 / weight."""
        diagonal, size = self.curvature(weights), len(self.games.teams)
        if size > MAX_TEAMS_FOR_EXACT_ERRORS:  # treats the opponents' ratings as known
            return 1 / diagonal[:-1]
        upper = np.zeros((size + 1, size + 1))
        np.add.at(upper, (self.games.first, self.games.second), self.sign * weights)
        upper[:-1, -1] = self.gather(weights * self.venue)[:-1]
        covariance = np.linalg.inv(upper + upper.T + np.diag(diagonal))[:-1, :-1]
        return covariance.diagonal() - 2 * covariance.mean(axis=1) + covariance.mean()


@kernel
def _gather(
    first: Ints, second: Ints, venue: Floats, sign: float, per_game: Floats, out: Floats
) -> None:
    home = 0.0
    for game in range(len(per_game)):
        out[np.uintp(first[game])] += per_game[game]
        out[np.uintp(second[game])] += sign * per_game[game]
        home += venue[game] * per_game[game]
    out[-1] = home


@kernel
def _conjugate_gradients(
    first: Ints,
    second: Ints,
    venue: Floats,
    sign: float,
    weights: Floats,
    ridge: Floats,
    diagonal: Floats,
    tolerance: float,
    work: Floats,
) -> bool:
    """With the diagonal as preconditioner. Returns whether it converged."""
    x, residual, direction, change = work[0], work[1], work[2], work[3]
    start = previous = np.inf
    for attempt in range(10 * len(x) + 100):
        size = 0.0
        for team in range(len(x)):
            size += residual[team] ** 2 / diagonal[team]
        start = start if attempt else size
        if size <= tolerance**2 * start:
            return True
        for team in range(len(x)):
            direction[team] = residual[team] / diagonal[team] + size / previous * direction[team]
            change[team] = ridge[team] * direction[team]
        home = bend = 0.0
        for game in range(len(weights)):
            one, other = np.uintp(first[game]), np.uintp(second[game])
            predicted = direction[one] + sign * direction[other] + venue[game] * direction[-1]
            change[one] += weights[game] * predicted
            change[other] += sign * weights[game] * predicted
            home += venue[game] * weights[game] * predicted
        change[-1] += home
        for team in range(len(x)):
            bend += direction[team] * change[team]
        for team in range(len(x)):
            x[team] += size / bend * direction[team]
            residual[team] -= size / bend * change[team]
        previous = size
    return False
