"""The object that the steps hang from. Slow imports wait for the method that needs them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np

from darkhorse.blend.composite import Composite
from darkhorse.contests.pool import Pool
from darkhorse.contests.scoring import Scoring
from darkhorse.core.arrays import Floats
from darkhorse.core.errors import DarkhorseError
from darkhorse.core.files import File
from darkhorse.core.lists import one_or_more
from darkhorse.core.ratings import Ratings
from darkhorse.core.results import Results
from darkhorse.core.work import Progress, seeded, silent
from darkhorse.events.match import Match, match, with_ratings
from darkhorse.forecast.forecast import Forecast, forecast
from darkhorse.formats.any import AnyFormat
from darkhorse.formats.tournament import Tournament
from darkhorse.games.model import GameModel, pairings
from darkhorse.picks.work import Work

if TYPE_CHECKING:
    from darkhorse.contests.standings import Standings
    from darkhorse.picks.answer import Picks
    from darkhorse.picks.bracket_arena import BracketArena
    from darkhorse.picks.pick import Goal, Picker

Names = str | Sequence[str]


@dataclass(frozen=True, eq=False)
class Event:
    name: str
    format: AnyFormat
    model: GameModel
    pool: Pool = field(default_factory=Pool)
    shares: Floats | None = None
    """`[round, line]` over the main draw."""
    local_favourites: Mapping[str, float] = field(default_factory=dict)
    totals: Ratings | None = None
    """What each team adds to a game's total points."""
    sources: tuple[str, ...] = ()
    """What the model was made from."""
    ratings: tuple[tuple[str, Ratings], ...] = ()
    """The ratings among those sources, each with its name."""
    final_total: float | None = None
    """Once the final has a score."""
    joint: Floats | None = None
    """Weights of whole outcomes, which `pick` uses in place of the model's chances."""

    def __repr__(self) -> str:
        return f"Event({self.name}, {len(self.format.teams)} teams)"

    @property
    def credit(self) -> str:
        return f"{self.name}, with chances from {'; '.join(self.sources)}."

    @property
    def tournament(self) -> Tournament:
        """The format, where it is a knockout."""
        if not isinstance(self.format, Tournament):
            raise DarkhorseError(
                f"{self.name} is not a knockout, so it has no bracket to fill in. "
                "Play it as a pick-N contest: add --teams N, or a [fantasy] table."
            )
        return self.format

    @property
    def pairings(self) -> Floats:
        """`[winner, loser]` chances, with the games already played made certain."""
        return self.tournament.pinned(pairings(self.model, self.tournament))

    def given(self, results: Results, places: Sequence[str] = ()) -> Self:
        """The same event after some games. `places` names each game in error messages."""
        after, total = self.format.given(results, places), self.final_total
        if isinstance(after, Tournament):
            sides = results.winners_and_losers(after.teams)
            is_final = after.meetings[sides[:, 0], sides[:, 1]] == len(after.slots) - 1
            totals = (results.first_score + results.second_score)[is_final]
            total = next((float(known) for known in totals if np.isfinite(known)), total)
        return replace(self, format=after, final_total=total)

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

    def forecast(
        self, simulations: int | None = None, *, seed: int = 0, progress: Progress = silent
    ) -> Forecast:
        """Each team's chance of each round. A knockout's are exact, unless you ask for runs."""
        if isinstance(self.format, Tournament):
            return forecast(self.format, self.pairings, simulations, seed, progress)
        from darkhorse.forecast.played_out import played_out

        return played_out(self.format, self.model, simulations, seed, progress)

    def match(
        self,
        first: str,
        second: str,
        at: str | None = None,
        *,
        play: bool = False,
        composite: Composite | None = None,
        seed: int = 0,
    ) -> Match:
        """One game. `at` is the host or "neutral"; by default the bracket decides.

        A `composite` from `compare` is shown beside the event's own ratings.
        """
        found = match(self.format, self.model, first, second, at, seeded(seed) if play else None)
        return with_ratings(found, self.ratings, composite)

    def next_games(self, composite: Composite | None = None) -> list[Match]:
        """The games of a knockout whose teams are known, and that are still to be played."""
        draw = self.tournament
        pairs = draw.sides[draw.next_games]
        return [self.match(draw.teams[a], draw.teams[b], composite=composite) for a, b in pairs]

    def arena(
        self, rivals: Literal["mixed", "plain"] = "mixed", my_entries: int = 1
    ) -> "BracketArena":
        """The pool with its rivals modelled, ready for a search or for judging entries."""
        from darkhorse.events.bracket_pool import arena_of

        return arena_of(self, rivals, None, my_entries, None)

    def picker(
        self,
        pool_size: int | None = None,
        *,
        my_entries: int = 1,
        goal: "Goal" = "prize",
        rivals: Literal["mixed", "plain"] = "mixed",
        entries: File | None = None,
        local_favourites: Mapping[str, float] | None = None,
        effort: float = 1.0,
        seed: int = 0,
        progress: Progress = silent,
    ) -> "Picker":
        """The search of `pick`, kept so that each `picker.pick(lock=...)` is quick."""
        from darkhorse.events.bracket_pool import arena_of
        from darkhorse.picks.pick import Picker

        favoured = {**self.local_favourites, **(local_favourites or {})}
        event = replace(self.with_pool(pool_size), local_favourites=favoured)
        arena = arena_of(event, rivals, pool_size, my_entries, entries)
        return Picker.of(arena, goal, Work(effort, seed, progress))

    def pick(
        self,
        pool_size: int | None = None,
        *,
        my_entries: int = 1,
        scoring: Scoring | str | Sequence[float] | None = None,
        prizes: str | Sequence[float] | None = None,
        goal: "Goal" = "prize",
        rivals: Literal["mixed", "plain"] = "mixed",
        entries: File | None = None,
        lock: Names = (),
        refuse: Names = (),
        local_favourites: Mapping[str, float] | None = None,
        effort: float = 1.0,
        seed: int = 0,
        progress: Progress = silent,
    ) -> "Picks":
        """The entries with the greatest expected prize, or the best for another `goal`.

        `entries` is a file of rivals' known brackets. `lock` and `refuse` take "TEAM" for the
        title, or "TEAM:ROUND" for a win in that round. `local_favourites` multiplies rivals' odds
        of picking a team in each game.
        """
        picker = self.with_pool(pool_size, scoring, prizes).picker(
            pool_size,
            my_entries=my_entries,
            goal=goal,
            rivals=rivals,
            entries=entries,
            local_favourites=local_favourites,
            effort=effort,
            seed=seed,
            progress=progress,
        )
        return picker.pick(lock=lock, refuse=refuse, progress=progress)

    def review(
        self,
        mine: File,
        pool_size: int | None = None,
        *,
        rivals: Literal["mixed", "plain"] = "mixed",
        entries: File | None = None,
        effort: float = 1.0,
        seed: int = 0,
        progress: Progress = silent,
    ) -> "Picks":
        """Judge the brackets in the file `mine`, and find their best single changes."""
        from darkhorse.events.bracket_pool import arena_of, entries_in, sheet_of
        from darkhorse.picks.review import review

        own = entries_in(mine, sheet_of(self)).picks
        arena = arena_of(self, rivals, pool_size, len(own), entries)
        return review(arena, own, Work(effort, seed, progress))

    def standings(
        self,
        entries: File,
        *,
        exact: bool = False,
        simulations: int | None = None,
        focus: str | None = None,
        what_if: Names = (),
        split_ties: bool = False,
        history: bool = False,
        seed: int = 0,
        progress: Progress = silent,
    ) -> "Standings":
        """The real entries' points and chances: exact when that is quick, or asked for.

        `focus` names an entry to find its rooting interests and paths. Each team in `what_if`
        wins its next game. Ties go by the sheet's guesses, if it has any, unless `split_ties`.
        """
        from darkhorse.contests.standings import standings, with_focus, with_history
        from darkhorse.events.bracket_pool import entries_in, live_pool, sheet_of, supposing

        supposed = supposing(self.tournament, one_or_more(what_if))
        event = replace(self, format=supposed)
        sheet = sheet_of(event)
        real = entries_in(entries, sheet)
        chosen = None if focus is None else real.number(focus)
        live, pot = live_pool(event, sheet, real, split_ties), float(self.pool.amounts.sum())
        now = standings(
            live,
            real,
            pot,
            supposed.winners != self.tournament.winners,
            exact,
            simulations,
            seed,
            progress,
        )
        now = now if chosen is None else with_focus(now, chosen, seed, progress)
        return with_history(now, seed, progress) if history else now
