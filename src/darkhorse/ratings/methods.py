"""One way in to every rating method."""

from collections.abc import Callable
from typing import Any

import numpy as np

from darkhorse.core.errors import DarkhorseError, listing
from darkhorse.core.notes import note
from darkhorse.core.ratings import Ratings
from darkhorse.core.results import Results
from darkhorse.ratings.efficiency import efficiency
from darkhorse.ratings.elo import elo
from darkhorse.ratings.margin import margin
from darkhorse.ratings.wins import wins

METHODS: dict[str, Callable[..., Ratings]] = {
    "margin": margin,
    "efficiency": efficiency,
    "wins": wins,
    "elo": elo,
}


def fit(games: Results, method: str | None = None, **settings: Any) -> Ratings:
    """Rate by `method`: by default `margin`, or `wins` if the games have no scores."""
    if not len(games):
        raise DarkhorseError("there are no games to rate. Check the file, and any --as-of date.")
    method = method or ("wins" if np.isnan(games.margin).all() else "margin")
    if method not in METHODS:
        raise DarkhorseError(f"Unknown method '{method}'. Use {listing([*METHODS])}.")
    if "prior" in settings and method != "margin":
        raise DarkhorseError("Only --method margin uses last season's games.")
    if len(apart := groups(games)) > 1:
        named = listing([f"({listing(group, 4)})" for group in apart], 6, "; ")
        note(
            f"{len(apart):,} groups of teams never met, so ratings compare only within each: "
            f"{named}."
        )
    return METHODS[method](games, **settings)


def groups(games: Results) -> list[list[str]]:
    """The sets of teams that games link together, largest first."""
    from scipy.sparse import coo_array, csgraph

    size = len(games.teams)
    links = coo_array((np.ones(len(games), bool), (games.first, games.second)), (size, size))
    count, labels = csgraph.connected_components(links, directed=False)
    members: list[list[str]] = [[] for _ in range(count)]
    for name, label in zip(games.teams, labels.tolist(), strict=True):
        members[label].append(name)
    return sorted(members, key=len, reverse=True)
