"""From a pool to the entry for it, with the reasons."""

from collections.abc import Sequence
from typing import Literal, get_args

import numpy as np

from darkhorse.core.arrays import Flags, Ints
from darkhorse.core.errors import DarkhorseError, listing
from darkhorse.core.estimate import Estimate
from darkhorse.core.work import Progress, seeded
from darkhorse.picks import plain
from darkhorse.picks.answer import Entry, KeyPick, OverrideCost, Picks
from darkhorse.picks.arena import Arena
from darkhorse.picks.judge import judge
from darkhorse.picks.overrides import Override, allowed_picks
from darkhorse.picks.search import search

Goal = Literal["prize", "points", "likeliest", "favourites"]
MAX_EFFORT = 20


def pick(
    arena: Arena,
    goal: Goal,
    overrides: Sequence[Override],
    shares_estimated: bool,
    effort: float,
    seed: int,
    progress: Progress,
) -> Picks:
    sheet = arena.sheet
    if goal not in get_args(Goal):
        raise DarkhorseError(f"Unknown goal '{goal}'. Use {listing(get_args(Goal))}.")
    if not 0.1 <= effort <= MAX_EFFORT:
        raise DarkhorseError(f"The effort runs from 0.1 to {MAX_EFFORT}, not {effort:g}.")
    searching, judging = seeded(seed).spawn(2)
    relaxed = [[other for other in overrides if other is not dropped] for dropped in overrides]
    masks = [allowed_picks(sheet, kept) for kept in (overrides, *relaxed)]
    if goal == "prize":
        ranked, *freed = search(arena, masks, effort, searching, progress)
    else:
        ranked, *freed = (PLAIN[goal](arena, allowed)[None] for allowed in masks)
    benchmarks = [find(arena, allowed_picks(sheet, [])) for find in PLAIN.values()]

    judged = np.array([*ranked, *benchmarks, *(entries[0] for entries in freed)])
    wins, prizes = judge(arena, judged, effort, judging, progress)
    entries = [
        Entry(
            picks,
            sheet.rounds(picks),
            float(arena.gains[sheet.bracket.stages, picks].sum()),
            Estimate.of(wins[row]),
            Estimate.of(prizes[row]),
        )
        for row, picks in enumerate(judged)
    ]
    best = entries[0]
    regained = prizes[len(judged) - len(freed) :] - prizes[0]
    return Picks(
        sheet=sheet,
        pool=arena.pool,
        goal=goal,
        entries=[best],
        win_chance=best.win_chance,
        prize=best.prize,
        benchmarks=dict(zip(PLAIN, entries[len(ranked) :], strict=False)),
        alternatives=sorted(entries[1 : len(ranked)], key=lambda entry: -entry.prize.value),
        key_picks=key_picks(arena, best.picks),
        overrides=[
            OverrideCost(override.text, Estimate.of(samples))
            for override, samples in zip(overrides, regained, strict=True)
        ],
        shares_estimated=shares_estimated,
    )


def key_picks(arena: Arena, entry: Ints, most: int = 5) -> list[KeyPick]:
    """The champion, then each team's pick that gains most on the average rival."""
    bracket = arena.sheet.bracket
    cells = bracket.stages, entry
    chances, shares = arena.chances[cells], arena.rivals.shares[cells]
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


def _most_points(arena: Arena, allowed: Flags) -> Ints:
    entries, points = plain.most_points(arena, allowed)
    return entries[np.argmax(points)]


PLAIN = {"points": _most_points, "likeliest": plain.likeliest, "favourites": plain.favourites}
