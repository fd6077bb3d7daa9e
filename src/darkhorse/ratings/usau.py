"""USA Ultimate's power ratings."""

import numpy as np

from darkhorse.core.arrays import Flags, Floats
from darkhorse.core.errors import DarkhorseError
from darkhorse.core.ratings import Ratings
from darkhorse.core.results import Results
from darkhorse.ratings.margin import scored
from darkhorse.ratings.paired import Paired

BLOWOUT_GAP = 600
RESULTS_KEPT = 5
SEASON_WEEKS = 14


def usau(games: Results, *, home: bool = True, weeks: tuple[int, int] | None = None) -> Ratings:
    """Each rating is the weighted mean of a team's game ratings, and there is no home term.

    That fixed point is a weighted least-squares fit, so it is solved as one. `weeks` are the
    season's first and last calendar weeks; by default the fourteen that end with the last game.
    """
    won, lost = (
        np.nan_to_num(pick(games.first_score, games.second_score))
        for pick in (np.maximum, np.minimum)
    )
    weights = scored(games) * score_weight(won, lost) * _date_weights(games, weeks)
    sign = np.nan_to_num(np.sign(games.margin))
    model = Paired(games, np.zeros(len(games)), np.full(len(games.teams) + 1, 1e-9))
    ignored: Flags = np.zeros(len(games), bool)
    for _ in range(50):
        fit = model.fit(sign * differential(won, lost), weights * ~ignored)
        lead = sign * model.predict(fit)
        blowouts = _spare(games, (lead > BLOWOUT_GAP) & (won > 2 * lost + 1), lead)
        if (blowouts == ignored).all():
            break
        ignored = blowouts
    return Ratings(games.teams, 1000 + fit[:-1] - fit[:-1].mean(), "usau", method="usau")


def differential(won: Floats, lost: Floats) -> Floats:
    ratio = np.where(won > 1, lost / np.maximum(won - 1, 1), 1)
    return 125 + 475 * np.sin(0.4 * np.pi * np.clip(2 * (1 - ratio), 0, 1)) / np.sin(0.4 * np.pi)


def score_weight(won: Floats, lost: Floats) -> Floats:
    return np.minimum(1, np.sqrt((won + np.maximum(lost, (won - 1) // 2)) / 19))


def _date_weights(games: Results, weeks: tuple[int, int] | None) -> Floats:
    if games.dates is None:
        return np.ones(len(games))
    # A Monday finishes the weekend before, so a week runs from Tuesday.
    days = games.dates - np.timedelta64(1, "D")
    start = days.min().item()
    week = start.isocalendar().week + ((days - days.min()).astype(int) + start.weekday()) // 7
    first, last = weeks or (week.max() - SEASON_WEEKS + 1, week.max())
    if last < first:
        raise DarkhorseError("The season's last week comes before its first.")
    return 0.5 ** np.clip((last - week) / max(last - first, 1), 0, None)


def _spare(games: Results, blowouts: Flags, lead: Floats) -> Flags:
    """Those that their winners can do without, the most lopsided first."""
    winners = np.where(games.margin > 0, games.first, games.second)
    spare = games.records().sum(axis=1) - RESULTS_KEPT
    ignored = np.zeros(len(games), bool)
    for game in sorted(np.flatnonzero(blowouts), key=lambda game: -lead[game]):
        ignored[game] = spare[winners[game]] > 0
        spare[winners[game]] -= 1
    return ignored
