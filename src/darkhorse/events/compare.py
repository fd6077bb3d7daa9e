"""Ratings files to a composite, with one round's matchups."""

import os
from collections.abc import Sequence
from dataclasses import replace

from darkhorse.blend.composite import Composite
from darkhorse.core.errors import DarkhorseError, blame
from darkhorse.core.files import PathLike, as_source
from darkhorse.events.assemble import even_event
from darkhorse.events.inputs import Games
from darkhorse.events.load import base_inputs
from darkhorse.read.columns import read_rating_columns


def compare(
    ratings: PathLike | Sequence[PathLike],
    *,
    lower_is_better: str | Sequence[str] = (),
    event: PathLike | None = None,
    round: int = 1,
    results: Games | None = None,
    season: int | None = None,
    women: bool = False,
) -> Composite:
    """Standardise every numeric column of the files into one score a team, with a 95% interval.

    With an `event`, also find the matchups of one `round`, and the favourites at risk.
    """
    ratings = as_source(ratings)
    paths = [ratings] if isinstance(ratings, str | os.PathLike) else ratings
    if not paths:
        raise DarkhorseError("Name at least one file of ratings.")
    reversed_columns = [lower_is_better] if isinstance(lower_is_better, str) else lower_is_better
    teams, columns, known_low = read_rating_columns(paths)
    with blame(", ".join(map(str, paths))):
        composite = Composite.of(teams, columns, [*reversed_columns, *known_low])
    if event is None:
        return composite
    inputs = base_inputs(event, {"season": season, "women": women})
    tournament = even_event(replace(inputs, results=results or inputs.results)).tournament
    with blame(", ".join(map(str, paths))):
        return replace(composite, matchups=composite.round_matchups(tournament, round))
