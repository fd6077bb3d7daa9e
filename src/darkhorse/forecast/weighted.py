"""Draws of whole outcomes, each as likely as the product of its games' weights."""

import numpy as np

from darkhorse.core.arrays import Floats, Ints
from darkhorse.core.compiled import kernel
from darkhorse.forecast.knockouts import advance
from darkhorse.formats.tournament import Tournament


class WeightedOutcomes:
    """Several distributions over the outcomes of one knockout.

    `weights[k, winner, loser]` need not be chances, so the games cannot be played in order.
    An outcome is drawn from the top instead: the champion, then the team beaten in each game.
    """

    def __init__(self, tournament: Tournament, weights: Floats) -> None:
        self.tournament = tournament
        through = advance(tournament, weights)
        self.totals: Floats = through[:, -1].sum(axis=1)
        """What the weights of all outcomes add up to, in each distribution."""
        arriving = np.concatenate([np.ones_like(through[:, :1]), through[:, :-1]], axis=1)
        opponents = np.arange(len(tournament.teams))
        self._victims = weights * arriving[:, tournament.meeting_stages, opponents]
        self._champions = np.cumsum(through[:, -1], axis=1)
        for start, middle, end in tournament.spans:
            for block in np.s_[:, start:middle, middle:end], np.s_[:, middle:end, start:middle]:
                self._victims[block] = np.cumsum(self._victims[block], axis=2)

    def draw(self, sources: Ints, random: np.random.Generator) -> Ints:
        """`[outcome, game]` winners: one outcome from each distribution named in `sources`."""
        draw = self.tournament
        uniforms = random.random((len(sources), len(draw.teams)))
        filled = np.empty((len(sources), len(draw.teams) + len(draw.slots)), np.intp)
        _draw(draw.slots, draw.spans, self._champions, self._victims, sources, uniforms, filled)
        return filled[:, len(draw.teams) :]


@kernel
def _draw(
    slots: Ints,
    spans: Ints,
    champions: Floats,
    victims: Floats,
    sources: Ints,
    uniforms: Floats,
    filled: Ints,
) -> None:
    size = champions.shape[1]
    for outcome in range(len(sources)):
        source = sources[outcome]
        filled[outcome, -1] = _choose(champions[source], 0, size, uniforms[outcome, -1])
        for game in range(len(slots) - 1, -1, -1):
            winner = filled[outcome, size + game]
            side = int(winner < spans[game, 1])
            start, end = spans[game, side], spans[game, side + 1]
            loser = _choose(victims[source, winner], start, end, uniforms[outcome, game])
            filled[outcome, slots[game, side]] = loser
            filled[outcome, slots[game, 1 - side]] = winner


@kernel
def _choose(cumulative: Floats, start: int, end: int, uniform: float) -> int:
    target = uniform * cumulative[end - 1]
    chosen = start
    for team in range(start, end - 1):  # counting has no branch to mispredict
        chosen += cumulative[team] <= target
    return chosen
