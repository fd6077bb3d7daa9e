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
        predictions = np.empty(len(self.games))
        _predict(self.games.first, self.games.second, self.venue, self.sign, x, predictions)
        return predictions

    def gather(self, per_game: Floats) -> Floats:
        """The transpose of `predict`."""
        sums = np.zeros(len(self.ridge))
        _gather(self.games.first, self.games.second, self.venue, self.sign, per_game, sums)
        return sums

    def curvature(self, weights: Floats) -> Floats:
        """The diagonal of the normal matrix."""
        home = np.einsum("g,g,g", weights, self.venue, self.venue)
        return np.append(self.games.by_team(weights, weights), home) + self.ridge

    def solve(self, weights: Floats, pull: Floats, tolerance: float = 1e-11) -> Floats:
        """Solve the weighted normal equations by preconditioned conjugate gradients."""
        diagonal = self.curvature(weights)
        x, residual = np.zeros(len(pull)), pull.copy()
        direction = residual / diagonal
        size = start = residual @ direction
        for _ in range(10 * len(pull) + 100):
            if size <= tolerance**2 * start:
                return x
            change = self.gather(weights * self.predict(direction)) + self.ridge * direction
            step = size / (direction @ change)
            x += step * direction
            residual -= step * change
            steepest = residual / diagonal
            size, previous = residual @ steepest, size
            direction = steepest + size / previous * direction
        raise DarkhorseError("The ratings did not converge. Check the games for absurd scores.")

    def fit(self, targets: Floats, weights: Floats) -> Floats:
        return self.solve(weights, self.gather(weights * targets))

    def variances(self, weights: Floats) -> Floats:
        """Of each team's distance from the average team, for games of variance 1 / weight."""
        diagonal, size = self.curvature(weights), len(self.games.teams)
        if size > MAX_TEAMS_FOR_EXACT_ERRORS:  # treats the opponents' ratings as known
            return 1 / diagonal[:-1]
        upper = np.zeros((size + 1, size + 1))
        np.add.at(upper, (self.games.first, self.games.second), self.sign * weights)
        upper[:-1, -1] = self.gather(weights * self.venue)[:-1]
        covariance = np.linalg.inv(upper + upper.T + np.diag(diagonal))[:-1, :-1]
        spread: Floats = covariance.diagonal() - 2 * covariance.mean(axis=1) + covariance.mean()
        return spread


@kernel
def _predict(first: Ints, second: Ints, venue: Floats, sign: float, x: Floats, out: Floats) -> None:
    for game in range(len(out)):
        one, other = np.uintp(first[game]), np.uintp(second[game])
        out[game] = x[one] + sign * x[other] + venue[game] * x[-1]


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
