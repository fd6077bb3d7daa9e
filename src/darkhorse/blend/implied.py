"""The strengths that a table of round chances implies: pick shares, or title odds."""

from dataclasses import replace

import numpy as np

from darkhorse.core.arrays import Floats, logit
from darkhorse.forecast.knockouts import advance
from darkhorse.formats.tournament import Tournament
from darkhorse.games.rated import RatedGames


def implied(tournament: Tournament, start: RatedGames, table: Floats, trust: Floats) -> RatedGames:
    """Move strengths from `start` until their `[stage, team]` chances are near `table`.

    `trust` is each cell's precision in log-odds, against a pull of one back to `start`.
    """
    venues, cells = tournament.venues() * start.home, trust > 0
    size = len(start.strengths)

    def log_odds(strengths: Floats) -> Floats:
        gap = strengths[..., :, None] - strengths[..., None, :] + venues
        chances = tournament.pinned(start.chance_of_gap(gap))
        return logit(advance(tournament, chances)[..., cells], 1e-200)

    target, weights, strengths = logit(table[cells], 1e-6), trust[cells], start.strengths.copy()
    for attempt in range(30):
        here = log_odds(strengths)
        if attempt < 3 or attempt % 5 == 0:  # the slopes change slowly, and cost the most
            nudged = np.array_split(strengths + 1e-4 * np.eye(size), 1 + size**3 // 10**6)
            slopes = (np.vstack([log_odds(part) for part in nudged]) - here) / 1e-4
        pull = slopes @ (weights * (target - here)) - (strengths - start.strengths)
        step = np.linalg.solve((slopes * weights) @ slopes.T + np.eye(size), pull)
        strengths += step / max(1, abs(step).max())
        if abs(step).max() < 1e-3:
            break
    return replace(start, strengths=strengths)


def without_margin(chances: Floats, total: float) -> Floats:
    """Raise a bookmaker's chances to the one power that makes them add up to `total`.

    Long shots carry most of the margin (Clarke, Kovalchik and Ingram, 2017).
    """
    low, high = 0.0, 50.0
    for _ in range(60):
        power = (low + high) / 2
        low, high = (power, high) if np.sum(chances**power) > total else (low, power)
    return chances**power
