"""From a pick-N contest to the entries for it."""

from collections.abc import Sequence

import numpy as np

from darkhorse.contests.team_points import DivisionPoints
from darkhorse.core.arrays import Flags, Floats, Ints
from darkhorse.core.errors import DarkhorseError
from darkhorse.core.estimate import Estimate
from darkhorse.core.work import in_chunks
from darkhorse.picks.answer import OverrideCost
from darkhorse.picks.fantasy_answer import FantasyPicks, FantasyTeam, Lineup
from darkhorse.picks.fantasy_arena import LEAVE, TAKE, FantasyArena
from darkhorse.picks.judge import Verdict, best_scores, judge
from darkhorse.picks.portfolio import portfolios
from darkhorse.picks.work import Work

WANTED_ERROR = 0.018
FEWEST_RUNS, MOST_RUNS = 65_536, 4_000_000


def way_chances(division: DivisionPoints, work: Work) -> tuple[Floats, float]:
    """The chance of each `[team, way]`, and the runs behind it: enough for errors under 0.02."""
    if division.exact is not None:
        return np.maximum(division.exact, 0), np.inf
    values, random = division.values, work.stream("points")
    offsets = np.arange(len(values))[:, None] * values.shape[1]

    def tally(count: int, random: np.random.Generator) -> Ints:
        return np.bincount((division.ways(count, random) + offsets).ravel(), minlength=values.size)

    counts, runs, wanted = np.zeros(values.shape), 0, FEWEST_RUNS
    while runs < wanted:
        for part in in_chunks(tally, max(wanted - runs, 8192), 8192, random):
            counts += part.reshape(values.shape)
            work.progress("Simulating", counts[0].sum() / wanted)
        runs = int(counts[0].sum())
        variances = (counts * values**2).sum(1) / runs - ((counts * values).sum(1) / runs) ** 2
        wanted = int(min(work.effort * variances.max() / WANTED_ERROR**2, MOST_RUNS))
    return counts / runs, runs


def pick_fantasy(
    arena: FantasyArena,
    teams: list[FantasyTeam],
    goal: str,
    overrides: Sequence[tuple[int, bool]],
    work: Work,
) -> FantasyPicks:
    """An override is a team, and whether it must be in every entry or in none."""
    if goal not in ("prize", "points"):
        raise DarkhorseError(f"The goal here can be prize or points, not '{goal}'.")

    def mask(kept: Sequence[tuple[int, bool]]) -> Flags:
        allowed = np.ones((2, len(teams)), bool)
        for team, taken in kept:
            allowed[LEAVE if taken else TAKE, team] = False
        return allowed

    def lineups(entries: Ints, verdict: Verdict) -> list[Lineup]:
        return [
            Lineup([teams[team] for team in entry], Estimate.of(wins), Estimate.of(prizes))
            for entry, wins, prizes in zip(entries, verdict.wins, verdict.prizes, strict=True)
        ]

    masks = [mask([o for o in overrides if o != dropped]) for dropped in (None, *overrides)]
    if goal == "points" and arena.my_entries == 1:
        mine, *freed = (arena.best(arena.means, allowed)[None] for allowed in masks)
    else:
        mine, *freed = portfolios(arena, masks, goal == "prize", work)
    most_points = arena.best(arena.means, mask([]))[None]
    verdict, plain, *others = judge(arena, [mine, most_points, *freed], work)
    entries = lineups(mine, verdict)
    error = np.linalg.norm([team.points.error for team in entries[0].teams])
    best = [Estimate(entries[0].expected_points, float(error))]
    return FantasyPicks(
        pool=arena.pool,
        goal=goal,
        entries=entries,
        win_chance=verdict.win_chance,
        prize=verdict.prize,
        best_scores=best_scores(arena, mine, work) if len(mine) > 1 else best,
        most_points=lineups(most_points, plain)[0],
        teams=teams,
        overrides=[
            OverrideCost(
                f"{'With' if taken else 'Without'} {teams[team].team}",
                other.gain_over(verdict),
                ("lock" if taken else "refuse", teams[team].label),
            )
            for (team, taken), other in zip(overrides, others, strict=True)
        ],
        shares_estimated=arena.shares_estimated,
    )
