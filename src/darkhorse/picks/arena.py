"""Outcomes of the tournament, each with the prize that every score would earn in the pool."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from darkhorse.contests.pool import Pool
from darkhorse.contests.prizes import prize_table
from darkhorse.contests.rivals import Rivals
from darkhorse.contests.sheet import Marked, Sheet
from darkhorse.core.arrays import Floats, Ints
from darkhorse.core.work import in_chunks
from darkhorse.forecast.knockouts import advance, result_chances
from darkhorse.forecast.weighted import Tilted

Answer = TypeVar("Answer")
CHUNK = 2048
MAX_TEAMS = 300


@dataclass(frozen=True)
class Trials:
    marked: Marked
    weights: Floats
    rival_scores: Floats
    """`[outcome, score]` chances."""


@dataclass(frozen=True, eq=False)
class Arena:
    sheet: Sheet
    pairings: Floats
    rivals: Rivals
    pool: Pool

    @cached_property
    def chances(self) -> Floats:
        """`[stage, line]`."""
        return self.sheet.by_line(advance(self.sheet.tournament, self.pairings))

    @cached_property
    def gains(self) -> Floats:
        return self.sheet.expected_gains(self.pairings)

    def step(self, scores: int) -> float:
        """The scoring's own step, or a coarser one if a perfect entry would pass `scores` steps."""
        perfect = np.sum(result_chances(self.sheet.tournament, self.pairings) * self.sheet.points)
        return max(self.sheet.step, float(perfect) / scores)

    def trials(
        self,
        use: Callable[[Trials], Answer],
        focus: Ints,
        attention: Floats,
        count: int,
        step: float,
        random: np.random.Generator,
    ) -> Iterator[Answer]:
        """Draw outcomes in chunks, leaning towards those in which the `focus` entries do well.

        An entry wins a large pool too rarely for plain draws to show how often.
        """
        sheet = self.sheet
        leads = sheet.points * sheet.by_result(sheet.picked(focus) - self.rivals.shares)
        rarity = max(np.log(self.pool.size / len(self.pool.payout) / 4), 0.0)
        tilted = Tilted(
            sheet.tournament,
            self.pairings,
            np.concatenate([leads[:1], leads, leads]),
            rarity * np.repeat([0, 0.3, 0.7], [1, len(focus), len(focus)]),
            np.concatenate([[0.3 * attention.sum()], attention, attention]),
        )

        def chunk(size: int, random: np.random.Generator) -> Answer:
            outcomes, weights = tilted.draw(size, random)
            marked = sheet.mark(outcomes, step, random)
            return use(Trials(marked, weights, self.rivals.score_chances(marked)))

        return in_chunks(chunk, count, CHUNK, random)

    def prizes(self, trials: Trials, payout: Floats) -> Floats:
        """`[outcome, score]`: a lone entry's expected prize."""
        return prize_table(trials.rival_scores, self.pool.size - 1, payout)
