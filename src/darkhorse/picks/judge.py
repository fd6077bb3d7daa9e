"""What entries are worth, on outcomes that no search has seen."""

import numpy as np

from darkhorse.core.arrays import Floats, Ints
from darkhorse.core.work import Progress
from darkhorse.picks.arena import CHUNK, Arena, Trials

JUDGE_SCORES = 640
OUTCOMES = 32768


def judge(
    arena: Arena, entries: Ints, effort: float, random: np.random.Generator, progress: Progress
) -> tuple[Floats, Floats]:
    """`[entry, outcome]` samples of first place, and of the share of the pot.

    All entries meet the same outcomes, so differences are sharper than the values. The first
    entry gets the most attention.
    """
    payouts = [np.ones(1), arena.pool.payout][: 1 + (len(arena.pool.payout) > 1)]

    def samples(trials: Trials) -> Floats:
        cells = np.arange(len(trials.marked)), [trials.marked.scores(entry) for entry in entries]
        return np.array(
            [arena.prizes(trials, payout)[cells] * trials.weights for payout in payouts]
        )

    _, first = np.unique(entries, axis=0, return_index=True)
    focus = entries[np.sort(first)[:12]]
    attention = np.append(max(len(focus) / 2, 1), np.ones(len(focus) - 1))
    step, count = arena.step(JUDGE_SCORES), int(OUTCOMES * effort)
    parts = []
    for part in arena.trials(samples, focus, attention, count, step, random):
        parts.append(part)
        progress("Judging on fresh outcomes", len(parts) * CHUNK / count)
    joined = np.concatenate(parts, axis=2)
    return joined[0], joined[-1]
