"""The search for the entry with the greatest expected prize."""

from dataclasses import dataclass, replace

import numpy as np

from darkhorse.contests.pool import Pool
from darkhorse.contests.sheet import Marked
from darkhorse.core.arrays import Flags, Floats, Ints
from darkhorse.core.work import Progress, in_threads
from darkhorse.picks.arena import Arena, Trials
from darkhorse.picks.climb import climb
from darkhorse.picks.plain import most_points

SEARCH_SCORES = 256
SMOOTH_POOL = 1024
FEWEST_DECISIVE_OUTCOMES = 25


@dataclass(frozen=True)
class Landscape:
    """A fixed sample on which entries are compared and improved."""

    arena: Arena
    marked: Marked
    table: Floats

    def worth(self, entry: Ints) -> float:
        return float(self.table[np.arange(len(self.table)), self.marked.scores(entry)].sum())

    def improve(self, entry: Ints, allowed: Flags) -> tuple[Ints, float]:
        """Climb, keeping the champion."""
        arena, bracket = self.arena, self.arena.sheet.bracket
        best_in_game = np.zeros(len(bracket.slots) + 1)
        np.maximum.at(best_in_game, bracket.paths, arena.gains * allowed)
        worth_trying = allowed & (arena.gains >= 0.02 * best_in_game[bracket.paths])
        worth_trying[-1] = False
        return climb(bracket, self.marked, self.table, entry, worth_trying)


def search(
    arena: Arena, masks: list[Flags], effort: float, random: np.random.Generator, progress: Progress
) -> list[Ints]:
    """For each mask of allowed picks, its best entries with different champions, best first.

    The first mask gets the full search. The rest, which allow more, price the user's overrides.
    """
    fields = [_starts(arena, allowed) for allowed in masks]
    plan = _plan(arena.pool)
    for done, (pool, count, kept) in enumerate(plan):
        progress("Searching", done / len(plan))
        if done:
            fields = [fields[0][:kept], *(field[:1] for field in fields[1:])]
        landscape = _landscape(
            replace(arena, pool=pool), np.concatenate(fields), int(count * effort), random
        )
        for place, allowed in enumerate(masks):
            entries = sorted(fields[place], key=landscape.worth, reverse=True)
            entries = [fields[0][0], *entries[:2]] if place else entries[:kept]
            fields[place] = _ranked(landscape, entries, allowed)
    return fields


def _plan(pool: Pool) -> list[tuple[Pool, int, int]]:
    """Per round of the search: the pool, the outcomes to draw, and the champions that stay in.

    A large pool's landscape is all spikes, so the search works up to it through smaller pools.
    """
    smooth = min(pool.size, SMOOTH_POOL * len(pool.payout))
    steps = int(np.ceil(np.log(pool.size / smooth) / np.log(16)))
    sizes = np.geomspace(smooth, pool.size, steps + 1).round()
    first, *rest = (replace(pool, size=int(size)) for size in sizes)
    return [
        (first, 8192, 9),
        *((larger, 16384, 5) for larger in rest),
        (pool, 16384, 4 - bool(rest)),
    ]


def _starts(arena: Arena, allowed: Flags) -> Ints:
    """The entry with the most expected points, for each champion that is likely or neglected."""
    entries, points = most_points(arena, allowed)
    value = arena.chances[-1] ** 2 / (arena.rivals.shares[-1] + 1 / arena.pool.size)
    champions = np.union1d(np.argsort(-points)[:8], np.argsort(-value * allowed[-1])[:10])
    return entries[champions[np.isfinite(points[champions])]]


def _ranked(landscape: Landscape, entries: list[Ints], allowed: Flags) -> Ints:
    climbed = in_threads(lambda entry: landscape.improve(entry, allowed), entries)
    return np.array([entry for entry, _ in sorted(climbed, key=lambda pair: -pair[1])])


def _landscape(arena: Arena, entries: Ints, count: int, random: np.random.Generator) -> Landscape:
    def tabulate(trials: Trials) -> tuple[Marked, Floats]:
        prizes = arena.prizes(trials, arena.pool.payout) * trials.weights[:, None]
        return trials.marked, prizes.astype(np.float32)

    _, first = np.unique(entries[:, -1], return_index=True)
    focus = entries[first]
    step = arena.step(SEARCH_SCORES)
    chunks = list(arena.trials(tabulate, focus, np.ones(len(focus)), count, step, random))
    table = np.zeros((count, max(prizes.shape[1] for _, prizes in chunks)), np.float32)
    start = 0
    for _, prizes in chunks:
        table[start : start + len(prizes), : prizes.shape[1]] = prizes
        start += len(prizes)
    landscape = Landscape(arena, Marked.join([marked for marked, _ in chunks]), table)
    # In a large pool one outcome can outweigh all the rest, and a climb would copy it.
    for _ in range(2):
        np.minimum(table, max(map(landscape.worth, focus)) / FEWEST_DECISIVE_OUTCOMES, out=table)
    return landscape
