"""Commands for pool players and organisers."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, Literal

from cyclopts import Parameter

import darkhorse as dh
from darkhorse.cli.options import (
    ChartFile,
    EventName,
    EventOptions,
    HtmlFile,
    Json,
    PoolOptions,
    Seed,
)
from darkhorse.cli.output import answer, introduce, progress_bar
from darkhorse.core.errors import DarkhorseError
from darkhorse.core.lists import by_name
from darkhorse.core.notes import note

if TYPE_CHECKING:
    from darkhorse.events.event import Event

PoolSize = Annotated[
    int | None, Parameter(help="How many entries the pool has, yours included (default 100).")
]
Rivals = Annotated[
    Literal["mixed", "plain"],
    Parameter(help="Careful and careless rivals mixed, or all drawn straight from the shares."),
]
Known = Annotated[str | None, Parameter(help="A sheet of rivals' known brackets.")]
Effort = Annotated[float, Parameter(help="Multiplies the outcomes simulated, and the time.")]


def pick(
    event: EventName = None,
    /,
    *,
    pool_size: PoolSize = None,
    my_entries: int = 1,
    goal: Literal["prize", "points", "likeliest", "favourites"] = "prize",
    rivals: Rivals = "mixed",
    entries: Known = None,
    lock: list[str] | None = None,
    refuse: list[str] | None = None,
    local_favourite: list[str] | None = None,
    teams: int | None = None,
    effort: Effort = 1.0,
    out: str | None = None,
    chart: ChartFile = None,
    html: HtmlFile = None,
    seed: Seed = 0,
    json: Json = False,
    pool: PoolOptions | None = None,
    inputs: EventOptions | None = None,
) -> None:
    """Find the entry most likely to win your pool.

    Args:
        my_entries: How many entries are yours; they are chosen together.
        goal: What the entries should be best at.
        lock: Insist on TEAM for the title, or on TEAM:ROUND to win in that round.
        refuse: Bar TEAM from the title, or TEAM:ROUND from winning in that round.
        local_favourite: A TEAM that your rivals over-pick, or TEAM=FACTOR on their odds (1.5).
        teams: Pick this many teams, each win scoring seed times round, instead of a bracket.
        out: Save the picks as .csv or .json.
    """
    from darkhorse.contests.pool import LOCAL_FAVOURITE

    pool = pool or PoolOptions()
    settings: dict[str, Any] = {"my_entries": my_entries, "goal": goal, "effort": effort}
    settings |= {"lock": lock or (), "refuse": refuse or (), "seed": seed}
    contest = dh.load_contest(event, teams, **(inputs or EventOptions()).keywords())
    introduce(contest)
    if isinstance(contest, dh.Event):
        if chart:
            raise DarkhorseError("Only a pick-N contest has a chart. Try --html.")
        contest = replace(contest, pool=pool.applied(contest.pool, pool_size))
        favoured = by_name(local_favourite or [], "--local-favourite", LOCAL_FAVOURITE)
        settings |= {"rivals": rivals, "entries": entries, "local_favourites": favoured}
    else:
        if entries or local_favourite or replace(pool, prizes=None) != PoolOptions():
            raise DarkhorseError(
                "A pick-N contest takes its scoring from the event file, and its rivals from "
                "--shares. Leave out the options for bracket pools."
            )
        settings["prizes"] = pool.prizes
    with progress_bar() as progress:
        picks = contest.pick(pool_size, progress=progress, **settings)
    _picked(picks, json, html, contest)
    if out:
        picks.save(out)
    if chart:
        dh.chart(picks).save(chart)


def review(
    event: EventName = None,
    /,
    *,
    mine: str,
    pool_size: PoolSize = None,
    rivals: Rivals = "mixed",
    entries: Known = None,
    effort: Effort = 1.0,
    html: HtmlFile = None,
    seed: Seed = 0,
    json: Json = False,
    pool: PoolOptions | None = None,
    inputs: EventOptions | None = None,
) -> None:
    """Rate a bracket that you already have, and find its best single changes.

    Args:
        mine: A sheet with your bracket, or brackets.
    """
    opened = _opened(event, inputs, pool, pool_size)
    settings: dict[str, Any] = {
        "rivals": rivals,
        "entries": entries,
        "effort": effort,
        "seed": seed,
    }
    with progress_bar() as progress:
        picks = opened.review(mine, pool_size, progress=progress, **settings)
    _picked(picks, json, html, opened)


def pool(
    event: EventName = None,
    /,
    *,
    entries: str,
    exact: bool = False,
    simulations: int | None = None,
    entry: str | None = None,
    what_if: list[str] | None = None,
    split_ties: bool = False,
    picked: bool = False,
    top: int = 25,
    chart: ChartFile = None,
    html: HtmlFile = None,
    seed: Seed = 0,
    json: Json = False,
    rules: PoolOptions | None = None,
    inputs: EventOptions | None = None,
) -> None:
    """Show where a pool's real entries stand, and their chances.

    Args:
        entries: The sheet of entries.
        exact: Go through every outcome, even if that is slow.
        simulations: Simulate this many outcomes.
        entry: Show whom this entry should root for, and how it can win.
        what_if: Suppose that this team wins its next game. Repeat it to go further.
        split_ties: Ignore the sheet's guesses at the final's total.
        picked: Show who picked whom.
        top: How many entries to print.
    """
    opened = _opened(event, inputs, rules, None)
    with progress_bar() as progress:
        now = opened.standings(
            entries,
            exact=exact,
            simulations=simulations,
            focus=entry,
            what_if=what_if or (),
            split_ties=split_ties,
            history=bool(chart),
            seed=seed,
            progress=progress,
        )
    answer(now, json, html, opened, top=max(top, 1), picked=picked)
    if chart:
        dh.chart(now).save(chart)


def _opened(
    event: str | None, inputs: EventOptions | None, pool: PoolOptions | None, size: int | None
) -> "Event":
    opened = dh.load(event, **(inputs or EventOptions()).keywords())
    introduce(opened)
    return replace(opened, pool=(pool or PoolOptions()).applied(opened.pool, size))


def _picked(picks: Any, json: bool, html: str | None, contest: Any) -> None:
    if picks.shares_estimated:
        note("Rivals' picks are estimated from the forecast. Give real ones with --shares.")
    answer(picks, json, html, contest)


COMMANDS = pick, review, pool
