"""Settings to an event and its pool, with each error put down to its field."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import darkhorse as dh
from darkhorse.contests.pool import LOCAL_FAVOURITE
from darkhorse.core.lists import by_name
from darkhorse.formats.tournament import Tournament
from darkhorse.web.settings import FILES, EventSettings, FieldError, PoolSettings, beside
from darkhorse.web.work import current, kept

if TYPE_CHECKING:
    from darkhorse.picks.pick import Picker

USUAL_TEAMS_TO_PICK = 3
BONUSES = "seed_bonus", "seed_points", "upset_points", "upset_per_seed", "upset_cap"


@kept(8)
def contest_of(settings: EventSettings) -> dh.Event | dh.Fantasy:
    """An event that has no bracket to fill in is played as a pick-N contest."""
    event: str | dh.InMemory = settings.event
    if settings.event not in dh.built_in_names():
        if settings.event not in ("own", "espn"):
            raise FieldError("event", "Choose a tournament from the list.")
        if settings.bracket is None:
            raise FieldError("bracket", "Paste your bracket here, or choose a file.")
        event = settings.bracket.file
    uploads = {name: getattr(settings, name, None) for name in FILES[1:]}
    options: dict[str, Any] = {name: upload.file for name, upload in uploads.items() if upload}
    with beside("nudge"):
        options["nudge"] = by_name(_items(settings.nudge), "Injuries") or None
    options |= {"unit": settings.unit, "dates": settings.dates, "division": settings.division}
    options["blend"] = False if settings.no_blend else None
    options["women"] = (settings.women and isinstance(event, dh.InMemory)) or None
    with beside("teams"):
        dh.FantasyRules(1 if settings.teams is None else settings.teams)
    with beside("nudge" if settings.nudge else "event", settings):
        contest = dh.load_contest(event, settings.teams, **options)
        if isinstance(contest, dh.Event) and not isinstance(contest.format, Tournament):
            picks = min(USUAL_TEAMS_TO_PICK, len(contest.format.teams) - 1)
            return dh.load_contest(event, picks, **options)
    return contest


def divisions_of(contest: dh.Event | dh.Fantasy) -> dict[str, dh.Event]:
    return {contest.name: contest} if isinstance(contest, dh.Event) else {**contest.divisions}


def pool_of(contest: dh.Event | dh.Fantasy, settings: PoolSettings) -> dh.Pool:
    """One setting at a time, to know which is at fault."""
    pool = contest.pool
    with beside("pool_size"):
        dh.Pool(pool.size if settings.pool_size is None else settings.pool_size)
    with beside("my_entries"):
        size = pool.size_for(settings.pool_size, settings.my_entries)
    with beside("prizes"):
        pool = replace(pool, size=size, prizes=settings.prizes or pool.prizes)
    if isinstance(contest, dh.Fantasy):
        return pool
    for field in "from_round", "scoring", "play_in_points", *BONUSES, "upset_against":
        if (value := getattr(settings, field)) is not None:
            with beside(field):
                change = {"points" if field == "scoring" else field: value}
                pool = replace(pool, scoring=replace(pool.scoring, **change))
                pool.scoring.matrix(contest.tournament)
    return pool


@kept(8)
def picker_of(key: tuple[dh.Event, PoolSettings]) -> "Picker":
    event, settings = key
    with beside("local_favourite"):
        favoured = by_name(_items(settings.local_favourite), "Local favourites", LOCAL_FAVOURITE)
        for team in favoured:
            event.format.teams.number(team)
    pool = pool_of(event, settings)
    with beside("local_favourite" if favoured else "from_round" if settings.from_round else ""):
        return replace(event, pool=pool).picker(
            pool.size,
            local_favourites=favoured,
            progress=current.get().progress,
            **settings.search_options(),
        )


def _items(text: str) -> list[str]:
    return [item.strip() for item in re.split(r"[,;]", text) if item.strip()]
