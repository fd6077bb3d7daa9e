"""The search for one bracket: the best for each of several champions."""

import numpy as np

from darkhorse.core.arrays import Flags, Floats, Ints
from darkhorse.core.work import Progress, in_threads
from darkhorse.picks.bracket_arena import BracketArena
from darkhorse.picks.landscape import Landscape, growing, total


def search(
    arena: BracketArena,
    masks: list[Flags],
    effort: float,
    random: np.random.Generator,
    progress: Progress,
) -> list[Ints]:
    """For each mask of allowed picks, its best entries with different champions, best first.

    The first mask gets the full search. The rest, which allow more, price the user's overrides.
    """
    fields = [arena.champion_starts(allowed) for allowed in masks]
    first, *larger = growing(arena)
    # Per round: the pool, the outcomes to draw, and the champions that stay in.
    plan = [(first, 8192, 9), *((pool, 16384, 5) for pool in larger), (arena, 16384, 4)]
    for done, (pool, count, kept) in enumerate(plan):
        progress("Searching", done / len(plan))
        if done:
            fields = [fields[0][:kept], *(field[:1] for field in fields[1:])]
        everyone = np.concatenate(fields)
        focus = everyone[np.unique(everyone[:, -1], return_index=True)[1]]
        landscape = Landscape.of_prizes(pool, focus, int(count * effort), random)
        table = landscape.lone_table()
        for place, allowed in enumerate(masks):
            entries = _best_first(landscape, table, [*fields[place]])
            entries = [fields[0][0], *entries[:2]] if place else entries[:kept]
            fields[place] = np.array(_climbed(landscape, table, entries, allowed))
    return fields


def _best_first(landscape: Landscape, table: Floats, entries: list[Ints]) -> list[Ints]:
    return sorted(entries, key=lambda entry: -total(table, landscape.outcomes.scores(entry)))


def _climbed(
    landscape: Landscape, table: Floats, entries: list[Ints], allowed: Flags
) -> list[Ints]:
    same_champion = allowed.copy()
    same_champion[-1] = False

    def climb(entry: Ints) -> Ints:
        return landscape.arena.climb(landscape.outcomes, table, entry, same_champion)

    return _best_first(landscape, table, list(in_threads(climb, entries)))
