"""Betting odds."""

import numpy as np

from darkhorse.core.arrays import Floats, logistic
from darkhorse.core.files import File
from darkhorse.core.ratings import LOG_ODDS_PER
from darkhorse.core.teams import Teams
from darkhorse.read.table import Table
from darkhorse.read.teams import TEAM, read_team_table

ODDS = "odds", "moneyline", "price", "titleodds", "americanodds", "decimalodds"


def read_title_odds(path: File) -> tuple[Teams, Floats]:
    """Read `team,odds` as chances that still hold the bookmaker's margin."""
    table = read_team_table(path)
    return table.teams(table.column(*TEAM)), _chances(table, table.column(*ODDS))


def read_lines(path: File) -> tuple[list[str], list[str], Floats]:
    """Read `team,opponent` with `spread`, or with `odds,opponent_odds`.

    Returns the chance of each pair of bets, `[side, game]`, margin included.
    """
    table = read_team_table(path)
    sides = table.names(table.column(*TEAM)), table.names(table.column("opponent", "opp"))
    if table.find(*ODDS) is None:
        column = table.column("spread", "line")
        spreads = table.numbers(column)
        table.refuse(abs(spreads) > 100, column, "A spread is in points, as in -7.5.")
        return *sides, logistic(np.array([-spreads, spreads]) * LOG_ODDS_PER["points"])
    theirs = table.column(*(side + odds for side in ("opponent", "opp") for odds in ODDS))
    return *sides, np.array([_chances(table, table.column(*ODDS)), _chances(table, theirs)])


def _chances(table: Table, column: int) -> Floats:
    """From American (+325, -150), fractional (13/4) or decimal (4.25) odds."""
    text = table.text(column).str.replace(r"(?i)^(even|evens|ev)$", "+100")
    parts = text.str.extract_groups(r"^([\d.]+) ?(?:/|-|to) ?([\d.]+)$").struct.unnest()
    against, stake = (part.cast(float, strict=False).to_numpy() for part in parts)
    table = table.with_text(column, text)
    odds = np.full(len(table), np.nan)
    odds[np.isnan(against)] = table.where(np.isnan(against)).numbers(column)
    with np.errstate(divide="ignore", invalid="ignore"):
        # A spreadsheet drops the plus sign, but no decimal favourite is as long as 100.
        if (abs(odds) < 100).any() and not text.str.contains(r"^[-+−]").any():
            chances = 1 / odds
        else:
            table.refuse(abs(odds) < 100, column, "American odds are at least 100 from zero.")
            chances = np.where(odds > 0, 100, -odds) / (abs(odds) + 100)
        chances = np.where(np.isnan(against), chances, stake / (against + stake))
    table.refuse(~((chances > 0) & (chances < 1)), column, "Write odds as +325, 13/4 or 4.25.")
    return chances
