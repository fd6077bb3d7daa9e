"""What a tournament needs to know about its games."""

from typing import Protocol

import numpy as np

from darkhorse.core.arrays import Floats, Ints
from darkhorse.core.teams import Teams
from darkhorse.formats.any import AnyFormat


class GameModel(Protocol):
    @property
    def teams(self) -> Teams: ...

    def chance(self, first: Ints, second: Ints, venue: Floats) -> Floats:
        """That `first` beats `second`, at home (1), away (-1) or on neutral ground (0).

        The arrays broadcast. Swapping the teams and the venue gives one minus the chance.
        """


def pairings(model: GameModel, tournament: AnyFormat) -> Floats:
    """`[winner, loser]`: the chance of each result, at the venue where the two would meet."""
    numbers = model.teams.numbers(tournament.teams.names, "rating or chances")
    chances = model.chance(numbers[:, None], numbers[None, :], tournament.venues())
    return np.array(chances, float)
