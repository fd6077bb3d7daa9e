"""Everything that an event can be made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING, Literal

from darkhorse.contests.fantasy import FantasyRules
from darkhorse.contests.pool import Pool
from darkhorse.core.entrant import Entrant
from darkhorse.core.files import PathLike
from darkhorse.core.ratings import Ratings, Unit
from darkhorse.core.results import Results
from darkhorse.formats.pool_play import PoolPlay
from darkhorse.formats.tournament import Tournament
from darkhorse.games.matrix import MatrixGames
from darkhorse.games.rated import RatedGames

if TYPE_CHECKING:
    from darkhorse.read.teams import Field

Games = PathLike | Results


@dataclass(frozen=True)
class Inputs:
    """`load` describes the fields that a user can set."""

    name: str
    bracket: PathLike | Sequence[Entrant | str]
    playoff: Sequence[str] = ()
    """The places that fill a bracket after pool play."""
    tie_breaks: Sequence[str] | None = None
    divisions: Mapping[str, str] = field(default_factory=dict)
    fantasy: FantasyRules | None = None
    fantasy_shares: PathLike | None = None
    costs: PathLike | None = None
    own: RatedGames | Ratings | None = None
    """Strengths that come with the event: a built-in's, or those fitted to a Kaggle folder."""
    own_source: str = ""
    totals: Ratings | None = None
    pool: Pool = field(default_factory=Pool)
    local_favourites: Mapping[str, float] = field(default_factory=dict)

    games: Games | None = None
    last_season: Games | None = None
    method: str | None = None
    ratings: PathLike | Ratings | Sequence[PathLike | Ratings] = ()
    unit: Unit | Sequence[Unit] = ()
    matrix: PathLike | None = None
    classifier: object = None
    classified: MatrixGames | None = None
    """What a classifier makes of a Kaggle season's games."""
    shares: PathLike | None = None
    odds: PathLike | None = None
    lines: PathLike | None = None
    nudge: Mapping[str, float] = field(default_factory=dict)
    blend: bool = True
    rules: Mapping[str, float] = field(default_factory=dict)
    division: str | None = None
    results: Games | None = None
    season: int | None = None
    women: bool = False
    as_of: date | None = None
    dates: Literal["day-first", "month-first"] | None = None

    def field_of(self, draw: "Tournament | PoolPlay") -> "Field":
        from darkhorse.read.teams import Field

        seeds = draw.seeds if isinstance(draw, Tournament) else None
        return Field(self.season, self.women, self.division, draw.teams, seeds)
