"""From a bracket pool to the entries for it, with the reasons."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

import numpy as np

from darkhorse.core.arrays import Ints
from darkhorse.core.errors import DarkhorseError, listing
from darkhorse.core.estimate import Estimate
from darkhorse.core.work import Progress, seeded
from darkhorse.picks.answer import Change, Entry, KeyPick, OverrideCost, Picks
from darkhorse.picks.bracket_arena import BracketArena
from darkhorse.picks.climb import neighbours
from darkhorse.picks.judge import Verdict, best_scores, judge
from darkhorse.picks.landscape import Landscape, total
from darkhorse.picks.overrides import Override, allowed_picks
from darkhorse.picks.plain import PLAIN
from darkhorse.picks.portfolio import portfolios
from darkhorse.picks.search import search

Goal = Literal["prize", "points", "likeliest", "favourites"]
MAX_EFFORT = 20
CHANGES_SHOWN = 5


@dataclass(frozen=True)
class Work:
    effort: float
    seed: int
    progress: Progress

    def __post_init__(self) -> None:
        if not 0.1 <= self.effort <= MAX_EFFORT:
            raise DarkhorseError(f"The effort runs from 0.1 to {MAX_EFFORT}, not {self.effort:g}.")

    def stream(self, purpose: Literal["search", "judge", "score", "points"]) -> np.random.Generator:
        return seeded(self.seed).spawn(4)[["search", "judge", "score", "points"].index(purpose)]


def pick(arena: BracketArena, goal: Goal, overrides: Sequence[Override], work: Work) -> Picks:
    several = arena.my_entries > 1
    goals = ("prize", "points") if several else get_args(Goal)
    if goal not in goals:
        raise DarkhorseError(f"The goal here can be {listing(goals)}, not '{goal}'.")
    relaxed = [[other for other in overrides if other is not dropped] for dropped in overrides]
    masks = [allowed_picks(arena.sheet, kept) for kept in (overrides, *relaxed)]
    searching, alternatives = (work.effort, work.stream("search"), work.progress), []
    if several:
        mine, *freed = portfolios(arena, masks, goal == "prize", *searching)
    elif goal == "prize":
        ranked = search(arena, masks, *searching)
        mine, *freed = (entries[:1] for entries in ranked)
        alternatives = [entry[None] for entry in ranked[0][1:]]
    else:
        mine, *freed = (PLAIN[goal](arena, allowed)[None] for allowed in masks)
    picks, verdict, others = _judged(arena, goal, mine, [*alternatives, *freed], work)
    found = [_entries(arena, *pair)[0] for pair in zip(alternatives, others, strict=False)]
    costs = [other.gain_over(verdict) for other in others[len(alternatives) :]]
    return replace(
        picks,
        alternatives=sorted(found, key=lambda entry: -entry.prize.value),
        overrides=[OverrideCost(o.text, cost) for o, cost in zip(overrides, costs, strict=True)],
    )


def review(arena: BracketArena, mine: Ints, work: Work) -> Picks:
    """Judge entries that the user has, and find the single changes that would help most."""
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
    picks, verdict, others = _judged(arena, "review", mine, variants, work)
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


def _judged(
    arena: BracketArena, goal: str, mine: Ints, others: list[Ints], work: Work
) -> tuple[Picks, Verdict, list[Verdict]]:
    plain = [find(arena, allowed_picks(arena.sheet, []))[None] for find in PLAIN.values()]
    judging = work.effort, work.stream("judge"), work.progress
    verdict, *rest = judge(arena, [mine, *plain, *others], *judging)
    entries = _entries(arena, mine, verdict)
    best = [Estimate(entries[0].expected_points, 0.0)]
    if len(mine) > 1:
        best = best_scores(arena, mine, work.effort, work.stream("score"))
    picks = Picks(
        sheet=arena.sheet,
        pool=arena.pool,
        goal=goal,
        entries=entries,
        win_chance=verdict.win_chance,
        prize=verdict.prize,
        best_scores=best,
        benchmarks={
            name: _entries(arena, entry, worth)[0]
            for name, entry, worth in zip(PLAIN, plain, rest, strict=False)
        },
        key_picks=key_picks(arena, mine[0]),
        known_rivals=len(arena.known),
    )
    return picks, verdict, rest[len(plain) :]


def _entries(arena: BracketArena, portfolio: Ints, verdict: Verdict) -> list[Entry]:
    sheet = arena.sheet
    return [
        Entry(
            picks,
            sheet.rounds(picks),
            float(arena.gains[sheet.bracket.stages, picks].sum()),
            Estimate.of(wins),
            Estimate.of(prizes),
        )
        for picks, wins, prizes in zip(portfolio, verdict.wins, verdict.prizes, strict=True)
    ]


def key_picks(arena: BracketArena, entry: Ints, most: int = 5) -> list[KeyPick]:
    """The champion, then each team's pick that gains most on the average rival."""
    bracket, known = arena.sheet.bracket, len(arena.known)
    cells = bracket.stages, entry
    chances = arena.chances[cells]
    picked = arena.modelled * arena.rivals.shares[cells] + (arena.known == entry).sum(axis=0)
    shares = picked / (arena.modelled + known)
    leverage = arena.gains[cells] * (1 - shares / np.maximum(chances, 1e-12))
    leverage[(chances - shares < 0.01) | (shares > 0.8) | (bracket.winners >= 0)] = 0
    leverage[-1] = np.inf
    figures = np.column_stack([chances, shares]).tolist()
    games: dict[int, int] = {}
    for game in np.argsort(-leverage)[: np.sum(leverage > 0)]:
        games.setdefault(entry[game], game)
    return [
        KeyPick(bracket.teams[line], int(bracket.rounds[game]), *figures[game])
        for line, game in list(games.items())[:most]
    ]
