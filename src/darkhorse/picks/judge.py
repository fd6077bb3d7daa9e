"""What entries are worth, on outcomes that no search has seen."""

from dataclasses import dataclass

import numpy as np

from darkhorse.contests.prizes import added_prizes
from darkhorse.core.arrays import Floats, Ints
from darkhorse.core.estimate import Estimate
from darkhorse.core.work import in_threads
from darkhorse.picks.arena import CHUNK, Arena, Trials
from darkhorse.picks.work import Work

JUDGE_SCORES = 640
OUTCOMES = 32768
BEST_SCORE_OUTCOMES = 262_144


@dataclass(frozen=True)
class Verdict:
    """`[entry, outcome]` samples of what each entry adds to those before it."""

    wins: Floats
    prizes: Floats

    @property
    def win_chance(self) -> Estimate:
        return Estimate.of(self.wins.sum(axis=0))

    @property
    def prize(self) -> Estimate:
        return Estimate.of(self.prizes.sum(axis=0))

    def gain_over(self, other: "Verdict") -> Estimate:
        return Estimate.of(self.prizes.sum(axis=0) - other.prizes.sum(axis=0))


def judge(arena: Arena, portfolios: list[Ints], work: Work) -> list[Verdict]:
    """All meet the same outcomes, so differences are sharper than the values.

    The first portfolio gets the most attention.
    """
    payouts = [np.ones(1), arena.pool.payout][: 1 + (len(arena.pool.payout) > 1)]

    def samples(trials: Trials) -> list[Floats]:
        known, field = trials.scores(arena.known), (trials.rival_scores, arena.modelled)
        return [
            trials.weights * [added_prizes(*field, payout, known, mine) for payout in payouts]
            for mine in map(trials.scores, portfolios)
        ]

    everyone = np.concatenate(portfolios)
    focus = everyone[np.sort(np.unique(everyone, axis=0, return_index=True)[1])[:20]]
    attention = np.ones(len(focus))
    attention[: len(portfolios[0])] = max(len(focus) / 2 / len(portfolios[0]), 1)
    step, count = arena.step(JUDGE_SCORES), int(OUTCOMES * work.effort * arena.effort)
    parts = []
    for part in arena.trials(samples, focus, attention, count, step, work.stream("judge")):
        parts.append(part)
        work.progress("Judging on fresh outcomes", len(parts) * CHUNK / count)
    joined = (np.concatenate(chunks, axis=2) for chunks in zip(*parts, strict=True))
    return [Verdict(samples[0], samples[-1]) for samples in joined]


def best_scores(arena: Arena, entries: Ints, work: Work) -> list[Estimate]:
    """The expected best score of the first entry, of the first two, and so on."""
    step = arena.step(30_000)
    outcomes = arena.outcomes(
        int(BEST_SCORE_OUTCOMES * min(work.effort, 4)), step, work.stream("score")
    )
    best, found = np.zeros(len(outcomes)), []
    for scores in in_threads(outcomes.scores, entries):
        best = np.maximum(best, step * scores)
        found.append(Estimate.of(best))
    return found
