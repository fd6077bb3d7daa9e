"""Everything that an event can be made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING, Literal

from darkhorse.contests.fantasy import FantasyRules
from darkhorse.contests.pool import Pool
from darkhorse.core.entrant import Entrant
from darkhorse.core.files import File
from darkhorse.core.ratings import Ratings, Unit
from darkhorse.core.results import Results
from darkhorse.formats.any import AnyFormat
from darkhorse.formats.format import Format
from darkhorse.formats.tournament import Tournament
from darkhorse.games.model import GameModel
from darkhorse.games.rated import RatedGames

if TYPE_CHECKING:
    from darkhorse.read.teams import Field

Games = File | Results


@dataclass(frozen=True)
class Inputs:
    """`load` describes the fields that a user can set."""

    name: str
    bracket: File | Sequence[Entrant | str] | Format
    playoff: Sequence[str] = ()
    """The places that fill a bracket after pool play."""
    tie_breaks: Sequence[str] | None = None
    divisions: Mapping[str, str] = field(default_factory=dict)
    fantasy: FantasyRules | None = None
    fantasy_shares: File | None = None
    costs: File | None = None
    own: RatedGames | Ratings | None = None
    """Strengths that come with the event: a built-in's, or those fitted to a Kaggle folder."""
    own_ratings: Ratings | None = None
    """Those strengths, or the ratings behind them, with their errors."""
    own_source: str = ""
    totals: Ratings | None = None
    pool: Pool = field(default_factory=Pool)
    local_favourites: Mapping[str, float] = field(default_factory=dict)

    games: Games | None = None
    last_season: Games | None = None
    method: str | None = None
    ratings: File | Ratings | Sequence[File | Ratings] = ()
    unit: Unit | Sequence[Unit] = ()
    matrix: File | None = None
    model: GameModel | None = None
    """Used as it stands: the user's own, or what a classifier makes of a Kaggle season."""
    shares: File | None = None
    odds: File | None = None
    lines: File | None = None
    nudge: Mapping[str, float] = field(default_factory=dict)
    blend: bool = True
    rules: Mapping[str, float] = field(default_factory=dict)
    division: str | None = None
    results: Games | None = None
    season: int | None = None
    women: bool = False
    as_of: date | None = None
    dates: Literal["day-first", "month-first"] | None = None

    def field_of(self, draw: AnyFormat) -> "Field":
        from darkhorse.read.teams import Field

        seeds = draw.seeds if isinstance(draw, Tournament) else None
        return Field(self.season, self.women, self.division, draw.teams, seeds)
