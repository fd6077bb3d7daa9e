"""A pick-N contest, as the search sees it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from darkhorse.contests.fantasy import TeamPoints
from darkhorse.contests.lineups import Lineups
from darkhorse.contests.scoring import common_step
from darkhorse.contests.team_points import DivisionPoints
from darkhorse.core.arrays import Flags, Floats, Ints
from darkhorse.core.errors import DarkhorseError
from darkhorse.core.work import in_chunks
from darkhorse.picks.arena import CHUNK, Answer, Arena, Trials
from darkhorse.picks.landscape import totals

TAKE, LEAVE = range(2)


@dataclass(frozen=True, eq=False, kw_only=True)
class FantasyArena(Arena):
    """`allowed[TAKE, team]` and `allowed[LEAVE, team]` say what an entry may do with a team."""

    effort: ClassVar[float] = 2  # its draws do not lean towards the entries under study
    divisions: list[DivisionPoints]
    rivals: Lineups
    means: Floats
    spreads: Floats
    costs: Floats
    budget: float

    @cached_property
    def _finest(self) -> float:
        return common_step(np.concatenate([part.values.ravel() for part in self.divisions]))

    def step(self, scores: int) -> float:
        perfect = np.sort(self.means + 2 * self.spreads)[-self.rivals.picks :].sum()
        return max(self._finest, float(perfect) / scores)

    def outcomes(self, count: int, step: float, random: np.random.Generator) -> TeamPoints:
        chunks = in_chunks(lambda size, own: self._draw(size, step, own), count, 4 * CHUNK, random)
        return TeamPoints.join(list(chunks))

    def trials(
        self,
        use: Callable[[Trials], Answer],
        focus: Ints,
        attention: Floats,
        count: int,
        step: float,
        random: np.random.Generator,
    ) -> Iterator[Answer]:
        def chunk(size: int, random: np.random.Generator) -> Answer:
            outcomes = self._draw(size, step, random)
            return use(Trials(outcomes, np.ones(size), self.rivals.score_chances(outcomes)))

        return in_chunks(chunk, count, CHUNK, random)

    def best(self, gains: Floats, allowed: Flags) -> Ints:
        """The legal entry with the greatest sum of `gains`, exactly."""
        from scipy.optimize import Bounds, LinearConstraint, milp

        rules, everyone = self.rivals, np.ones(len(gains))
        in_division = rules.divisions == np.arange(len(rules.quotas))[:, None]
        limits = [
            LinearConstraint(everyone, rules.picks, rules.picks),
            LinearConstraint(in_division, rules.quotas),
            LinearConstraint(self.costs, ub=self.budget),
        ]
        bounds = Bounds(1.0 * ~allowed[LEAVE], 1.0 * allowed[TAKE])
        exactly = {"mip_rel_gap": 0}
        found = milp(
            -gains, constraints=limits, integrality=everyone, bounds=bounds, options=exactly
        )
        if not found.success:
            raise DarkhorseError(
                "No entry meets the number of picks, the quotas, the budget and your locks and "
                "refusals all at once. Loosen one of them."
            )
        return np.flatnonzero(found.x > 0.5)

    def starts(self, allowed: Flags, count: int, random: np.random.Generator) -> Ints:
        """The best entries if each team did somewhat better or worse than expected."""
        luck = random.normal(0, 0.4, (min(count, 100), len(self.means))) * self.spreads
        found = [self.best(self.means + change, allowed) for change in (0, *luck)]
        return np.array(found)[np.sort(np.unique(found, axis=0, return_index=True)[1])]

    def climb(self, outcomes: TeamPoints, table: Floats, entry: Ints, allowed: Flags) -> Ints:
        points, entry = np.ascontiguousarray(outcomes.points.T, np.int32), entry.copy()
        divisions, place, since_gain = self.rivals.divisions, 0, 0
        while since_gain < len(entry):
            place, since_gain = (place + 1) % len(entry), since_gain + 1
            team, rest = entry[place], np.delete(entry, place)
            short = np.bincount(divisions[rest], minlength=divisions[-1] + 1) < self.rivals.quotas
            legal = allowed[TAKE] & allowed[LEAVE, team] & (short[divisions] | ~short.any())
            legal &= self.costs + self.costs[rest].sum() <= self.budget * (1 + 1e-12)
            legal[entry] = False
            if legal.any():
                choices = np.append(team, np.flatnonzero(legal))
                worths = totals(
                    table, outcomes.scores(rest)[:, None] + points.take(choices, axis=1)
                )
                if worths.max() > worths[0] * (1 + 1e-9):
                    entry[place], since_gain = choices[np.argmax(worths)], 1
        return np.sort(entry)

    def _draw(self, count: int, step: float, random: np.random.Generator) -> TeamPoints:
        parts = [
            np.take_along_axis(d.values, d.ways(count, random), axis=1) for d in self.divisions
        ]
        points = np.vstack(parts)
        nudge = random.random(points.shape) if step > self._finest else 0.5
        return TeamPoints((points / step + nudge).astype(np.int32), self.rivals.picks)
