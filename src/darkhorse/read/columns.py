"""Several ratings of each team, from one file or many."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from darkhorse.core.arrays import Floats
from darkhorse.core.errors import DarkhorseError, listing
from darkhorse.core.files import PathLike
from darkhorse.core.notes import note
from darkhorse.core.teams import Teams
from darkhorse.read.teams import TEAM, read_team_table

NOT_A_RATING = re.compile(r"|seed|.*rank|rk|year|season|(team)?id|wins|losses|draws|error|.*tempo")


def read_rating_columns(paths: Sequence[PathLike]) -> tuple[Teams, dict[str, Floats]]:
    """Every numeric column, for the teams that all the files have. Empty cells are NaN."""
    files = [_read(path) for path in paths]
    shared = Teams(name for name in files[0][0] if all(name in teams for teams, _ in files))
    headings = [heading for _, columns in files for heading in columns]
    joined: dict[str, Floats] = {}
    for path, (teams, columns) in zip(paths, files, strict=True):
        if alone := [name for name in teams if name not in shared]:
            note(f"{path}: set aside, as another file lacks them: {listing(alone)}.")
        for heading, values in columns.items():
            name = heading if headings.count(heading) == 1 else f"{Path(path).stem}:{heading}"
            while name in joined:
                name += "+"
            joined[name] = values[teams.find(shared)]
    return shared, joined


def _read(path: PathLike) -> tuple[Teams, dict[str, Floats]]:
    table = read_team_table(path)
    team_column = table.column(*TEAM)
    columns, unused = {}, []
    for column, (heading, key) in enumerate(zip(table.header, table.keys, strict=True)):
        cells = table.text(column).drop_nulls()
        numeric = np.sum(cells.str.contains(r"^[-+−]?[\d.,]+([eE][-+]?\d+)?%?$").to_numpy())
        if column != team_column and 2 * numeric > len(cells) and not NOT_A_RATING.fullmatch(key):
            columns[heading] = table.numbers(table.column(key), optional=True)
        elif column != team_column and heading:
            unused.append(heading)
    if not columns:
        raise DarkhorseError(f"{path}: no column holds ratings. Add one beside team.")
    if unused:
        note(f"{path}: not taken as ratings: {listing(unused)}.")
    return table.teams(team_column), columns
