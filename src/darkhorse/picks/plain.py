"""Brackets that take no notice of rivals. Each is exact."""

import numpy as np

from darkhorse.core.arrays import Flags, Floats, Ints, logit
from darkhorse.forecast.knockouts import best_brackets
from darkhorse.picks.arena import Arena


def most_points(arena: Arena, allowed: Flags) -> tuple[Ints, Floats]:
    """For each champion, the entry with the most expected points, and those points."""
    bracket = arena.sheet.bracket
    # Chances settle a round that earns nothing.
    gains = np.where(allowed, arena.gains + 1e-12 * arena.gains.max() * arena.chances, -np.inf)
    return best_brackets(bracket, np.take_along_axis(gains.T, bracket.meeting_stages, axis=1))


def likeliest(arena: Arena, allowed: Flags) -> Ints:
    """The likeliest single outcome."""
    return _best(arena, np.log(np.maximum(arena.pairings, 1e-300)), allowed)


def favourites(arena: Arena, allowed: Flags) -> Ints:
    """The favourite in every game; under overrides, the mildest upsets that meet them."""
    seeds = arena.sheet.tournament.seeds
    by_seed = 1e-9 * np.sign(seeds - seeds[:, None])  # settles an even game
    return _best(arena, np.minimum(logit(arena.pairings) + by_seed, 0), allowed)


def _best(arena: Arena, gains: Floats, allowed: Flags) -> Ints:
    sheet = arena.sheet
    barred = sheet.by_result(1.0 * ~allowed) > 0
    outcomes, sums = best_brackets(sheet.tournament, np.where(barred, -np.inf, gains))
    return sheet.lines[outcomes[np.argmax(sums), sheet.games]]
