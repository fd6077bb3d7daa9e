"""What the page may ask for. Files arrive as their contents, so a request never names a path."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    Base64Bytes,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
)

import darkhorse as dh
from darkhorse.contests.scoring import SeedBonus, UpsetAgainst
from darkhorse.core.ratings import Unit
from darkhorse.core.teams import ALIAS_HINT, tidy
from darkhorse.events.load import DEFAULT

FILES = "bracket", "ratings", "games", "matrix", "shares", "odds", "lines", "results", "entries"
MAX_EFFORT = 4
MAX_CLICKS = 400
# The options that the API's messages name, in the page's words.
OPTIONS = {
    "unit": "“Unit of the ratings”",
    "dates": "“Dates”",
    "division": "“Division”",
    "teams": "“Teams to pick”",
    "ratings": "ratings",
    "games": "games",
    "matrix": "a matrix",
    "odds": "the odds",
    "lines": "the lines",
    "results": "results",
    "shares": "“Pick shares”",
    "play-in-points": "“Play-in points”",
    "from-round": "“From round”",
    "nudge": "the injuries",
}
# An error that names one of these is mended in that field, wherever it arose.
ASKED_FOR = "unit", "dates", "division", "teams", "ratings"


def _digits(value: object) -> object:
    return re.sub(r"[ ,](?=\d{3}(?!\d))", "", value.strip()) if isinstance(value, str) else value


Count = Annotated[int, BeforeValidator(_digits), Field(ge=0, le=10**12)]
Points = Annotated[float, Field(ge=0, le=10**9)]
Text = Annotated[str, Field(max_length=2000)]
Texts = Annotated[tuple[Text, ...], Field(max_length=MAX_CLICKS)]


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Upload(Model):
    name: Annotated[Text, AfterValidator(tidy)]
    text: str = ""
    data: Base64Bytes = b""

    @property
    def file(self) -> dh.InMemory:
        return dh.InMemory(self.name, self.data or self.text)


class EventSettings(Model):
    event: Text = DEFAULT
    bracket: Upload | None = None
    ratings: Upload | None = None
    games: Upload | None = None
    matrix: Upload | None = None
    shares: Upload | None = None
    odds: Upload | None = None
    lines: Upload | None = None
    results: Upload | None = None
    unit: Unit | None = None
    dates: Literal["day-first", "month-first"] | None = None
    division: Text | None = None
    women: bool = False
    no_blend: bool = False
    nudge: Text = ""
    teams: Count | None = None
    alias: Texts = ()
    """Each a name and its team, with a tab between."""


class PoolSettings(EventSettings):
    scoring: Text | None = None
    pool_size: Count | None = None
    prizes: Text | None = None
    my_entries: Count = 1
    seed_bonus: SeedBonus | None = None
    seed_points: Text | None = None
    upset_points: Points | None = None
    upset_per_seed: Points | None = None
    upset_cap: Points | None = None
    upset_against: UpsetAgainst | None = None
    play_in_points: Points | None = None
    from_round: Count | None = None
    goal: Literal["prize", "points"] = "prize"
    local_favourite: Text = ""
    effort: float = Field(default=1, ge=0.1, le=MAX_EFFORT)
    seed: Count = 0

    def search_options(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("my_entries", "goal", "effort", "seed")}


class Settings(PoolSettings):
    view: Literal["pick", "chances", "match", "live"] = "pick"
    lock: Texts = ()
    refuse: Texts = ()
    what_if: Texts = ()
    team: Text | None = None
    opponent: Text | None = None
    entries: Upload | None = None
    entry: Text | None = None

    def only(self, part: type[Model]) -> Any:
        """The settings that one step depends on, as the key under which its answer is kept."""
        return part.model_construct(**{name: getattr(self, name) for name in part.model_fields})


class FetchSettings(Model):
    season: Count
    women: bool = False
    group: Text | None = None


class FieldError(Exception):
    """An error, and the field beside which to show it."""

    def __init__(self, field: str, error: str | dh.DarkhorseError) -> None:
        super().__init__(in_page_words(str(error)))
        self.field, self.doubts = field, () if isinstance(error, str) else error.doubts


def in_page_words(message: str) -> str:
    message = message.replace(f" {ALIAS_HINT}", "")
    return re.sub(r"--([a-z-]+)", lambda flag: OPTIONS.get(flag[1], flag[0]), message)


def parsed(kind: type[Model], body: bytes) -> Any:
    try:
        return kind.model_validate_json(body)
    except ValidationError as error:
        fault = error.errors()[0]
        message = re.sub(r"^Input should|^String should", "This should", fault["msg"])
        message = re.sub(r"a valid integer.*", "a whole number", message)
        message = re.sub(r"a valid number.*", "a number", message)
        raise FieldError(str((fault["loc"] or [""])[0]), f"{message}.") from None


@contextmanager
def beside(field: str, settings: Model | None = None) -> Iterator[None]:
    """Show any error beside this field, unless its message points to another or to a file."""
    try:
        yield
    except dh.DarkhorseError as error:
        message = str(error)
        asked = [name for name in ASKED_FOR if f"--{name}" in message]
        uploads = ((name, getattr(settings, name, None)) for name in FILES)
        blamed = [name for name, upload in uploads if upload and message.startswith(upload.name)]
        blamed.sort(key=lambda name: name != field)
        raise FieldError([*asked, *blamed, field][0], error) from None
