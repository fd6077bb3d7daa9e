"""Rivals' brackets, and the exact distribution of their scores.

A rival is drawn from the top: the champion by title share, then the team beaten in each game by
its share of being picked to go out there. That reproduces the shares exactly.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from darkhorse.contests.sheet import Marked
from darkhorse.core.arrays import Floats, Ints
from darkhorse.core.compiled import kernel
from darkhorse.formats.tournament import Tournament

REMEMBERED_GAMES = 9
"""Parts of the bracket this small end in few ways, so their distributions are kept and reused."""
PAD = 8
"""Zeros after each distribution, so that the loops can run in whole vectors."""


@dataclass(frozen=True, eq=False)
class Rivals:
    """A mixture of kinds of rival, each with its own shares."""

    bracket: Tournament
    kinds: Floats
    """`[kind, stage, line]` shares."""
    mix: Floats

    @property
    def shares(self) -> Floats:
        return np.tensordot(self.mix, self.kinds, 1)

    @cached_property
    def exits(self) -> Floats:
        """`[kind, stage, line]`: the line's chance to be the one that its side of a game sends
        out in that stage. One more stage at the end holds its chance to be champion."""
        arriving = np.concatenate([np.ones_like(self.kinds[:, :1]), self.kinds], axis=1)
        # The floor keeps a side that is never picked to lose from dividing by zero.
        exits = np.maximum(arriving - np.pad(self.kinds, [(0, 0), (0, 1), (0, 0)]), 1e-30)
        sides = [
            (stage, slice(*span[side : side + 2]))
            for stage, span in zip(self.bracket.stages, self.bracket.spans, strict=True)
            for side in (0, 1)
        ]
        for stage, side in [*sides, (-1, slice(None))]:
            exits[:, stage, side] /= exits[:, stage, side].sum(axis=1, keepdims=True)
        return np.asarray(exits)

    def score_chances(self, marked: Marked) -> Floats:
        """`[outcome, score]`: the chance that one rival has that score."""
        bracket, size = self.bracket, len(self.bracket.teams)
        most = np.vstack([np.zeros((size, len(marked)), np.int32), marked.values.astype(np.int32)])
        for slot, (upper, lower) in enumerate(bracket.slots, size):
            most[slot] += most[upper] + most[lower]
        room = most.max(axis=1).astype(np.intp) + 1 + PAD
        games = np.append(np.zeros(size, int), bracket.spans[:, 2] - bracket.spans[:, 0] - 1)
        shelves = np.where(games <= REMEMBERED_GAMES, 4 << games % 32, 1)
        space = shelves * room * (bracket.stage_count + 2)
        layout = np.column_stack([np.cumsum(space) - space, room, shelves])
        work, sides = np.empty(space.sum()), np.empty((3, room[-1] + PAD))
        played = np.stack([marked.winners.T, marked.values.T], axis=2).astype(np.int32, order="C")
        chances = np.zeros((len(marked), room[-1] - PAD))
        for exits, share in zip(self.exits, self.mix, strict=True):
            labels = np.zeros((len(room), shelves.max()), np.int64)
            tree = bracket.slots, bracket.stages, layout
            _add_scores(*tree, played, exits, share, labels, work, sides, chances)
        return chances


# For the part of the bracket under a slot, a shelf in `work` holds these distributions of a
# rival's points there, one row each:
#   the last   given that the rival sends on the team that really came through;
#   row k      over all other teams, weighted by their `exits` in the later stage k.
# A shelf's label is a hash of the results that it was made for.


@kernel
def _add_scores(
    slots: Ints,
    stages: Ints,
    layout: Ints,
    played: Ints,
    exits: Floats,
    share: float,
    labels: Ints,
    work: Floats,
    sides: Floats,
    chances: Floats,
) -> None:
    size, right = exits.shape[1], len(exits)
    state = np.zeros((4, len(layout)), np.int64)
    standing, shelf, width, label = state[0], state[1], state[2], state[3]
    for team in range(size):
        standing[team], shelf[team], width[team] = team, layout[team, 0], 1
        for row in range(right + 1):
            work[shelf[team] + row * layout[team, 1]] = row == right
    for outcome in range(len(played)):
        for game in range(len(slots)):
            node, upper, lower = size + game, slots[game, 0], slots[game, 1]
            winner, gain = played[outcome, game, 0], played[outcome, game, 1]
            mixed = label[upper] * 6364136223846793005 + label[lower] + (gain << 12) + winner + 1
            label[node] = (mixed ^ (mixed >> 29)) * 2685821657736338717
            room, place = layout[node, 1], (label[node] >> 40) & (layout[node, 2] - 1)
            standing[node], width[node] = winner, width[upper] + width[lower] - 1 + gain
            shelf[node] = layout[node, 0] + place * room * (right + 1)
            if labels[node, place] == label[node]:
                continue
            labels[node, place] = label[node]
            stage = stages[game]
            _zero(work, shelf[node] + (stage + 1) * room, (right - stage) * room)
            for row in range(stage, right + 1):
                for side in range(2):
                    slot = slots[game, side]
                    won = standing[slot] == winner
                    if row == right and not won:
                        continue
                    # The first pass leaves in sides[0:2] what each side gives when sent out here.
                    weight = exits[row, standing[slot]] if row == stage or not won else 0.0
                    others = shelf[slot] + row * layout[slot, 1]
                    real = shelf[slot] + right * layout[slot, 1]
                    _mix(
                        work, others, weight, real, width[slot], sides, side if row == stage else 2
                    )
                    if row > stage:
                        out = shelf[node] + row * room + gain * (row == right)
                        _convolve(
                            sides, width[slot], 1 - side, width[slots[game, 1 - side]], work, out
                        )
        others, real = shelf[-1] + (right - 1) * layout[-1, 1], shelf[-1] + right * layout[-1, 1]
        _mix(work, others, exits[right - 1, standing[-1]], real, width[-1], sides, 2)
        for score in range(width[-1]):
            chances[outcome, score] += share * sides[2, np.uintp(score + 3)]


@kernel
def _zero(work: Floats, start: int, count: int) -> None:
    for step in range(count):
        work[np.uintp(start + step)] = 0


@kernel
def _mix(
    work: Floats, first: int, weight: float, second: int, width: int, sides: Floats, row: int
) -> None:
    """Put one distribution plus `weight` times another in `sides[row]`, after three zeros."""
    sides[row, 0] = sides[row, 1] = sides[row, 2] = 0
    for score in range(width):
        mixed = work[np.uintp(first + score)] + weight * work[np.uintp(second + score)]
        sides[row, np.uintp(score + 3)] = mixed
    for score in range(PAD):
        sides[row, np.uintp(score + width + 3)] = 0


@kernel
def _convolve(
    sides: Floats, width: int, other: int, other_width: int, work: Floats, out: int
) -> None:
    """Add the convolution of `sides[2]` and `sides[other]` to `work`, four scores a pass."""
    for low in range(0, width, 4):
        a, b, c, d = sides[2, low + 3], sides[2, low + 4], sides[2, low + 5], sides[2, low + 6]
        if a + b + c + d == 0:
            continue
        for score in range((other_width + 6) & -4):
            work[np.uintp(out + low + score)] += (
                a * sides[other, np.uintp(score + 3)]
                + b * sides[other, np.uintp(score + 2)]
                + c * sides[other, np.uintp(score + 1)]
                + d * sides[other, np.uintp(score)]
            )
