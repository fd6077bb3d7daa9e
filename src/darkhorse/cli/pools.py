"""Commands for pool players."""

from dataclasses import replace
from typing import Literal

import darkhorse as dh
from darkhorse.cli.options import (
    ChartFile,
    EventName,
    EventOptions,
    Json,
    PoolOptions,
    Seed,
    by_team,
)
from darkhorse.cli.output import answer, introduce, progress_bar
from darkhorse.core.errors import DarkhorseError
from darkhorse.core.notes import note

LOCAL_FAVOURITE = 1.5


def pick(
    event: EventName = None,
    /,
    *,
    pool_size: int | None = None,
    goal: Literal["prize", "points", "likeliest", "favourites"] = "prize",
    rivals: Literal["mixed", "plain"] = "mixed",
    lock: list[str] | None = None,
    refuse: list[str] | None = None,
    local_favourite: list[str] | None = None,
    effort: float = 1.0,
    out: str | None = None,
    seed: Seed = 0,
    json: Json = False,
    pool: PoolOptions | None = None,
    inputs: EventOptions | None = None,
) -> None:
    """Find the entry most likely to win your pool.

    Args:
        pool_size: How many entries the pool has, yours included (default 100).
        goal: What the entry should be best at.
        rivals: Careful and careless rivals mixed, or all drawn straight from the shares.
        lock: Insist on TEAM for the title, or on TEAM:ROUND to win in that round.
        refuse: Bar TEAM from the title, or TEAM:ROUND from winning in that round.
        local_favourite: A TEAM that your rivals over-pick, or TEAM=FACTOR on their odds (1.5).
        effort: Multiplies the outcomes simulated, and the time.
        out: Save the picks as .csv or .json.
    """
    opened = (inputs or EventOptions()).load(event)
    opened = replace(opened, pool=(pool or PoolOptions()).applied(opened.pool, pool_size))
    introduce(opened)
    with progress_bar() as progress:
        picks = opened.pick(
            goal=goal,
            rivals=rivals,
            lock=lock or (),
            refuse=refuse or (),
            local_favourites=by_team(local_favourite or [], "--local-favourite", LOCAL_FAVOURITE),
            effort=effort,
            seed=seed,
            progress=progress,
        )
    if picks.shares_estimated:
        note("Rivals' picks are estimated from seeds and ratings. Give real ones with --shares.")
    answer(picks, json)
    if out:
        picks.save(out)


def forecast(
    event: EventName = None,
    /,
    *,
    simulations: int | None = None,
    chart: ChartFile = None,
    upsets_of: str | None = None,
    seed: Seed = 0,
    json: Json = False,
    inputs: EventOptions | None = None,
) -> None:
    """Give each team's chance of each round.

    Args:
        simulations: Simulate this many tournaments instead of working exactly.
        upsets_of: Chart everyone's chance of beating this team, instead of the rounds.
    """
    if upsets_of and not chart:
        raise DarkhorseError("--upsets-of draws a chart. Say where to save it with --chart.")
    opened = (inputs or EventOptions()).load(event)
    introduce(opened)
    with progress_bar() as progress:
        chances = opened.forecast(simulations, seed=seed, progress=progress)
    if chart:
        (dh.chart(opened, team=upsets_of) if upsets_of else dh.chart(chances)).save(chart)
    answer(chances, json)


def match(
    *names: str,
    at: str | None = None,
    seed: Seed = 0,
    json: Json = False,
    inputs: EventOptions | None = None,
) -> None:
    """Give the chances of one game.

    Args:
        names: EVENT TEAM TEAM, or just the two teams.
        at: The host, or neutral. By default the game is where the bracket would put it.
    """
    if len(names) not in (2, 3):
        raise DarkhorseError('Name an event and two teams, with quotes round "Iowa St" and such.')
    opened = (inputs or EventOptions()).load(names[0] if len(names) == 3 else None)
    introduce(opened)
    answer(opened.match(names[-2], names[-1], at), json)


COMMANDS = pick, forecast, match
