"""The ways to open an event."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from darkhorse.contests.fantasy import FantasyRules
from darkhorse.core.entrant import Entrant
from darkhorse.core.errors import DarkhorseError, listing
from darkhorse.core.files import InMemory, PathLike, as_source
from darkhorse.core.ratings import Ratings, Unit
from darkhorse.core.teams import name_key
from darkhorse.events.assemble import assemble
from darkhorse.events.event import Event
from darkhorse.events.inputs import Games, Inputs

if TYPE_CHECKING:
    from darkhorse.events.fantasy import Fantasy

BUILT_IN = Path(__file__).parent / "builtin"
DEFAULT = "ncaa-men-2026"

Source = PathLike | Sequence[Entrant | str] | None


def load(
    event: Source = None,
    *,
    games: Games | None = None,
    last_season: Games | None = None,
    method: str | None = None,
    ratings: PathLike | Ratings | Sequence[PathLike | Ratings] | None = None,
    unit: Unit | Sequence[Unit] | None = None,
    matrix: PathLike | None = None,
    classifier: object = None,
    shares: PathLike | None = None,
    odds: PathLike | None = None,
    lines: PathLike | None = None,
    nudge: Mapping[str, float] | None = None,
    blend: bool | None = None,
    rules: Mapping[str, float] | None = None,
    results: Games | None = None,
    season: int | None = None,
    women: bool | None = None,
    division: str | None = None,
    as_of: date | None = None,
    dates: Literal["day-first", "month-first"] | None = None,
) -> Event:
    """Open a built-in event, an event file, a bracket file, a Kaggle folder or a list of teams.

    The chances come from a `matrix` as it stands, or else from a blend of the event's own
    strengths, `games` (rated by `method`), `ratings` (in `unit`), `shares`, title `odds`, betting
    `lines` and a `nudge` in points. With `blend=False` only the last ratings given are used.
    For a Kaggle folder, a `classifier` can give them: a tree, its file, or a learner to train on
    earlier seasons.
    `rules` changes how a game with scores is played. `results` pins games already played, and
    `as_of` ignores all games from that day on.
    """
    options: dict[str, Any] = dict(locals())
    events = load_divisions(options.pop("event"), **options)
    if len(events) > 1:
        raise DarkhorseError(
            f"{event} has several divisions. Choose one with --division: {listing([*events])}. "
            "In Python, load_fantasy opens them all."
        )
    return next(iter(events.values()))


def load_divisions(event: Source = None, **options: Any) -> dict[str, Event]:
    """Each division of an event by name; most events have one. Takes the options of `load`."""
    given = {name: as_source(value) for name, value in options.items() if value is not None}
    event = as_source(event)
    base = base_inputs(event, given)
    if not base.divisions:
        inputs = _overridden(base, given, event)
        return {inputs.division or inputs.name: assemble(inputs)}
    wanted = [
        name for name in base.divisions if name_key(given.get("division", name)) == name_key(name)
    ]
    if not wanted:
        raise DarkhorseError(f"The divisions are {listing([*base.divisions])}. Choose one.")
    parts = {name: base_inputs(base.divisions[name], given) for name in wanted}
    if any(part.divisions for part in parts.values()):
        raise DarkhorseError(f"{event}: a division cannot have divisions of its own.")
    return {
        name: assemble(_overridden(part, {**given, "division": name}, base.divisions[name]))
        for name, part in parts.items()
    }


def load_fantasy(
    event: Source = None,
    contest: FantasyRules | int | None = None,
    *,
    shares: PathLike | None = None,
    costs: PathLike | None = None,
    **options: Any,
) -> "Fantasy":
    """Open a pick-N contest: the event's own, or a `contest` of so many teams or of other rules.

    `shares` and `costs` are files with a row a team. The other options are those of `load`.
    """
    from darkhorse.events.fantasy import Fantasy

    own = event_file_inputs(event) or Inputs("", [])
    if isinstance(contest, int):
        contest = replace(own.fantasy, picks=contest) if own.fantasy else FantasyRules(contest)
    if (contest := contest or own.fantasy) is None:
        raise DarkhorseError(f"{event} has no [fantasy] table. Say how many teams to pick.")
    divisions = load_divisions(event, **options)
    left_out = own.divisions.keys() - divisions.keys()
    quotas = {name: least for name, least in contest.quotas.items() if name not in left_out}
    contest = replace(contest, quotas=quotas)
    name = own.name or next(iter(divisions.values())).name
    return Fantasy(
        name, divisions, contest, own.pool, shares or own.fantasy_shares, costs or own.costs
    )


def has_fantasy(event: Source) -> bool:
    return bool((inputs := event_file_inputs(event)) and inputs.fantasy)


def built_in_names() -> list[str]:
    return sorted(path.stem for path in BUILT_IN.glob("*.toml"))


def event_file_inputs(event: Source) -> Inputs | None:
    """None unless the event is built in, or a TOML file."""
    name = str(DEFAULT if event is None else event)
    built_in = name.casefold() in built_in_names()
    if not built_in and not name.lower().endswith(".toml"):
        return None
    from darkhorse.events.file import read_event_file

    if not built_in:
        return read_event_file(Path(name), built_in_names())
    inputs = read_event_file(BUILT_IN / f"{name.casefold()}.toml", built_in_names())
    return replace(inputs, season=int(name[-4:]), women="women" in name.casefold())


def base_inputs(event: Source, given: Mapping[str, Any]) -> Inputs:
    """What the event itself says, before the options override it."""
    season, women = given.get("season"), bool(given.get("women"))
    if inputs := event_file_inputs(event):
        if inputs.season and (season not in (None, inputs.season) or women > inputs.women):
            raise DarkhorseError(
                f"{inputs.name} is one event, so --season and --women do not apply. "
                f"Name a Kaggle folder, or one of {listing(built_in_names())}."
            )
        return inputs
    if not isinstance(event, str | os.PathLike):
        return Inputs("the bracket", event or [])
    if os.path.isdir(event):  # noqa: PTH112  (Path.is_dir raises on an overlong name)
        from darkhorse.events.kaggle import kaggle_inputs, open_history

        history = open_history(event, women, given.get("as_of"))
        return kaggle_inputs(history, season, given.get("method"), given.get("classifier"))
    if event != "-" and not isinstance(event, InMemory) and not os.path.exists(event):  # noqa: PTH110
        raise DarkhorseError(
            f"{event}: there is no such file, folder or built-in event. "
            f"The built-in events are {listing(built_in_names())}."
        )
    return Inputs(Path(event).name, event)


def _overridden(base: Inputs, given: Mapping[str, Any], event: Source) -> Inputs:
    if "matrix" in given:
        base = replace(base, games=None, ratings=(), odds=None, lines=None, nudge={})
    elif "games" in given or "ratings" in given:
        base = replace(base, matrix=None, unit=() if "ratings" in given else base.unit)
    inputs = replace(base, **{**given, "rules": {**base.rules, **given.get("rules", {})}})
    if inputs.as_of and not (inputs.games or inputs.results or os.path.isdir(str(event))):  # noqa: PTH112
        raise DarkhorseError(f"{inputs.name} has no dated games to cut. Leave out --as-of.")
    return inputs
