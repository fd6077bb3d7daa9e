"""The games of a tournament that have been played so far."""

from datetime import date

import numpy as np

from darkhorse.core.errors import blame
from darkhorse.core.files import PathLike
from darkhorse.core.results import Results
from darkhorse.read.dates import DateOrder
from darkhorse.read.games import games_in, played_rows, read_games_table
from darkhorse.read.table import EmptyTableError


def read_results(
    path: PathLike, as_of: date | None = None, dates: DateOrder | None = None
) -> tuple[Results, list[str]]:
    """The results, and where in the file each one is."""
    try:
        table = played_rows(read_games_table(path))
    except EmptyTableError:
        return Results.of([]), []
    results = games_in(table, dates, with_dates=as_of is not None)
    rows = table.rows
    if as_of is not None:
        with blame(path):
            earlier = results.before(as_of)
        results, rows = earlier, rows[np.asarray(results.dates) < np.datetime64(as_of)]
    return results, [f"{path}, row {row}" for row in rows]
