"""The search for one bracket: the best for each of several champions."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from darkhorse.core.arrays import Flags, Floats, Ints
from darkhorse.core.work import in_threads
from darkhorse.picks.bracket_arena import BracketArena
from darkhorse.picks.landscape import Landscape, growing, total
from darkhorse.picks.overrides import allowed_picks
from darkhorse.picks.work import Work

CHAMPIONS = 4
ENOUGH_OUTCOMES = 400
"""If a bracket's prize rests on fewer outcomes than this, a climb would chase their noise."""


@dataclass(frozen=True)
class Search:
    """It keeps its last sample, so overrides are quick and change only the picks that they must."""

    arena: BracketArena
    landscape: Landscape
    table: Floats
    best: list[Ints]
    """The best first. Their champions differ, unless only one is allowed."""

    @classmethod
    def of(cls, arena: BracketArena, work: Work) -> Self:
        allowed = allowed_picks(arena.sheet, [])
        starts = [*arena.champion_starts(allowed)]
        return cls._run(arena, starts, allowed, work, work.stream("search"))

    def under(self, allowed: Flags, work: Work) -> Self:
        """The search again, with only these picks allowed."""
        starts = self._starts(allowed)
        if self._still_best(allowed):
            others = [entry for entry in starts if entry[-1] != self.best[0][-1]]
            alternatives = self._climbed(others[: CHAMPIONS - 1], allowed).best
            return replace(self, best=[self.best[0], *alternatives])
        if self._support(starts[0]) >= min(ENOUGH_OUTCOMES, self._support(self.best[0]) / 2):
            return self._climbed(starts[:CHAMPIONS], allowed)
        return self._run(self.arena, starts, allowed, work, work.stream("overrides"))

    def freed(self, bound: Self, allowed: Flags) -> Ints:
        """The best entry if the search `bound` were allowed more picks: these."""
        if self._still_best(allowed):
            return self.best[0]
        start, mine = self._starts(allowed)[0], bound.best[0]
        if start[-1] != mine[-1]:
            return self._climbed([start], allowed).best[0]
        return bound._climbed(bound._ranked([start, mine])[:1], allowed).best[0]

    @classmethod
    def _run(
        cls,
        arena: BracketArena,
        entries: list[Ints],
        allowed: Flags,
        work: Work,
        random: np.random.Generator,
    ) -> Self:
        first, *larger = growing(arena)
        # Per round: the pool, the outcomes to draw, and the entries that stay in.
        effort, last = (work.effort / 2, 2) if allowed[-1].sum() == 1 else (work.effort, CHAMPIONS)
        plan = [(first, 8192, 9), *((pool, 16384, 5) for pool in larger), (arena, 16384, last)]
        starts = {entry[-1]: entry for entry in entries[::-1]}
        for done, (pool, count, kept) in enumerate(plan):
            work.progress("Searching", done / len(plan))
            focus = np.array(sorted(entries[: kept if done else None], key=lambda e: e[-1]))
            landscape = Landscape.of_prizes(pool, focus, int(count * effort), random)
            search = cls(arena, landscape, landscape.lone_table(), [])
            # A climb on one sample can end on a peak that the next shows to be below its start.
            entries = [search._ranked([e, starts[e[-1]]])[0] if done else e for e in focus]
            search = search._climbed(search._ranked(entries)[:kept], allowed)
            entries = search.best
        return search

    def _still_best(self, allowed: Flags) -> bool:
        return bool(allowed[self.arena.sheet.bracket.stages, self.best[0]].all())

    def _starts(self, allowed: Flags) -> list[Ints]:
        """The entries found so far, changed as little as need be, and other champions' best."""
        arena = self.arena
        starts, changed = [*arena.champion_starts(allowed)], []
        for known in self.best:
            bonus = arena.gains.sum() * arena.sheet.picked(known[None])[0]
            entries, points = arena.most_points(allowed, bonus)
            if allowed[-1, known[-1]]:
                starts = [entry for entry in starts if entry[-1] != known[-1]]
            if allowed[-1, known[-1]] or allowed[-1].sum() == 1:
                changed.append(entries[known[-1] if allowed[-1, known[-1]] else np.argmax(points)])
        first, *rest = self._ranked([*np.unique([*starts, *changed], axis=0)])
        # Few of the outcomes favour the other champions, so their order here is mostly noise.
        champions = [entry[-1] for entry in self.best]
        return [first, *sorted(rest, key=lambda entry: entry[-1] not in champions)]

    def _support(self, entry: Ints) -> float:
        """The effective number of outcomes in which the entry wins."""
        scores = self.landscape.outcomes.scores(entry)
        prizes = self.table[np.arange(len(scores)), scores].astype(float)
        return float(prizes.sum() ** 2 / max(np.sum(prizes**2), 1e-300))

    def _ranked(self, entries: list[Ints]) -> list[Ints]:
        scores = self.landscape.outcomes.scores
        return sorted(entries, key=lambda entry: -total(self.table, scores(entry)))

    def _climbed(self, entries: list[Ints], allowed: Flags) -> Self:
        landscape, same_champion = self.landscape, allowed.copy()
        same_champion[-1] = False

        def climb(entry: Ints) -> Ints:
            return landscape.arena.climb(landscape.outcomes, self.table, entry, same_champion)

        best = self._ranked([*in_threads(climb, entries)])
        return replace(self, best=best)
