"""Teams that the user insists on, or refuses."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from darkhorse.contests.sheet import Sheet
from darkhorse.core.arrays import Flags
from darkhorse.core.errors import DarkhorseError, listing
from darkhorse.forecast.knockouts import advance


@dataclass(frozen=True)
class Override:
    line: int
    stage: int
    wins: bool
    text: str
    option: tuple[str, str] = field(compare=False)

    @classmethod
    def parse(cls, sheet: Sheet, given: str, wins: bool) -> Self:
        """ "TEAM" is about the title, and "TEAM:ROUND" about winning in that round."""
        bracket = sheet.bracket
        name, number = given, bracket.round_count
        if given not in bracket.teams and (match := re.fullmatch(r"(.*):\s*(\d{1,9})\s*", given)):
            name, number = match[1], int(match[2])
        line, stage = sheet.line_of(name), bracket.stage_of(number)
        if not 0 <= stage < bracket.stage_count:
            raise DarkhorseError(f"'{given}': the rounds run from 1 to {bracket.round_count}.")
        if bracket.paths[stage, line] < 0:
            raise DarkhorseError(f"'{given}': {bracket.teams[line]} has a bye. Name a later round.")
        verb = "wins" if wins else "does not win"
        text = f"{bracket.teams[line]} {verb} {bracket.round_name(stage)}"
        return cls(line, stage, wins, text, ("lock" if wins else "refuse", given))


def allowed_picks(sheet: Sheet, overrides: Sequence[Override]) -> Flags:
    """`[stage, line]`: the picks that some entry can make, given the overrides and the results."""
    allowed = _allowed(sheet, overrides)
    if allowed[-1].any():
        return allowed
    needed = list(overrides)
    for override in overrides:  # narrow them down to those that clash
        if not _allowed(sheet, rest := [other for other in needed if other is not override])[
            -1
        ].any():
            needed = rest
    clash = listing([f"'{override.text}'" for override in needed], separator=" and ")
    cause = "cannot all hold" if len(needed) > 1 else "cannot hold after the results so far"
    raise DarkhorseError(f"{clash} {cause}. Drop or change {'one' if len(needed) > 1 else 'it'}.")


def locked_games(sheet: Sheet, overrides: Sequence[Override]) -> Flags:
    games = [sheet.bracket.paths[: o.stage + 1, o.line] for o in overrides if o.wins]
    return np.isin(np.arange(len(sheet.bracket.slots)), np.concatenate([[], *games]))


def _allowed(sheet: Sheet, overrides: Sequence[Override]) -> Flags:
    bracket = sheet.bracket
    size = len(bracket.teams)
    possible = bracket.pinned(np.ones((size, size)))
    for override in overrides:
        stages = bracket.meeting_stages[override.line]
        if override.wins:
            for stage in range(override.stage + 1):
                if (game := bracket.paths[stage, override.line]) >= 0:
                    others = np.arange(size)[:, None] != override.line
                    possible[(bracket.meetings == game) & others] = 0
        else:
            possible[override.line, stages >= override.stage] = 0
    return advance(bracket, possible / 2) > 0
