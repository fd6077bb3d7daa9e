"""What chosen brackets are worth, beside the plain ones, and the picks that make them so."""

import numpy as np

from darkhorse.core.arrays import Ints
from darkhorse.core.estimate import Estimate
from darkhorse.picks.answer import Entry, KeyPick, Picks
from darkhorse.picks.bracket_arena import BracketArena
from darkhorse.picks.judge import Verdict, best_scores, judge
from darkhorse.picks.overrides import allowed_picks
from darkhorse.picks.plain import PLAIN
from darkhorse.picks.work import Work


def explained(
    arena: BracketArena, goal: str, mine: Ints, others: list[Ints], work: Work
) -> tuple[Picks, Verdict, list[Verdict]]:
    """Also returns the verdicts on `mine` and on the `others`, from the same outcomes."""
    allowed = allowed_picks(arena.sheet, [])
    plain = [find(arena, allowed)[None] for find in PLAIN.values()]
    verdict, *rest = judge(arena, [mine, *plain, *others], work)
    entries = judged_entries(arena, mine, verdict)
    best = [Estimate(entries[0].expected_points, 0.0)]
    if len(mine) > 1:
        best = best_scores(arena, mine, work)
    picks = Picks(
        sheet=arena.sheet,
        pool=arena.pool,
        goal=goal,
        entries=entries,
        win_chance=verdict.win_chance,
        prize=verdict.prize,
        best_scores=best,
        benchmarks={
            name: judged_entries(arena, entry, worth)[0]
            for name, entry, worth in zip(PLAIN, plain, rest, strict=False)
        },
        key_picks=key_picks(arena, mine[0]),
        known_rivals=len(arena.known),
        chances=arena.chances,
        shares=arena.shares,
        tie_break=arena.final_total(mine[0]),
        shares_estimated=arena.shares_estimated and arena.modelled > 0,
    )
    return picks, verdict, rest[len(plain) :]


def judged_entries(arena: BracketArena, portfolio: Ints, verdict: Verdict) -> list[Entry]:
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
    bracket = arena.sheet.bracket
    cells = bracket.stages, entry
    chances, shares = arena.chances[cells], arena.shares[cells]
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
