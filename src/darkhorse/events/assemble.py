"""Inputs to an event. Readers and fitters are imported as they are needed, to start quickly."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from darkhorse.blend import blend
from darkhorse.blend.calibration import Calibration
from darkhorse.contests.shares import mend, place_shares
from darkhorse.core.arrays import Floats
from darkhorse.core.entrant import Entrant
from darkhorse.core.errors import DarkhorseError, blame
from darkhorse.core.ratings import Ratings
from darkhorse.core.results import Results
from darkhorse.core.teams import tidy
from darkhorse.events.event import Event
from darkhorse.events.inputs import Inputs
from darkhorse.formats.knockout import knockout
from darkhorse.formats.tournament import Tournament
from darkhorse.games.model import GameModel
from darkhorse.games.rated import RatedGames


def assemble(inputs: Inputs) -> Event:
    tournament, entrants = assemble_tournament(inputs)
    shares = _shares(inputs, tournament)
    model: GameModel
    totals = inputs.totals
    if inputs.matrix is not None:
        model, sources = _matrix(inputs, tournament, entrants), [_label(inputs.matrix)]
    else:
        rated, totals = _rated(inputs, tournament)
        model, sources = _blended(inputs, tournament, rated, shares)
    return Event(
        inputs.name,
        tournament,
        model,
        inputs.pool,
        shares,
        inputs.local_favourites,
        totals,
        tuple(sources),
    )


def assemble_tournament(inputs: Inputs) -> tuple[Tournament, list[Entrant]]:
    entrants = _entrants(inputs)
    with blame(inputs.bracket if isinstance(inputs.bracket, str | os.PathLike) else inputs.name):
        tournament = knockout(entrants)
    return _after_results(inputs, tournament), entrants


def _label(source: object) -> str:
    return Path(source).name if isinstance(source, str | os.PathLike) else repr(source)


def _entrants(inputs: Inputs) -> list[Entrant]:
    if not isinstance(inputs.bracket, str | os.PathLike):
        return [Entrant(row) if isinstance(row, str) else row for row in inputs.bracket]
    from darkhorse.read.teams import read_bracket

    entrants = read_bracket(inputs.bracket)
    if inputs.women and not any(row.hosts for row in entrants):
        return [replace(row, hosts=2 * (1 <= row.seed <= 4)) for row in entrants]
    return entrants


def _shares(inputs: Inputs, tournament: Tournament) -> Floats | None:
    if inputs.shares is None:
        return None
    from darkhorse.read.teams import read_shares

    names, rounds = read_shares(inputs.shares, inputs.season, inputs.women)
    with blame(inputs.shares):
        return mend(
            tournament.without_play_ins()[0].unplayed(), place_shares(tournament, names, rounds)
        )


def _after_results(inputs: Inputs, tournament: Tournament) -> Tournament:
    if inputs.results is None:
        return tournament
    if isinstance(inputs.results, Results):
        return tournament.given(
            inputs.results.before(inputs.as_of) if inputs.as_of else inputs.results
        )
    from darkhorse.read.results import read_results

    results, rows = read_results(inputs.results, inputs.as_of, inputs.dates)
    return tournament.given(results, rows)


def _matrix(inputs: Inputs, tournament: Tournament, entrants: list[Entrant]) -> GameModel:
    from darkhorse.games.matrix import MatrixGames
    from darkhorse.read.matrix import read_matrix

    assert inputs.matrix is not None
    for name in ("games", "ratings", "odds", "lines", "nudge"):
        if getattr(inputs, name):
            raise DarkhorseError(f"A matrix is used as it stands. Leave out --{name}, or --matrix.")
    ids = {tidy(row.team): row.id for row in entrants if row.id}
    teams, chances = read_matrix(inputs.matrix, tournament.teams, ids, inputs.season)
    with blame(inputs.matrix):
        teams.numbers(tournament.teams.names, "row")
        return MatrixGames(teams, chances)


def _rated(
    inputs: Inputs, tournament: Tournament
) -> tuple[list[tuple[str, RatedGames]], Ratings | None]:
    """Each source of strengths with its name, and what teams add to a game's total."""
    rated = [(inputs.own_source, inputs.own)] if inputs.own else []
    totals, field = inputs.totals, tournament.teams
    if inputs.games is not None:
        from darkhorse.events.rate import rate

        table = rate(
            inputs.games,
            inputs.method,
            last_season=inputs.last_season,
            as_of=inputs.as_of,
            dates=inputs.dates,
        )
        with blame(inputs.games):
            places = table.ratings.teams.numbers(field.names, "games")
        seeds = np.full(len(table.ratings.teams), tournament.seeds.max())
        seeds[places] = tournament.seeds
        model, totals = RatedGames.of(table.ratings), table.totals()
        if inputs.blend and seeds.any():
            model = Calibration().model(table.ratings, seeds)
        rated.append((f"{table.ratings.method} ratings from {_label(inputs.games)}", model))
    for source, ratings in _outside_ratings(inputs):
        with blame(source):
            ratings.teams.numbers(field.names, "rating")
            rated.append((_label(source), RatedGames.of(ratings)))
    if not rated:
        raise DarkhorseError(
            f"{inputs.name}: a bracket alone gives no chances. Add --games, --ratings or --matrix."
        )
    return rated, totals


def _outside_ratings(inputs: Inputs) -> list[tuple[object, Ratings]]:
    given = inputs.ratings
    sources = given if isinstance(given, Sequence) and not isinstance(given, str) else [given]
    units = [inputs.unit] if isinstance(inputs.unit, str) else list(inputs.unit)
    if len(units) not in (0, 1, len(sources)):
        raise DarkhorseError("Give one --unit for all the ratings files, or one for each.")
    found: list[tuple[object, Ratings]] = []
    for place, source in enumerate(sources):
        unit = units[place % len(units)] if units else None
        if isinstance(source, Ratings):
            found.append((source, replace(source, unit=source.unit or unit)))
        else:
            from darkhorse.read.teams import read_ratings

            found.append((source, read_ratings(source, unit)))
    return found


def _blended(
    inputs: Inputs,
    tournament: Tournament,
    rated: list[tuple[str, RatedGames]],
    shares: Floats | None,
) -> tuple[RatedGames, list[str]]:
    if not inputs.blend and (inputs.odds or inputs.lines):
        raise DarkhorseError("Odds and lines work through the blend. Leave out --no-blend.")
    rated = rated if inputs.blend else rated[-1:]
    sources = [source for source, _ in rated]
    model = blend.average([model for _, model in rated], tournament.teams)
    if inputs.blend and shares is not None:
        model = blend.with_crowd(model, tournament, shares)
        sources.append("the public's picks")
    if inputs.odds is not None:
        from darkhorse.read.odds import read_title_odds

        odds = read_title_odds(inputs.odds)
        with blame(inputs.odds):
            model = blend.with_title_odds(model, tournament, *odds)
        sources.append("title odds")
    if inputs.lines is not None:
        from darkhorse.read.odds import read_lines

        lines = read_lines(inputs.lines)
        with blame(inputs.lines):
            model = blend.with_lines(model, tournament, *lines)
        sources.append("betting lines")
    return blend.nudged(model, inputs.nudge), sources + ["your nudges"] * bool(inputs.nudge)
