"""Inputs to an event. Readers are imported as they are needed, to start quickly."""

import os
from dataclasses import replace

import numpy as np

from darkhorse.contests.shares import mend, place_shares
from darkhorse.core.arrays import Floats
from darkhorse.core.entrant import Entrant
from darkhorse.core.errors import blame
from darkhorse.core.files import InMemory, is_file
from darkhorse.core.results import Results
from darkhorse.events.event import Event
from darkhorse.events.inputs import Inputs
from darkhorse.events.models import with_model
from darkhorse.formats.any import AnyFormat
from darkhorse.formats.format import Format
from darkhorse.formats.knockout import knockout
from darkhorse.formats.pool_play import PoolPlay
from darkhorse.formats.tournament import Tournament
from darkhorse.games.rated import RatedGames


def assemble(inputs: Inputs) -> Event:
    entrants = _entrants(inputs)
    event = even_event(inputs, entrants)
    if inputs.shares is not None:
        event = replace(event, shares=_shares(inputs, event.tournament))
    return with_model(event, inputs, entrants)


def even_event(inputs: Inputs, entrants: list[Entrant] | None = None) -> Event:
    """The format and its results, with every game a toss-up."""
    entrants = _entrants(inputs) if entrants is None else entrants
    draw: AnyFormat
    with blame(inputs.bracket if is_file(inputs.bracket) else inputs.name):
        if isinstance(inputs.bracket, Format):
            draw = inputs.bracket
        elif inputs.playoff:
            draw = PoolPlay.of(entrants, inputs.playoff, inputs.tie_breaks)
        else:
            draw = knockout(entrants)
    model = RatedGames(draw.teams, np.zeros(len(draw.teams)))
    event = Event(
        inputs.name, draw, model, inputs.pool, None, inputs.local_favourites, inputs.totals
    )
    if inputs.results is None:
        return event
    if isinstance(inputs.results, Results):
        return event.given(inputs.results.before(inputs.as_of) if inputs.as_of else inputs.results)
    from darkhorse.read.results import read_results

    return event.given(*read_results(inputs.results, inputs.as_of, inputs.dates, inputs.division))


def _entrants(inputs: Inputs) -> list[Entrant]:
    if not isinstance(inputs.bracket, str | os.PathLike | InMemory):
        rows = inputs.bracket.teams if isinstance(inputs.bracket, Format) else inputs.bracket
        return [Entrant(row) if isinstance(row, str) else row for row in rows]
    from darkhorse.read.teams import read_bracket

    entrants = read_bracket(inputs.bracket, inputs.division)
    if inputs.women and not any(row.hosts for row in entrants):
        return [replace(row, hosts=2 * (1 <= row.seed <= 4)) for row in entrants]
    return entrants


def _shares(inputs: Inputs, tournament: Tournament) -> Floats:
    from darkhorse.read.teams import read_shares

    assert inputs.shares is not None
    names, rounds = read_shares(inputs.shares, inputs.field_of(tournament))
    with blame(inputs.shares):
        shares = place_shares(tournament, names, rounds)
        return mend(tournament.without_play_ins()[0].unplayed(), shares)
