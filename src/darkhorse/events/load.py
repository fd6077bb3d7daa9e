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
from darkhorse.core.files import File, InMemory, as_source, is_file, is_folder, name_of
from darkhorse.core.ratings import Ratings, Unit
from darkhorse.core.teams import name_key
from darkhorse.events.assemble import assemble
from darkhorse.events.event import Event
from darkhorse.events.inputs import Games, Inputs
from darkhorse.formats.format import Format
from darkhorse.games.model import GameModel

if TYPE_CHECKING:
    from darkhorse.events.fantasy import Fantasy

BUILT_IN = Path(__file__).parent / "builtin"
DEFAULT = "ncaa-men-2026"

Source = File | Sequence[Entrant | str] | Format | None


def load(
    event: Source = None,
    *,
    games: Games | None = None,
    last_season: Games | None = None,
    method: str | None = None,
    ratings: File | Ratings | Sequence[File | Ratings] | None = None,
    unit: Unit | Sequence[Unit] | None = None,
    matrix: File | None = None,
    classifier: object = None,
    model: GameModel | None = None,
    shares: File | None = None,
    odds: File | None = None,
    lines: File | None = None,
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
    """Open a built-in event, an event file, a bracket file, a Kaggle folder, teams or a `Format`.

    The chances come from a `matrix` as it stands, or else from a blend of the event's own
    strengths, `games` (rated by `method`), `ratings` (in `unit`), `shares`, title `odds`, betting
    `lines` and a `nudge` in points. With `blend=False` only the last ratings given are used.
    For a Kaggle folder, a `classifier` can give them: a tree, its file, or a learner to train on
    earlier seasons. A `model` of your own is used as it stands.
    `rules` changes how a game with scores is played. `results` pins games already played, and
    `as_of` ignores all games from that day on.
    """
    options: dict[str, Any] = dict(locals())
    return _only(load_divisions(options.pop("event"), **options), event)


def load_divisions(event: Source = None, **options: Any) -> dict[str, Event]:
    """Each division of an event by name; most events have one. Takes the options of `load`."""
    event, given = as_source(event), _given(options)
    return _divisions(base_inputs(event, given), given, event)


def load_contest(
    event: Source = None,
    contest: FantasyRules | int | None = None,
    *,
    costs: File | None = None,
    **options: Any,
) -> "Event | Fantasy":
    """What `load_fantasy` gives if there is a pick-N contest, and otherwise what `load` gives."""
    event, given = as_source(event), _given(options)
    base = base_inputs(event, given)
    if isinstance(contest, int):
        contest = replace(base.fantasy, picks=contest) if base.fantasy else FantasyRules(contest)
    if (contest := contest or base.fantasy) is None:
        return _only(_divisions(base, given, event), event)
    from darkhorse.events.fantasy import Fantasy

    shares = given.pop("shares", base.fantasy_shares)
    divisions = _divisions(base, given, event)
    left_out = base.divisions.keys() - divisions.keys()
    quotas = {name: least for name, least in contest.quotas.items() if name not in left_out}
    contest = replace(contest, quotas=quotas)
    return Fantasy(base.name, divisions, contest, base.pool, shares, costs or base.costs)


def load_fantasy(
    event: Source = None, contest: FantasyRules | int | None = None, **options: Any
) -> "Fantasy":
    """Open a pick-N contest: the event's own, or a `contest` of so many teams or of other rules.

    `shares` and `costs` are files with a row a team. The other options are those of `load`.
    """
    if isinstance(opened := load_contest(event, contest, **options), Event):
        raise DarkhorseError(f"{opened.name} has no [fantasy] table. Say how many teams to pick.")
    return opened


def built_in_names() -> list[str]:
    return sorted(path.stem for path in BUILT_IN.glob("*.toml"))


def base_inputs(event: Source, given: Mapping[str, Any]) -> Inputs:
    """What the event itself says, before the options override it."""
    event = DEFAULT if event is None else event
    season, women = given.get("season"), bool(given.get("women"))
    if not is_file(event):
        return Inputs("the tournament", event)
    name = str(event).casefold()
    if name in built_in_names() and not isinstance(event, InMemory):
        inputs = replace(_read(BUILT_IN / f"{name}.toml"), season=int(name[-4:]))
        if season not in (None, inputs.season) or (women and "women" not in name):
            raise DarkhorseError(
                f"{inputs.name} is one event, so --season and --women do not apply. "
                f"Name a Kaggle folder, or one of {listing(built_in_names())}."
            )
        return replace(inputs, women="women" in name)
    if name.endswith(".toml"):
        return _read(event)
    if is_folder(event):
        from darkhorse.events.kaggle import kaggle_inputs, open_history

        history = open_history(event, women, given.get("as_of"))
        return kaggle_inputs(history, season, given.get("method"), given.get("classifier"))
    if event != "-" and not isinstance(event, InMemory) and not os.path.exists(event):  # noqa: PTH110
        raise DarkhorseError(
            f"{event}: there is no such file, folder or built-in event. "
            f"The built-in events are {listing(built_in_names())}."
        )
    return Inputs(name_of(event), event)


def _read(file: File) -> Inputs:
    from darkhorse.events.file import read_event_file

    return read_event_file(file, built_in_names())


def _given(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: as_source(value) for name, value in options.items() if value is not None}


def _only(divisions: dict[str, Event], event: Source) -> Event:
    if len(divisions) > 1:
        raise DarkhorseError(
            f"{event} has several divisions. Choose one with --division: {listing([*divisions])}. "
            "In Python, load_divisions opens them all."
        )
    return next(iter(divisions.values()))


def _divisions(base: Inputs, given: Mapping[str, Any], event: Source) -> dict[str, Event]:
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


def _overridden(base: Inputs, given: Mapping[str, Any], event: Source) -> Inputs:
    changes = {**given, "rules": {**base.rules, **given.get("rules", {})}}
    if changes.pop("classifier", None) is not None and not is_folder(event):
        raise DarkhorseError(
            "A tree needs teams' statistics, so the event must be a Kaggle folder."
        )
    if "model" in given:
        base = replace(base, matrix=None, own_source=type(given["model"]).__name__)
    if "matrix" in given or "model" in given:
        base = replace(base, games=None, ratings=(), odds=None, lines=None, nudge={})
    elif "games" in given or "ratings" in given:
        base = replace(base, matrix=None, unit=() if "ratings" in given else base.unit)
    inputs = replace(base, **changes)
    if inputs.as_of and not (inputs.games or inputs.results or is_folder(event)):
        raise DarkhorseError(f"{inputs.name} has no dated games to cut. Leave out --as-of.")
    return inputs
