"""The single changes that would most help brackets that the user already has."""

from dataclasses import replace
from typing import Any

import numpy as np

from darkhorse.core.arrays import Ints
from darkhorse.picks.answer import Change, Picks
from darkhorse.picks.bracket_arena import BracketArena
from darkhorse.picks.climb import neighbours
from darkhorse.picks.landscape import Landscape, total
from darkhorse.picks.overrides import allowed_picks
from darkhorse.picks.reasons import explained
from darkhorse.picks.work import Work

CHANGES_SHOWN = 5


def review(arena: BracketArena, mine: Ints, work: Work) -> Picks:
    bracket, allowed = arena.sheet.bracket, allowed_picks(arena.sheet, [])
    work.progress("Trying changes", 0)
    landscape = Landscape.of_prizes(
        arena, mine[:20], int(16384 * work.effort), work.stream("search")
    )
    scores = np.array([*map(landscape.outcomes.scores, mine)])
    options: list[tuple[Any, ...]] = []
    for place, entry in enumerate(mine):
        work.progress("Trying changes", place / len(mine))
        table = landscape.aim.gains(np.delete(scores, place, 0), np.arange(scores.shape[1]))
        now, best = total(table, scores[place]), dict[int, tuple[Any, ...]]()
        for stage, line, changed in neighbours(bracket, entry, allowed):
            if (gain := total(table, landscape.outcomes.scores(changed)) - now) > 0:
                best[line] = max(best.get(line, (0,)), (gain, place, stage, line, changed.tolist()))
        options += best.values()
    options = sorted(options, reverse=True)[:CHANGES_SHOWN]
    variants = [
        np.vstack([*mine[:place], new, *mine[place + 1 :]]) for _, place, _, _, new in options
    ]
    picks, verdict, others = explained(arena, "review", mine, variants, work)
    changes = [
        Change(
            place + 1,
            bracket.teams[line],
            stage + 1 - bracket.has_play_ins,
            other.gain_over(verdict),
        )
        for (_, place, stage, line, _), other in zip(options, others, strict=True)
    ]
    helpful = [change for change in changes if change.gain.value > 0]
    return replace(picks, changes=sorted(helpful, key=lambda change: -change.gain.value))
