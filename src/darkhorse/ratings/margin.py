"""Ratings in points, from margins of victory."""

import numpy as np

from darkhorse.core.arrays import Floats
from darkhorse.core.errors import DarkhorseError
from darkhorse.core.notes import note
from darkhorse.core.ratings import Ratings
from darkhorse.core.results import Results
from darkhorse.ratings.paired import Paired

LOGISTIC_PER_NORMAL = 1.702


def margin(games: Results, *, home: bool = True) -> Ratings:
    """Least squares on margins (Massey, 1997), shrunk as if each team had one average game more."""
    weights = scored(games)
    margins = np.nan_to_num(games.margin)
    model = Paired(games, games.venue * home, np.ones(len(games.teams) + 1))
    fit = model.fit(margins, weights)
    scatter = _scatter(model, margins - model.predict(fit), margins, weights)
    return Ratings(
        games.teams,
        fit[:-1] - fit[:-1].mean(),
        "points",
        home=float(fit[-1]),
        scale=LOGISTIC_PER_NORMAL / scatter,
        method="margin",
        details={"total": totals(games, weights)},
        find_errors=lambda: scatter * np.sqrt(model.variances(weights)),
    )


def scored(games: Results) -> Floats:
    """1 for each game with a score, and 0 for the rest."""
    has_score = np.isfinite(games.margin)
    if not has_score.any():
        raise DarkhorseError("the games have no scores. Add them, or rate with --method wins.")
    if not has_score.all():
        note(f"{np.sum(~has_score):,} games have no score, so they count in the records only.")
    return has_score.astype(float)


def totals(games: Results, weights: Floats) -> Floats:
    """What each team adds to the total points of a game."""
    total = np.nan_to_num(games.first_score + games.second_score)
    mean = float(np.average(total, weights=weights))
    model = Paired(games, np.zeros(len(games)), np.full(len(games.teams) + 1, 4.0), sign=1.0)
    return mean / 2 + model.fit(total - mean, weights)[:-1]


def _scatter(model: Paired, misses: Floats, margins: Floats, weights: Floats) -> float:
    """The standard deviation of a new game's margin about its forecast."""
    inverse = 1 / model.curvature(weights)
    fitted = np.sum(1 - model.ridge * inverse)
    # One game's worth of the raw margins keeps a tiny league from looking certain.
    raw = np.average(margins**2, weights=weights) or 1.0
    noise = (weights @ misses**2 + raw) / (max(weights.sum() - fitted, 0) + 1)
    return float(np.sqrt(noise * (1 + 2 * np.median(inverse[:-1]))))
