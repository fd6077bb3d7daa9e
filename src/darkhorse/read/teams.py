"""Files with one row a team: brackets, ratings, matrices and pick shares."""

import re
from dataclasses import dataclass
from typing import cast

import numpy as np
import polars as pl

from darkhorse.core.arrays import Floats, Ints
from darkhorse.core.entrant import Entrant
from darkhorse.core.errors import DarkhorseError, blame, listing
from darkhorse.core.files import File
from darkhorse.core.notes import note
from darkhorse.core.ratings import Ratings, Unit
from darkhorse.core.teams import Teams, name_key
from darkhorse.read.table import Table, read_table

TEAM = "team", "teamname", "school", "name", "player"
RATING = "rating", "teamrating", "powerrating", "strength", "elo"
ROUND = re.compile(r"(?:round|rd|r)(\d{1,2})")


@dataclass(frozen=True)
class Field:
    """What is known of the event that a file should be about."""

    season: int | None = None
    women: bool = False
    division: str | None = None
    teams: Teams | None = None
    seeds: Ints | None = None

    def rows_of(self, table: Table) -> Table:
        """This event's rows. Seeds settle a doubtful name, and expose another season's file."""
        table = table.only("division", self.division) if self.division else table
        for name, wanted in ("season", str(self.season)), ("gender", "w" if self.women else "m"):
            if (column := table.find(name)) is None:
                continue
            spellings, places = table.spellings(column)
            keep = np.array([name_key(cell).startswith(wanted) for cell in spellings])[places]
            if keep.any():
                table = table.where(keep)
            elif len(spellings) > 1 or (self.season is not None and spellings != [""]):
                found = f"{table.source}: this file's {name} is {listing(spellings)}"
                raise DarkhorseError(f"{found}, which is not the event's. Use the right file.")
        column, team = table.find("seed"), table.column(*TEAM)
        if column is None or self.teams is None or self.seeds is None or not self.seeds.any():
            return table
        seeds = table.text(column).str.extract(r"^([0-9]{1,4})").cast(int).fill_null(0).to_numpy()
        names = table.names(team)
        numbers = self.teams.find(names)
        for row in np.flatnonzero((numbers < 0) & (seeds > 0)):
            on_line = Teams(self.teams[at] for at in np.flatnonzero(self.seeds == seeds[row]))
            if names[row] in on_line and (full := on_line[on_line.number(names[row])]) not in names:
                names[row] = full
        seeded = (numbers >= 0) & (seeds > 0)
        if seeded.sum() >= 8 and np.mean(seeds[seeded] != self.seeds[numbers[seeded]]) > 0.5:
            raise DarkhorseError(
                f"{table.source}: most of its seeds differ from the bracket's, so it seems to be "
                "from another season. Use this season's file."
            )
        return table.with_text(team, pl.Series(names))


def read_aliases(path: File) -> dict[str, str]:
    table = read_table(path, lambda keys: {"name", "team"} <= {*keys}, "name and team")
    return dict(
        zip(table.names(table.column("name")), table.names(table.column("team")), strict=True)
    )


def read_team_table(path: File) -> Table:
    return read_table(path, lambda keys: any(name in keys for name in TEAM), "a team column")


def read_bracket(path: File, division: str | None = None) -> list[Entrant]:
    """Read `team,seed,region` in bracket order. `hosts` counts a team's rounds at home."""
    table = read_team_table(path).only("division", division)
    column = table.column(*TEAM)
    names = table.names(column)
    table.where(np.array([not Entrant(name).is_bye for name in names])).teams(column)
    if (found := table.find("seed")) is not None:  # a play-in's seeds may read 11a and 11b
        table = table.with_text(found, table.text(found).str.replace(r"^#?(\d+)[abAB*]?$", "$1"))
    seeds, hosts = (
        [0] * len(names) if found is None else table.whole_numbers(found, 10_000).tolist()
        for found in (table.find("poolseed", "seed"), table.find("hosts"))
    )
    regions = [""] * len(names)
    if (found := table.find("pool", "region")) is not None:
        spellings, places = table.spellings(found)
        usual = {name_key(spelling): spelling for spelling in reversed(spellings)}
        regions = [usual[name_key(spellings[place])] for place in places]
    found = table.find("teamid", "kaggleid")
    ids = [""] * len(names) if found is None else table.text(found).fill_null("").to_list()
    return [Entrant(*row) for row in zip(names, seeds, regions, hosts, ids, strict=True)]


def read_ratings(path: File, unit: Unit | None = None, field: Field | None = None) -> Ratings:
    """Read `team,rating`. A `unit` column serves if no unit is given."""
    table = (field or Field()).rows_of(read_team_table(path))
    if (unrated := np.isnan(table.numbers(table.column(*RATING), optional=True))).any():
        rows = listing([*map(str, table.rows[unrated])])
        note(f"{path}: rows set aside, as they have no rating: {rows}.")
        table = table.where(~unrated)
    teams, values = table.teams(table.column(*TEAM)), table.numbers(table.column(*RATING))
    if unit is None and len(table) and (column := table.find("unit")) is not None:
        unit = cast(Unit | None, name_key(table.text(column)[0] or "") or None)
    with blame(path):
        ratings = Ratings(teams, values, unit)
    if (column := table.find("error")) is None:
        return ratings
    errors = table.text(column).cast(pl.Float64, strict=False).to_numpy()
    return ratings.with_errors(errors) if ((errors >= 0) & (errors < 1e9)).all() else ratings


def has_ratings(path: File) -> bool:
    return read_team_table(path).find(*RATING) is not None


def read_shares(path: File, field: Field | None = None) -> tuple[Teams, dict[int, Floats]]:
    """Read `team,round1,...` as fractions, by round."""
    return shares_in(read_team_table(path), field or Field())


def shares_in(table: Table, field: Field) -> tuple[Teams, dict[int, Floats]]:
    table = field.rows_of(table)
    rounds = {
        int(match[1]): table.column(key) for key in table.keys if (match := ROUND.fullmatch(key))
    }
    if not rounds:
        raise DarkhorseError(
            f"{table.source}: no column is called round1. Name the rounds in this way."
        )
    shares = as_fractions(np.array([table.numbers(column) for column in rounds.values()]))
    for column, values in zip(rounds.values(), shares, strict=True):
        table.refuse((values < 0) | (values > 1), column, "A share lies between 0 and 100%.")
    return table.teams(table.column(*TEAM)), dict(zip(rounds, shares, strict=True))


def read_team_values(path: File, *headings: str) -> list[tuple[str, str, float]]:
    """Where each row is, its team as "TEAM (DIVISION)" if it has a division, and its value."""
    table = read_team_table(path)
    names, values = table.names(table.column(*TEAM)), table.numbers(table.column(*headings))
    table.refuse(values < 0, table.column(*headings), "It cannot be negative.")
    if (column := table.find("division")) is not None:
        names = [f"{name} ({part})" for name, part in zip(names, table.names(column), strict=True)]
    return list(
        zip((f"{path}, row {row}" for row in table.rows), names, values.tolist(), strict=True)
    )


def share_seasons(path: File, women: bool) -> set[int]:
    table = read_team_table(path)
    if (column := table.find("gender")) is not None:
        initials = table.text(column).str.to_lowercase().str.head(1)
        table = table.where(initials.eq_missing("w" if women else "m").to_numpy())
    return set(table.whole_numbers(table.column("season")).tolist())


def as_fractions(values: Floats) -> Floats:
    """Percentages are known by their mean, so that one mistyped fraction stays a fault."""
    filled = values[np.isfinite(values)]
    return values / 100 if filled.size and np.minimum(filled, 100).mean() > 1.5 else values
