"""The bracket as entries fill it in, and what they score."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from darkhorse.contests.scoring import Scoring, common_step
from darkhorse.core.arrays import Floats, Ints
from darkhorse.core.compiled import kernel
from darkhorse.core.errors import DarkhorseError
from darkhorse.forecast.knockouts import by_stage, result_chances
from darkhorse.formats.tournament import Tournament


@dataclass(frozen=True)
class Marked:
    """Outcomes, as `[game, outcome]` arrays over a sheet's games."""

    winners: Ints
    values: Ints
    """What each game earned, in whole steps of the scoring."""

    def __len__(self) -> int:
        return int(self.winners.shape[1])

    def scores(self, entry: Ints) -> Ints:
        scores = np.zeros(len(self), self.values.dtype)
        _add_scores(self.winners, self.values, entry.astype(self.winners.dtype), scores)
        return scores

    @cached_property
    def highest(self) -> int:
        return int(self.values.sum(axis=0).max())

    def take(self, outcomes: Ints) -> Self:
        return type(self)(self.winners.take(outcomes, axis=1), self.values.take(outcomes, axis=1))

    @classmethod
    def join(cls, parts: list[Self]) -> Self:
        winners, values = [part.winners for part in parts], [part.values for part in parts]
        return cls(np.hstack(winners), np.hstack(values))


class Sheet:
    """An entry names a line of `bracket` for each of its games.

    `bracket` is the tournament itself if play-ins are scored, and otherwise its main draw.
    """

    def __init__(self, tournament: Tournament, scoring: Scoring) -> None:
        self.tournament, self.scoring = tournament, scoring
        self.bracket = tournament
        self.lines: Ints = np.arange(len(tournament.teams))
        if tournament.has_play_ins and not scoring.play_in_points:
            self.bracket, self.lines = tournament.without_play_ins()
        self.games = slice(len(tournament.slots) - len(self.bracket.slots), None)
        """Which of the tournament's games are on the sheet."""
        self.first_scored = int(np.sum(self.bracket.rounds < scoring.from_round)) * (
            scoring.from_round > 1
        )
        """The first game of a second-chance pool."""
        if (self.bracket.winners[: self.first_scored] < 0).any():
            raise DarkhorseError(
                f"A pool from round {scoring.from_round} needs all the earlier --results."
            )
        self.points = scoring.matrix(tournament)
        self.step = common_step(self.points)
        """Every score is a multiple of this."""

    def by_line(self, per_team: Floats) -> Floats:
        """`[stage, line]` sums of a `[stage, team]` table, without the stages off the sheet."""
        sums = np.zeros(self.bracket.paths.shape)
        np.add.at(sums.T, self.lines, per_team[-len(sums) :].T)
        return np.where(self.bracket.paths < 0, 1.0, sums)

    def expected_gains(self, pairings: Floats) -> Floats:
        """`[stage, line]`: the expected points of each pick."""
        earned = result_chances(self.tournament, pairings) * self.points
        return self.by_line(by_stage(self.tournament, earned)) * (self.bracket.paths >= 0)

    def by_result(self, per_pick: Floats) -> Floats:
        """`[..., winner, loser]` of the tournament, from a `[..., stage, line]` table."""
        offset = self.tournament.stage_count - self.bracket.stage_count
        stages = self.tournament.meeting_stages - offset
        return np.where(stages >= 0, per_pick[..., np.maximum(stages, 0), self.lines[:, None]], 0)

    def picked(self, entries: Ints) -> Floats:
        """`[entry, stage, line]`: 1 where the entry has the line winning in that stage."""
        picked = np.zeros((len(entries), *self.bracket.paths.shape))
        picked[np.arange(len(entries))[:, None], self.bracket.stages, entries] = 1
        return picked

    def mark(
        self, outcomes: Ints, step: float | None = None, random: np.random.Generator | None = None
    ) -> Marked:
        """Score `[outcome, game]` winners. With a coarser `step`, values round up or down at
        random, which leaves their mean as it is."""
        winners = outcomes[:, self.games]
        values = self.points[winners, self.tournament.losers(outcomes)[:, self.games]]
        nudge = random.random(values.shape) if random and step and step > self.step else 0.5
        steps = np.floor(values / (step or self.step) + nudge)
        narrow = steps.sum(axis=1).max() < 2**15
        return Marked(
            np.ascontiguousarray(self.lines[winners].T, np.int16),
            np.ascontiguousarray(steps.T, np.int16 if narrow else np.int64),
        )

    def rounds(self, entry: Ints) -> list[list[str]]:
        """The names that an entry picks in each scored round."""
        return self.bracket.names_by_round(entry)[self.bracket.stages[self.first_scored] :]

    @property
    def game_names(self) -> list[str]:
        """Such as r1g1; play-ins are round 0."""
        rounds = self.bracket.rounds
        places = np.arange(len(rounds)) - np.searchsorted(rounds, rounds) + 1
        return [f"r{number}g{place}" for number, place in zip(rounds, places, strict=True)]

    def line_of(self, name: str) -> int:
        """The line with this name, or with this team on it."""
        if name in self.bracket.teams:
            return self.bracket.teams.number(name)
        if (
            name not in self.tournament.teams
        ):  # "A/B", perhaps with the loser left out of the bracket
            teams = self.tournament.teams.find(name.split("/"))
            if len(lines := {*self.lines[teams[teams >= 0]]}) == 1:
                return int(lines.pop())
        return int(self.lines[self.tournament.teams.number(name)])


@kernel
def _add_scores(winners: Ints, values: Ints, entry: Ints, scores: Ints) -> None:
    for game in range(len(entry)):
        pick = entry[game]
        for outcome in range(len(scores)):
            scores[outcome] += values[game, outcome] * (winners[game, outcome] == pick)
