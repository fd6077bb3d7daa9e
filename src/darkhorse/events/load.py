"""The one way to open an event."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any, Literal

from darkhorse.core.entrant import Entrant
from darkhorse.core.errors import DarkhorseError, listing
from darkhorse.core.files import PathLike
from darkhorse.core.ratings import Ratings, Unit
from darkhorse.events.assemble import assemble
from darkhorse.events.event import Event
from darkhorse.events.inputs import Games, Inputs

BUILT_IN = Path(__file__).parent / "builtin"
DEFAULT = "ncaa-men-2026"


def load(
    event: PathLike | Sequence[Entrant | str] | None = None,
    *,
    games: Games | None = None,
    last_season: Games | None = None,
    method: str | None = None,
    ratings: PathLike | Ratings | Sequence[PathLike | Ratings] | None = None,
    unit: Unit | Sequence[Unit] | None = None,
    matrix: PathLike | None = None,
    shares: PathLike | None = None,
    odds: PathLike | None = None,
    lines: PathLike | None = None,
    nudge: Mapping[str, float] | None = None,
    blend: bool | None = None,
    results: Games | None = None,
    season: int | None = None,
    women: bool | None = None,
    as_of: date | None = None,
    dates: Literal["day-first", "month-first"] | None = None,
) -> Event:
    """Open a built-in event, an event file, a bracket file, a Kaggle folder or a list of teams.

    The chances come from a `matrix` as it stands, or else from a blend of the event's own
    strengths, `games` (rated by `method`), `ratings` (in `unit`), `shares`, title `odds`, betting
    `lines` and a `nudge` in points. With `blend=False` only the last ratings given are used.
    `results` pins games already played, and `as_of` ignores all games from that day on.
    """
    given: dict[str, Any] = {name: value for name, value in locals().items() if value is not None}
    given.pop("event", None)
    base = base_inputs(DEFAULT if event is None else event, season, bool(women), method, as_of)
    if "matrix" in given:
        base = replace(base, games=None, ratings=(), odds=None, lines=None, nudge={})
    elif "games" in given or "ratings" in given:
        base = replace(base, matrix=None)
    inputs = replace(base, **given)
    if as_of and not (inputs.games or inputs.results or Path(str(event)).is_dir()):
        raise DarkhorseError(f"{inputs.name} has no dated games to cut. Leave out --as-of.")
    return assemble(inputs)


def built_in_names() -> list[str]:
    return sorted(path.stem for path in BUILT_IN.glob("*.toml"))


def base_inputs(
    event: PathLike | Sequence[Entrant | str],
    season: int | None,
    women: bool,
    method: str | None,
    as_of: date | None,
) -> Inputs:
    if not isinstance(event, str | os.PathLike):
        return Inputs("the bracket", event)
    path, name = Path(event), str(event).casefold()
    if name in built_in_names():
        from darkhorse.events.file import read_event_file

        year, is_women = int(name[-4:]), "women" in name
        if season not in (None, year) or women > is_women:
            raise DarkhorseError(
                f"{name} is one event, so --season and --women do not apply. "
                f"Name a Kaggle folder, or one of {listing(built_in_names())}."
            )
        return replace(read_event_file(BUILT_IN / f"{name}.toml"), season=year, women=is_women)
    if os.path.isdir(path):  # noqa: PTH112  (Path.is_dir raises on an overlong name)
        from darkhorse.events.kaggle import kaggle_inputs, open_history

        return kaggle_inputs(open_history(path, women, as_of), season, method)
    if not os.path.exists(path):  # noqa: PTH110
        raise DarkhorseError(
            f"{event}: there is no such file, folder or built-in event. "
            f"The built-in events are {listing(built_in_names())}."
        )
    if path.suffix.lower() == ".toml":
        from darkhorse.events.file import read_event_file

        return read_event_file(path)
    return Inputs(path.name, path)
