"""Games, from wherever they come, to a table of ratings."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any

import numpy as np

from darkhorse.core.errors import DarkhorseError, blame
from darkhorse.core.files import PathLike, as_csv, write_file
from darkhorse.core.ratings import Ratings
from darkhorse.core.results import Results
from darkhorse.events.inputs import Games
from darkhorse.events.kaggle import open_history, require_season
from darkhorse.ratings.margin import totals
from darkhorse.ratings.methods import fit
from darkhorse.read.dates import DateOrder
from darkhorse.read.games import read_games


@dataclass(frozen=True, eq=False)
class RatingTable:
    """Ratings, with the games that they came from."""

    ratings: Ratings
    games: Results
    conferences: Mapping[str, str] = field(default_factory=dict)
    seeds: Mapping[str, int] = field(default_factory=dict)

    def __getitem__(self, team: str) -> float:
        return self.ratings[team]

    def __repr__(self) -> str:
        return f"RatingTable({self.ratings!r}, {len(self.games):,} games)"

    def totals(self) -> Ratings | None:
        return totals(self.games)

    def rows(self) -> list[dict[str, Any]]:
        """One a team, best first."""
        ratings, errors, records = self.ratings, self.ratings.errors, self.games.records().tolist()
        return [
            {
                "rank": rank,
                "team": ratings.teams[team],
                "rating": float(ratings.values[team]),
                "error": None if errors is None else float(errors[team]),
                **dict(zip(("wins", "losses", "draws"), records[team], strict=True)),
                "conference": self.conferences.get(ratings.teams[team]),
                "seed": self.seeds.get(ratings.teams[team]),
                **{name: float(values[team]) for name, values in ratings.details.items()},
            }
            for rank, team in enumerate(np.argsort(-ratings.values, kind="stable").tolist(), 1)
        ]

    def save(self, path: PathLike) -> None:
        """As CSV, which `--ratings` reads back."""
        rows = [row | {"unit": self.ratings.unit} for row in self.rows()]
        write_file(path, as_csv([rows[0], *(row.values() for row in rows)]))

    def to_dict(self) -> dict[str, Any]:
        ratings = self.ratings
        return {
            "method": ratings.method,
            "unit": ratings.unit,
            "home": ratings.home,
            "log_odds_per_unit": ratings.log_odds_per_unit if ratings.unit else None,
            "games": len(self.games),
            "teams": self.rows(),
        }


def rate(
    games: Games,
    method: str | None = None,
    *,
    home: bool = True,
    last_season: Games | None = None,
    season: int | None = None,
    women: bool = False,
    as_of: date | None = None,
    dates: DateOrder | None = None,
) -> RatingTable:
    """Rate the teams in a games file, a Kaggle folder or `Results`.

    The method is margin, efficiency, wins or elo; by default margin, or wins without scores.
    """
    if not isinstance(games, Results) and os.path.isdir(games):  # noqa: PTH112
        if last_season is not None:
            raise DarkhorseError("A Kaggle folder has last season already. Leave that option out.")
        history = open_history(games, women, as_of)
        season, folder = require_season(history, season), history.folder
        with blame(season):
            ratings = history.ratings(season, method, home)
        seeded = folder.entrants(season) if season in folder.seasons() and not as_of else []
        played = history.games(season, method == "efficiency")
        seeds = {row.team: row.seed for row in seeded}
        return RatingTable(ratings, played, folder.conferences(season), seeds)

    def opened(source: Games, season: int | None) -> tuple[Results, dict[str, str]]:
        played, groups = (
            (source, {}) if isinstance(source, Results) else read_games(source, dates, season)
        )
        with blame(source):
            return played.before(as_of) if as_of else played, groups

    settings: dict[str, Any] = {"home": home}
    if last_season is not None:
        earlier, _ = opened(last_season, None)
        with blame(last_season):
            settings["prior"] = fit(earlier, "margin", home=home)
    played, conferences = opened(games, season)
    with blame(games):
        return RatingTable(fit(played, method, **settings), played, conferences)
