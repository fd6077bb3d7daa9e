"""The object that the steps hang from."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np

from darkhorse.contests.pool import Pool
from darkhorse.contests.scoring import Scoring
from darkhorse.core.arrays import Floats
from darkhorse.core.errors import DarkhorseError
from darkhorse.core.ratings import Ratings
from darkhorse.core.results import Results
from darkhorse.core.work import Progress, silent
from darkhorse.forecast.forecast import Forecast, forecast
from darkhorse.forecast.knockouts import result_chances
from darkhorse.formats.tournament import Tournament
from darkhorse.games.model import GameModel, pairings

if TYPE_CHECKING:
    from darkhorse.picks.answer import Picks
    from darkhorse.picks.arena import Arena
    from darkhorse.picks.pick import Goal

# The median over 67 NCAA finals of their total, as a share of what the regular season suggests.
FINAL_SCORING = 0.96


@dataclass(frozen=True)
class Match:
    first: str
    second: str
    win_chance: float
    """Of the first team."""
    host: str | None
    meeting_round: str | None
    """The only round in which the bracket can bring them together."""
    meeting_chance: float | None

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True, eq=False)
class Event:
    name: str
    tournament: Tournament
    model: GameModel
    pool: Pool = field(default_factory=Pool)
    shares: Floats | None = None
    """`[round, line]` over the main draw."""
    local_favourites: Mapping[str, float] = field(default_factory=dict)
    totals: Ratings | None = None
    """What each team adds to a game's total points."""
    sources: tuple[str, ...] = ()
    """What the model was made from."""

    def __repr__(self) -> str:
        return f"Event({self.name}, {len(self.tournament.teams)} teams)"

    @property
    def pairings(self) -> Floats:
        """`[winner, loser]` chances, with the games already played made certain."""
        return self.tournament.pinned(pairings(self.model, self.tournament))

    def given(self, results: Results) -> Self:
        """The same event after some games."""
        return replace(self, tournament=self.tournament.given(results))

    def forecast(
        self, simulations: int | None = None, *, seed: int = 0, progress: Progress = silent
    ) -> Forecast:
        """Each team's chance of each round: exact, unless `simulations` is given."""
        return forecast(self.tournament, self.pairings, simulations, seed, progress)

    def match(self, first: str, second: str, at: str | None = None) -> Match:
        """One game. `at` is the host or "neutral"; by default the bracket decides."""
        draw, teams = self.tournament, self.model.teams
        a, b = teams.number(first), teams.number(second)
        if a == b:
            raise DarkhorseError(f"{teams[a]} cannot play itself. Name two teams.")
        names = [
            draw.teams[draw.teams.number(n)] if n in draw.teams else n for n in (first, second)
        ]
        venue, meeting_round, meeting_chance = 0.0, None, None
        if first in draw.teams and second in draw.teams:
            x, y = draw.teams.find([first, second])
            venue, meeting_round = draw.venues()[x, y], draw.round_name(draw.meeting_stages[x, y])
            meeting_chance = float(result_chances(draw, self.pairings)[[x, y], [y, x]].sum())
        if at is not None:
            host = -1 if at.casefold() == "neutral" else teams.number(at)
            if host not in (-1, a, b):
                raise DarkhorseError(f"{at} is not playing. Name one of the two, or neutral.")
            venue = (host == a) - (host == b)
        chance = float(self.model.chance(np.array([a]), np.array([b]), np.array([venue]))[0])
        host_name = names[int(venue < 0)] if venue else None
        return Match(names[0], names[1], chance, host_name, meeting_round, meeting_chance)

    def with_pool(
        self,
        size: int | None = None,
        scoring: Scoring | str | Sequence[float] | None = None,
        prizes: str | Sequence[float] | None = None,
    ) -> Self:
        """The same event for another pool. What is left out stays as it is."""
        if scoring is not None and not isinstance(scoring, Scoring):
            scoring = replace(self.pool.scoring, points=scoring)
        changes: dict[str, Any] = {"size": size, "scoring": scoring, "prizes": prizes}
        given = {name: value for name, value in changes.items() if value is not None}
        return replace(self, pool=replace(self.pool, **given))

    def arena(self, rivals: Literal["mixed", "plain"] = "mixed") -> "Arena":
        """The pool with its rivals modelled, ready for a search or for judging entries."""
        from darkhorse.contests.field import model_rivals
        from darkhorse.contests.sheet import Sheet
        from darkhorse.picks.arena import MAX_TEAMS, Arena

        if (size := len(self.tournament.teams)) > MAX_TEAMS:
            raise DarkhorseError(f"A pool's bracket can have {MAX_TEAMS} teams; this has {size}.")
        sheet = Sheet(self.tournament, self.pool.scoring)
        unplayed = pairings(self.model, self.tournament)
        crowd = model_rivals(sheet, unplayed, self.shares, rivals, self.local_favourites)
        return Arena(sheet, self.pairings, crowd, self.pool)

    def pick(
        self,
        pool_size: int | None = None,
        *,
        scoring: Scoring | str | Sequence[float] | None = None,
        prizes: str | Sequence[float] | None = None,
        goal: "Goal" = "prize",
        rivals: Literal["mixed", "plain"] = "mixed",
        lock: str | Sequence[str] = (),
        refuse: str | Sequence[str] = (),
        local_favourites: Mapping[str, float] | None = None,
        effort: float = 1.0,
        seed: int = 0,
        progress: Progress = silent,
    ) -> "Picks":
        """The entry with the greatest expected prize, or the best for another `goal`.

        `lock` and `refuse` take "TEAM" for the title, or "TEAM:ROUND" for a win in that round.
        `local_favourites` multiplies rivals' odds of picking a team in each game.
        """
        from darkhorse.picks.overrides import Override
        from darkhorse.picks.pick import pick

        event = self.with_pool(pool_size, scoring, prizes)
        favoured = {**self.local_favourites, **(local_favourites or {})}
        arena = replace(event, local_favourites=favoured).arena(rivals)
        overrides = [
            Override.parse(arena.sheet, text, wins)
            for texts, wins in ((lock, True), (refuse, False))
            for text in ([texts] if isinstance(texts, str) else texts)
        ]
        picks = pick(
            arena, goal, [*{}.fromkeys(overrides)], self.shares is None, effort, seed, progress
        )
        return replace(picks, tie_break=self._final_total(picks))

    def _final_total(self, picks: "Picks") -> int | None:
        if self.totals is None:
            return None
        sheet, entry = picks.sheet, picks.entries[0].picks
        finalists = entry[-1], sheet.bracket.losers(entry)[-1]
        places = self.totals.teams.find(self.tournament.teams)
        shares = np.where(places >= 0, self.totals.values[places], self.totals.values.mean())
        return round(FINAL_SCORING * sum(shares[sheet.lines == line].mean() for line in finalists))
