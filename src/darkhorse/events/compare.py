"""Ratings files to a composite, with one round's matchups."""

from collections.abc import Sequence
from dataclasses import replace

from darkhorse.blend.composite import Composite
from darkhorse.core.errors import DarkhorseError, blame
from darkhorse.core.files import File, as_source
from darkhorse.core.lists import one_or_more
from darkhorse.events.assemble import even_event
from darkhorse.events.inputs import Games
from darkhorse.events.load import base_inputs
from darkhorse.read.columns import read_rating_columns


def compare(
    ratings: File | Sequence[File],
    *,
    lower_is_better: str | Sequence[str] = (),
    event: File | None = None,
    round: int = 1,
    results: Games | None = None,
    season: int | None = None,
    women: bool = False,
) -> Composite:
    """Standardise every numeric column of the files into one score a team, with a 95% interval.

    With an `event`, also find the matchups of one `round`, and the favourites at risk.
    """
    if not (paths := one_or_more(as_source(ratings))):
        raise DarkhorseError("Name at least one file of ratings.")
    teams, columns, known_low = read_rating_columns(paths)
    with blame(", ".join(map(str, paths))):
        composite = Composite.of(teams, columns, [*one_or_more(lower_is_better), *known_low])
    if event is None:
        return composite
    inputs = base_inputs(event, {"season": season, "women": women})
    tournament = even_event(replace(inputs, results=results or inputs.results)).tournament
    with blame(", ".join(map(str, paths))):
        return replace(composite, matchups=composite.round_matchups(tournament, round))
