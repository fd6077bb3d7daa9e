"""The expected prize for a score, against any number of independent rivals.

Splitting tied prizes pays the same on average as breaking ties at random. So an entry stands at
a uniform quantile between the shares of rivals above it and not below it, and the mean of a
binomial sum over that range is a difference of two such sums.
"""

import math

import numpy as np

from darkhorse.core.arrays import Floats
from darkhorse.core.compiled import kernel


def prize_table(score_chances: Floats, rivals: int, payout: Floats) -> Floats:
    """`[outcome, score]`: the expected prize, from the chances of one rival's scores."""
    entries = rivals + 1
    payout = payout[:entries]
    still_to_win = np.cumsum(payout[::-1])[::-1].copy()
    places = np.arange(len(payout), dtype=float)
    ratios = (entries - places) / (places + 1)
    prizes = np.zeros(score_chances.shape)
    _fill(score_chances, float(entries), still_to_win, ratios, prizes)
    return prizes


@kernel
def _fill(
    chances: Floats, entries: float, still_to_win: Floats, ratios: Floats, prizes: Floats
) -> None:
    narrowest = 1e-7 / entries  # any narrower and the difference would lose its digits
    hopeless = (25 + 3 * len(ratios)) / entries
    for outcome in range(len(chances)):
        above, before = 0.0, still_to_win[0]
        for score in range(chances.shape[1] - 1, -1, -1):
            level = chances[outcome, score]
            if above > hopeless:
                break
            width = max(level, narrowest)
            low = min(above, 1 - width)
            if low != above:
                before = _unclaimed(low, entries, still_to_win, ratios)
            after = _unclaimed(low + width, entries, still_to_win, ratios)
            prizes[outcome, score] = max(before - after, 0) / (entries * width)
            above += level
            before = after if width == level else _unclaimed(above, entries, still_to_win, ratios)


@kernel
def _unclaimed(quantile: float, entries: float, still_to_win: Floats, ratios: Floats) -> float:
    """The expected prizes left once all the entries in the top `quantile` have had theirs."""
    if quantile >= 1:
        return 0.0
    odds = quantile / (1 - quantile)
    exponent = entries * math.log1p(-quantile)
    term, total = 1.0, 0.0
    for ahead in range(len(ratios)):
        total += term * still_to_win[ahead]
        term *= ratios[ahead] * odds
        if term > 1e150:
            term, total, exponent = term * 1e-150, total * 1e-150, exponent + math.log(1e150)
    return total * math.exp(exponent)
