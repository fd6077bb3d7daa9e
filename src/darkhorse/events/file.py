"""Event files: TOML, version 1."""

import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, ValidationInfo

from darkhorse.contests.fantasy import FantasyRules
from darkhorse.contests.pool import Pool
from darkhorse.contests.scoring import Scoring
from darkhorse.core import files
from darkhorse.core.entrant import Entrant
from darkhorse.core.errors import DarkhorseError, blame
from darkhorse.core.ratings import Ratings, Unit
from darkhorse.core.teams import tidy
from darkhorse.events.inputs import Inputs
from darkhorse.games.rated import USUAL_HOME_LOG_ODDS, RatedGames

VERSION = 1


def _beside_the_event_file(name: str, info: ValidationInfo) -> str:
    if info.context is None:
        raise ValueError("an uploaded event file cannot name other files")
    return str(info.context / name)


File = Annotated[str, AfterValidator(_beside_the_event_file)]
Amounts = str | list[float]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, strict=True, defer_build=True)


class TeamRow(Section):
    team: str = Field(pattern=r"\S")
    seed: int = Field(default=0, ge=0, le=10_000)
    region: str = ""
    pool: str = ""
    hosts: int = Field(default=0, ge=0, le=10_000)
    id: int | None = None
    strength: float | None = Field(default=None, ge=-(10**5), le=10**5)
    error: float | None = Field(default=None, ge=0, le=10**5)
    total: float | None = Field(default=None, ge=0, le=10**6)


class Format(Section):
    bracket: File | None = None
    teams: list[TeamRow] = []
    division: str | None = None
    playoff: list[str] = []
    tie_breaks: list[str] | None = None
    results: File | None = None


class Model(Section):
    games: File | None = None
    last_season: File | None = None
    method: str | None = None
    ratings: File | list[File] = []
    unit: Unit | list[Unit] = []
    matrix: File | None = None
    odds: File | None = None
    lines: File | None = None
    nudge: dict[str, float] = {}
    blend: bool = True
    dates: Literal["day-first", "month-first"] | None = None
    rules: dict[str, float] = {}
    home: float | None = Field(default=None, ge=-1000, le=1000)
    curve: float = Field(default=0.0, ge=0, le=10)
    source: str = "the event's own strengths"


class Contest(Section):
    size: int = 100
    prizes: Amounts = [1]
    shares: File | None = None
    local_favourites: dict[str, float] = {}
    scoring: Amounts = "standard"
    seed_bonus: Literal["plus", "times"] | None = None
    seed_points: Amounts | None = None
    upset_points: float = 0
    upset_per_seed: float = 0
    upset_cap: float | None = None
    upset_against: Literal["loser", "best-seed"] = "loser"
    play_in_points: float = 0
    from_round: int = 1


class FantasyTable(Section):
    picks: int
    quotas: dict[str, int] = {}
    win_points: Amounts | None = None
    pool_win_points: float = 1
    times_seed: bool = True
    round_bonuses: Amounts | None = None
    pool_bonus: float = 0
    budget: float | None = None
    costs: File | None = None
    shares: File | None = None


class EventFile(Section):
    version: Literal[1]
    name: str = ""
    divisions: dict[str, str] = {}
    fantasy: FantasyTable | None = None
    format: Format = Field(default_factory=Format)
    model: Model = Field(default_factory=Model)
    contest: Contest = Field(default_factory=Contest)


def read_event_file(path: files.File, built_in: list[str]) -> Inputs:
    text = files.read_text(path)
    folder = None if isinstance(path, files.InMemory) else Path(path).parent

    def division(event: str) -> str:
        if event in built_in:
            return event
        if folder is None:
            raise DarkhorseError("an uploaded event file cannot name other files.")
        return str(folder / event)

    with blame(path):
        file = _validated(text, folder)
        rows, model, contest, fantasy = file.format.teams, file.model, file.contest, file.fantasy
        if bool(rows) + bool(file.format.bracket) + bool(file.divisions) != 1:
            raise DarkhorseError("give one of these: bracket or teams in [format], or [divisions].")
        if any(row.pool for row in rows) and not file.format.playoff:
            raise DarkhorseError('pools need a playoff, such as ["A1", "B2", "B1", "A2"].')
        entrants = [
            Entrant(row.team, row.seed, tidy(row.pool or row.region), row.hosts, str(row.id or ""))
            for row in rows
        ]
        bonuses = contest.model_dump(include=set(Scoring.__dataclass_fields__))
        strengths = _strengths(rows, model)
        inputs = Inputs(
            name=tidy(file.name) or Path(files.name_of(path)).stem,
            bracket=file.format.bracket or entrants,
            divisions={tidy(name): division(event) for name, event in file.divisions.items()},
            own=_own(strengths, model),
            own_ratings=strengths,
            own_source=tidy(model.source),
            totals=_column(rows, "total"),
            pool=Pool(contest.size, Scoring(contest.scoring, **bonuses), contest.prizes),
            shares=contest.shares,
            local_favourites=contest.local_favourites,
            **file.format.model_dump(exclude={"bracket", "teams"}),
            **model.model_dump(exclude={"home", "curve", "source"}),
        )
        if fantasy is None:
            return inputs
        rules = FantasyRules(**fantasy.model_dump(exclude={"costs", "shares"}))
        return replace(inputs, fantasy=rules, fantasy_shares=fantasy.shares, costs=fantasy.costs)


def _strengths(rows: list[TeamRow], model: Model) -> Ratings | None:
    """They are in log-odds, unless the file names a unit and no ratings."""
    if (strengths := _column(rows, "strength")) is None:
        return None
    unit = model.unit if isinstance(model.unit, str) and not model.ratings else "log-odds"
    strengths, errors = replace(strengths, unit=unit, home=model.home), _column(rows, "error")
    return strengths.with_errors(errors.values) if errors else strengths


def _own(strengths: Ratings | None, model: Model) -> RatedGames | Ratings | None:
    if strengths is None or strengths.unit != "log-odds":
        return strengths
    home = USUAL_HOME_LOG_ODDS if model.home is None else model.home
    return RatedGames(strengths.teams, strengths.values, home, model.curve)


def _validated(text: str, folder: Path | None) -> EventFile:
    try:
        document: dict[str, Any] = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise DarkhorseError(f"this is not valid TOML: {error}.") from None
    if document.get("version") != VERSION:
        raise DarkhorseError(
            f"this darkhorse reads event files that start with version = {VERSION}. "
            "Add that line, or upgrade darkhorse if the file has a later version."
        )
    try:
        return EventFile.model_validate(document, context=folder)
    except ValidationError as error:
        faults = {_place(fault["loc"]): fault for fault in reversed(error.errors())}
        lines = [
            f"\n  {place}: "
            + (
                "unknown key"
                if fault["type"] == "extra_forbidden"
                else fault["msg"].removeprefix("Value error, ")
            )
            for place, fault in reversed(faults.items())
        ]
        raise DarkhorseError("mend these keys:" + "".join(lines[:20])) from None


def _place(location: tuple[int | str, ...]) -> str:
    """Such as format.teams.3.seed, counting from one, without pydantic's names for types."""
    parts = [part for part in location if part != "str" and "[" not in str(part)]
    return ".".join(str(part + 1) if isinstance(part, int) else part for part in parts)


def _column(rows: list[TeamRow], key: str) -> Ratings | None:
    values = {row.team: getattr(row, key) for row in rows}
    if all(value is None for value in values.values()):
        return None
    for team in (team for team, value in values.items() if value is None):
        raise DarkhorseError(f"{team} has no {key}. Give every team one, or none.")
    return Ratings.of(values)
