"""Inputs to a game model. Readers and fitters are imported as needed, to start quickly."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

import numpy as np

from darkhorse.blend import blend
from darkhorse.blend.calibration import Calibration
from darkhorse.core.entrant import Entrant
from darkhorse.core.errors import DarkhorseError, blame
from darkhorse.core.files import is_file, label_of
from darkhorse.core.lists import one_or_more
from darkhorse.core.notes import note
from darkhorse.core.race import Race, Sets
from darkhorse.core.ratings import Ratings
from darkhorse.core.results import Results
from darkhorse.core.teams import tidy
from darkhorse.events.event import Event
from darkhorse.events.inputs import Inputs
from darkhorse.formats.tournament import Tournament
from darkhorse.games.matrix import MatrixGames
from darkhorse.games.rally import RallyGames
from darkhorse.games.rated import RatedGames
from darkhorse.games.two_coins import TwoCoinGames

SCORED_UNITS = "point-log-odds", "usau"
BLENDED = "games", "ratings", "odds", "lines", "nudge"


@dataclass(frozen=True)
class Source:
    name: str
    strengths: RatedGames | Ratings
    """Ratings stay as they are only if their unit calls for a model with scores."""
    ratings: Ratings | None


def with_model(event: Event, inputs: Inputs, entrants: list[Entrant]) -> Event:
    if inputs.model is not None:
        _refuse(inputs, ("matrix", *BLENDED), "A tree or a model of your own is not blended.")
        inputs.model.teams.numbers(event.format.teams.names, "chances")
        return replace(event, model=inputs.model, sources=(inputs.own_source,))
    if inputs.matrix is not None:
        matrix = _matrix(inputs, event, entrants)
        return replace(event, model=matrix, sources=(_dated(inputs.matrix),))
    sources, totals = _sources(inputs, event)
    last = sources[-1]
    if isinstance(last.strengths, Ratings):
        _refuse(inputs, ("odds", "lines", "nudge"), "A model with scores is not blended.")
        model = _scored(last.strengths, inputs.rules)
        return _credited(replace(event, model=model), [last])
    rated = [source for source in sources if isinstance(source.strengths, RatedGames)]
    if inputs.rules and rated == sources:
        raise DarkhorseError("Rules of play need ratings in point-log-odds or usau points.")
    rated = rated if inputs.blend else rated[-1:]
    models = [source.strengths for source in rated if isinstance(source.strengths, RatedGames)]
    return _blended(_credited(replace(event, totals=totals), rated), inputs, models)


def _credited(event: Event, sources: list[Source]) -> Event:
    ratings = tuple((source.name, source.ratings) for source in sources if source.ratings)
    return replace(event, sources=tuple(source.name for source in sources), ratings=ratings)


def _dated(source: object) -> str:
    """Ratings carry no date of their own, so the file's has to do."""
    if isinstance(source, str | Path) and (path := Path(source)).is_file():
        return f"{path.name}, saved {date.fromtimestamp(path.stat().st_mtime)}"
    return label_of(source)


def _refuse(inputs: Inputs, names: Sequence[str], reason: str) -> None:
    for name in names:
        if getattr(inputs, name):
            raise DarkhorseError(f"{reason} Leave out --{name}.")


def _matrix(inputs: Inputs, event: Event, entrants: list[Entrant]) -> MatrixGames | RatedGames:
    from darkhorse.read.matrix import has_rounds, matrix_in, read_matrix_table
    from darkhorse.read.teams import shares_in

    assert inputs.matrix is not None
    _refuse(inputs, BLENDED, "A matrix is used as it stands.")
    field, table = event.format.teams, read_matrix_table(inputs.matrix)
    if has_rounds(table):
        names, rounds = shares_in(table, inputs.field_of(event.format))
        with blame(inputs.matrix):
            return blend.from_round_chances(event.tournament, names, rounds)
    ids = {tidy(row.team): row.id for row in entrants if row.id}
    teams, chances = matrix_in(table, field, ids, inputs.season)
    with blame(inputs.matrix):
        teams.numbers(field.names, "row")
        return MatrixGames(teams, chances)


def _scored(ratings: Ratings, given: Mapping[str, float]) -> RallyGames | TwoCoinGames:
    if ratings.unit == "point-log-odds":
        return RallyGames(ratings.teams, ratings.values, ratings.home or 0.0, Sets.of(given))
    coins = {name: given[name] for name in ("slope", "hold") if name in given}
    race = Race.of({name: value for name, value in given.items() if name not in coins})
    return TwoCoinGames(ratings.teams, ratings.values, rules=race, **coins)


def _strengths(ratings: RatedGames | Ratings) -> RatedGames | Ratings:
    if isinstance(ratings, Ratings) and ratings.unit not in SCORED_UNITS:
        return RatedGames.of(ratings)
    return ratings


def _sources(inputs: Inputs, event: Event) -> tuple[list[Source], Ratings | None]:
    """Each source of strengths with its name, and what teams add to a game's total."""
    totals, draw, sources = inputs.totals, event.format, []
    if inputs.own:
        sources.append(Source(inputs.own_source, _strengths(inputs.own), inputs.own_ratings))
    if inputs.games is not None:
        from darkhorse.events.rate import rate

        table = rate(
            inputs.games,
            inputs.method,
            last_season=inputs.last_season,
            as_of=inputs.as_of,
            dates=inputs.dates,
            rules=inputs.rules,
        )
        with blame(inputs.games):
            places = table.ratings.teams.numbers(draw.teams.names, "games")
        if isinstance(draw, Tournament):
            _notice_hindsight(draw, table.games, label_of(inputs.games))
        seeds = np.full(len(table.ratings.teams), draw.seeds.max())
        seeds[places] = draw.seeds
        source, totals = _strengths(table.ratings), table.totals()
        if inputs.blend and seeds.any() and isinstance(source, RatedGames):
            source = Calibration().model(table.ratings, seeds)
        until = "" if table.games.dates is None else f" up to {table.games.dates.max()}"
        name = f"{table.ratings.method} ratings from {label_of(inputs.games)}{until}"
        sources.append(Source(name, source, table.ratings))
    for origin, ratings in _outside_ratings(inputs, event):
        with blame(origin):
            ratings.teams.numbers(draw.teams.names, "rating")
            sources.append(Source(_dated(origin), _strengths(ratings), ratings))
    if not sources:
        raise DarkhorseError(
            f"{inputs.name}: a bracket alone gives no chances. Add --games, --ratings or --matrix."
        )
    return sources, totals


def _notice_hindsight(draw: Tournament, games: Results, label: str) -> None:
    """A season's file may run on into the tournament, whose opening pairs then have all met."""
    size, numbers = len(draw.teams), draw.teams.find(games.teams)
    met = np.zeros((size + 1, size + 1), bool)
    met[numbers[games.first], numbers[games.second]] = True
    met = (met | met.T)[:size, :size]
    openers = draw.slots[(draw.slots < size).all(axis=1) & (draw.winners < 0)]
    if len(openers) >= 8 and met[openers[:, 0], openers[:, 1]].mean() > met.mean() + 0.5:
        note(
            f"{label} seems to include this tournament's own games, so the forecast knows its "
            "results. Cut them with --as-of, or pin them with --results."
        )


def _outside_ratings(inputs: Inputs, event: Event) -> list[tuple[object, Ratings]]:
    sources, units = one_or_more(inputs.ratings), one_or_more(inputs.unit)
    if not (sources or inputs.own or inputs.games) and is_file(inputs.bracket):
        from darkhorse.read.teams import has_ratings

        sources = [inputs.bracket] * has_ratings(inputs.bracket)
    if len(units) not in (0, 1, len(sources)):
        raise DarkhorseError("Give one --unit for all the ratings files, or one for each.")
    found: list[tuple[object, Ratings]] = []
    for place, source in enumerate(sources):
        unit = units[place % len(units)] if units else None
        if isinstance(source, Ratings):
            found.append((source, replace(source, unit=source.unit or unit)))
        else:
            from darkhorse.read.teams import read_ratings

            found.append((source, read_ratings(source, unit, inputs.field_of(event.format))))
    return found


def _blended(event: Event, inputs: Inputs, models: list[RatedGames]) -> Event:
    if not inputs.blend:
        _refuse(inputs, ("odds", "lines"), "Without the blend, odds and lines do nothing.")
    sources, model = [*event.sources], blend.average(models, event.format.teams)
    if inputs.blend and event.shares is not None:
        model = blend.with_crowd(model, event.tournament, event.shares)
        sources.append("the public's picks")
    if inputs.odds is not None:
        from darkhorse.read.odds import read_title_odds

        odds = read_title_odds(inputs.odds)
        with blame(inputs.odds):
            model = blend.with_title_odds(model, event.tournament, *odds)
        sources.append("title odds")
    if inputs.lines is not None:
        from darkhorse.read.odds import read_lines

        lines = read_lines(inputs.lines)
        with blame(inputs.lines):
            model = blend.with_lines(model, event.tournament, *lines)
        sources.append("betting lines")
    sources += ["your nudges"] * bool(inputs.nudge)
    return replace(event, model=blend.nudged(model, inputs.nudge), sources=tuple(sources))
