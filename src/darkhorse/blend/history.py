"""A Kaggle folder, walked forward one season at a time."""

from datetime import date

import numpy as np

from darkhorse.blend.calibration import Calibration, evidence
from darkhorse.core.arrays import Floats, Ints
from darkhorse.core.errors import blame
from darkhorse.core.ratings import Ratings
from darkhorse.core.results import Results
from darkhorse.formats.knockout import knockout
from darkhorse.formats.tournament import Tournament
from darkhorse.games.rated import RatedGames
from darkhorse.ratings.margin import margin
from darkhorse.ratings.methods import fit
from darkhorse.read.kaggle import KaggleFolder


class History:
    """What was known on each Selection Sunday. Nothing here reads its own season's tournament."""

    def __init__(self, folder: KaggleFolder, as_of: date | None = None) -> None:
        self.folder, self.as_of = folder, as_of
        self._ratings: dict[tuple[int, str, bool], Ratings] = {}
        self._evidence: dict[int, Floats] = {}

    def games(self, season: int, box_scores: bool = False) -> Results:
        return self._cut(self.folder.games(season, box_scores))

    def tournament(self, season: int) -> Tournament:
        entrants = self.folder.entrants(season)
        with blame(self.folder.file("NCAATourneySeeds")):
            return knockout(entrants)

    def ratings(self, season: int, method: str | None = None, home: bool = True) -> Ratings:
        key = season, "margin" if method is None else method, home
        if key not in self._ratings:
            self._ratings[key] = self._fit(*key)
        return self._ratings[key]

    def _fit(self, season: int, method: str, home: bool) -> Ratings:
        """Margin ratings start from those of the season before, and so on back."""
        if method != "margin":
            return fit(self.games(season, method == "efficiency"), method, home=home)
        games = self.games(season)
        if not len(games):
            return fit(games)
        has_prior = season - 1 in self.folder.seasons("RegularSeasonCompactResults")
        return margin(games, home=home, prior=self.ratings(season - 1) if has_prior else None)

    def calibration(self, season: int) -> Calibration:
        earlier = [self._season_evidence(past) for past in self.played() if past < season]
        return Calibration.fit(np.vstack(earlier)) if earlier else Calibration()

    def model(self, season: int, method: str | None = None) -> RatedGames:
        """For every team of the season. One with no seed gets the seed that its rank suggests."""
        ratings = self.ratings(season, method)
        seeds: Ints = np.minimum(np.argsort(np.argsort(-ratings.values)) // 4 + 1, 16)
        if season in self.folder.seasons():
            field = self.tournament(season)
            seeds[ratings.teams.numbers(field.teams.names, "games")] = field.seeds
        calibration = self.calibration(season) if ratings.method == "margin" else Calibration()
        return calibration.model(ratings, seeds)

    def played(self) -> list[int]:
        """The seasons with games, a bracket and its results."""
        files = "RegularSeasonCompactResults", "NCAATourneySeeds", "NCAATourneyCompactResults"
        return sorted(set.intersection(*(set(self.folder.seasons(name)) for name in files)))

    def _season_evidence(self, season: int) -> Floats:
        if season not in self._evidence:
            games = self._cut(self.folder.tournament_games(season))
            with blame(f"{self.folder.path}, {season}"):
                found = evidence(self.ratings(season), self.tournament(season), games)
            self._evidence[season] = found
        return self._evidence[season]

    def _cut(self, games: Results) -> Results:
        return games if self.as_of is None else games.before(self.as_of)
