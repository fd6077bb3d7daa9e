"""The games of a tournament that have been played so far."""

from datetime import date

import numpy as np

from darkhorse.core.errors import blame
from darkhorse.core.files import File
from darkhorse.core.notes import note
from darkhorse.core.results import Results
from darkhorse.read.dates import DateOrder
from darkhorse.read.games import games_in, played_rows
from darkhorse.read.sides import read_games_table
from darkhorse.read.table import EmptyTableError


def read_results(
    path: File,
    as_of: date | None = None,
    dates: DateOrder | None = None,
    division: str | None = None,
) -> tuple[Results, list[str]]:
    """The results, and where in the file each one is."""
    try:
        table = read_games_table(path).only("division", division)
    except EmptyTableError:
        return Results.of([]), []
    if (column := table.find("stage")) is not None:
        stages = table.text(column).fill_null("").str.to_lowercase()
        aside = stages.str.contains("place|consol").to_numpy()
        if aside.any():
            note(f"{path}: {aside.sum()} placement games are not used.")
        in_pool = stages.str.contains("pool|group").to_numpy()
        table = table.where(
            np.concatenate([np.flatnonzero(in_pool & ~aside), np.flatnonzero(~in_pool & ~aside)])
        )
    table = played_rows(table)
    results = games_in(table, dates, with_dates=as_of is not None)
    rows = table.rows
    if as_of is not None:
        with blame(path):
            earlier = results.before(as_of)
        results, rows = earlier, rows[np.asarray(results.dates) < np.datetime64(as_of)]
    return results, [f"{path}, row {row}" for row in rows]
