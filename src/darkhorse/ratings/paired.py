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

    def gather(self, per_game: Floats) -> Floats:
        """The transpose of `predict`."""
        home = np.einsum("g,g", per_game, self.venue)
        return np.append(self.games.by_team(per_game, self.sign * per_game), home)

    def curvature(self, weights: Floats) -> Floats:
        """The diagonal of the normal matrix."""
        home = np.einsum("g,g,g", weights, self.venue, self.venue)
        return np.append(self.games.by_team(weights, weights), home) + self.ridge

    def solve(self, weights: Floats, pull: Floats, tolerance: float = 1e-11) -> Floats:
        """Solve the weighted normal equations by preconditioned conjugate gradients."""
        diagonal = self.curvature(weights)
        pairs = self.games.first, self.games.second, self.venue, self.sign
        x, residual = np.zeros(len(pull)), pull.copy()
        direction = residual / diagonal
        size = start = residual @ direction
        for _ in range(10 * len(pull) + 100):
            if size <= tolerance**2 * start:
                return x
            change = self.ridge * direction
            _add_normal(*pairs, weights, direction, change)
            step = size / (direction @ change)
            x += step * direction
            residual -= step * change
            steepest = residual / diagonal
            size, previous = residual @ steepest, size
            direction = steepest + size / previous * direction
        raise DarkhorseError("The ratings did not converge. Check the games for absurd scores.")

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
def _add_normal(
    first: Ints, second: Ints, venue: Floats, sign: float, weights: Floats, x: Floats, out: Floats
) -> None:
    """`out += gather(weights * predict(x))`, in one pass."""
    home = 0.0
    for game in range(len(weights)):
        one, other = np.uintp(first[game]), np.uintp(second[game])
        weighted = weights[game] * (x[one] + sign * x[other] + venue[game] * x[-1])
        out[one] += weighted
        out[other] += sign * weighted
        home += venue[game] * weighted
    out[-1] += home
