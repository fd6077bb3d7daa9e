"""Options that several commands share."""

from dataclasses import dataclass, field, replace
from datetime import date
from typing import TYPE_CHECKING, Annotated, Any, Literal

from cyclopts import Parameter

import darkhorse as dh
from darkhorse.core.lists import by_name

if TYPE_CHECKING:
    from darkhorse.contests.pool import Pool

Unit = Literal["points", "efficiency", "elo", "log-odds", "point-log-odds", "usau"]
DateOrder = Literal["day-first", "month-first"]
Method = Literal["margin", "efficiency", "points", "wins", "elo", "usau"]

EventName = Annotated[
    str | None,
    Parameter(help="A built-in name, an event file, a bracket file or a Kaggle folder."),
]
Json = Annotated[bool, Parameter(help="Print one JSON document.", show_default=False)]
Seed = Annotated[int, Parameter(help="Change this for other random draws.")]
HtmlFile = Annotated[str | None, Parameter(help="Also save the answer as one page to share.")]
ChartFile = Annotated[str | None, Parameter(help="Save a chart as .svg, .png or .html.")]


@Parameter(name="*", group="Event", show_default=False)
@dataclass(kw_only=True)
class EventOptions:
    season: int | None = None
    """The season of a Kaggle folder."""
    women: bool = False
    """The women's tournament, where the top four seeds host."""
    division: str | None = None
    """One division of an event or a file that has several."""
    games: str | None = None
    """A file of games to rate the teams from."""
    last_season: str | None = None
    """Last season's games, as a prior."""
    method: Method | None = None
    """How to rate the games."""
    ratings: list[str] = field(default_factory=list)
    """A file of team,rating. Repeat it to blend several."""
    unit: list[Unit] = field(default_factory=list)
    """The unit of the ratings."""
    matrix: str | None = None
    """Chances for every pair, or a Kaggle submission, used as they stand."""
    tree: str | None = None
    """A saved decision tree, as the model for a Kaggle folder."""
    shares: str | None = None
    """The public's pick shares: team,round1,..."""
    odds: str | None = None
    """Title odds: team,odds."""
    lines: str | None = None
    """Betting lines: team,opponent,spread."""
    nudge: list[str] = field(default_factory=list)
    """TEAM=POINTS, such as Duke=-3 for an injury."""
    no_blend: bool = False
    """Use the last ratings given, and nothing else."""
    rule: list[str] = field(default_factory=list)
    """NAME=NUMBER for a game with scores, such as best_of=3, target=21 or cap=0."""
    results: str | None = None
    """The tournament's games so far: winner,loser."""
    as_of: date | None = None
    """Ignore all games from this day on (YYYY-MM-DD)."""
    dates: DateOrder | None = None
    """How to read a date such as 3/4/2026."""

    def keywords(self) -> dict[str, Any]:
        """For `load`."""
        given: dict[str, Any] = {name: value for name, value in vars(self).items() if value}
        if given.pop("no_blend", False):
            given["blend"] = False
        if "tree" in given:
            given["classifier"] = given.pop("tree")
        for flag, keyword in ("nudge", "nudge"), ("rule", "rules"):
            if flag in given:
                given[keyword] = by_name(given.pop(flag), f"--{flag}")
        return given


@Parameter(name="*", group="Pool", show_default=False)
@dataclass(kw_only=True)
class PoolOptions:
    scoring: str | None = None
    """Points by round (default 1-2-4-8-16-32), or espn, yahoo, cbs, fibonacci, linear, flat."""
    prizes: str | None = None
    """From first place down: 60/30/10, or 5x20. By default the winner takes all."""
    seed_bonus: Literal["plus", "times"] | None = None
    """Add the winner's seed to the points, or multiply by it."""
    seed_points: str | None = None
    """Multiples of the winner's seed to add, by round."""
    upset_points: float | None = None
    """A flat bonus for an upset."""
    upset_per_seed: float | None = None
    """A bonus for each seed line of an upset."""
    upset_cap: float | None = None
    """The most that an upset bonus can be."""
    upset_against: Literal["loser", "best-seed"] | None = None
    """Measure upsets against the loser (default), or the best seed that could have been there."""
    play_in_points: float | None = None
    """Score the play-ins, with these points."""
    from_round: int | None = None
    """The first round of a second-chance pool."""

    def applied(self, pool: "Pool", size: int | None) -> "Pool":
        given: dict[str, Any] = {k: value for k, value in vars(self).items() if value is not None}
        prizes = given.pop("prizes", pool.prizes)
        scoring = replace(pool.scoring, points=given.pop("scoring", pool.scoring.points), **given)
        return dh.Pool(pool.size if size is None else size, scoring, prizes)
