"""A pool's size and prizes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from darkhorse.contests.scoring import Scoring, amounts
from darkhorse.core.arrays import Floats
from darkhorse.core.errors import DarkhorseError

MAX_POOL_SIZE = 100_000_000
MAX_PRIZES = 1000
MAX_MY_ENTRIES = 150
LOCAL_FAVOURITE = 1.5
"""The usual factor on rivals' odds of picking a team that they favour."""


@dataclass(frozen=True)
class Pool:
    size: int = 100
    """How many entries there are, yours included."""
    scoring: Scoring = field(default_factory=Scoring)
    prizes: str | Sequence[float] = (1,)
    """From first place down, in any unit: "60/30/10", or "5x20" for five equal prizes."""

    def __post_init__(self) -> None:
        if not 2 <= self.size <= MAX_POOL_SIZE or self.size % 1:
            raise DarkhorseError(
                f"A pool has 2 to {MAX_POOL_SIZE:,} entries, yours included, not {self.size:,}."
            )
        prizes = self.amounts
        if len(prizes) > min(self.size, MAX_PRIZES):
            raise DarkhorseError(
                f"There are too many prizes: at most one an entry, and at most {MAX_PRIZES:,}."
            )
        if not prizes[0] or np.any(np.diff(prizes) > 0):
            raise DarkhorseError("List the prizes from first place down, the largest first.")

    def size_for(self, asked: int | None, mine: int, known: int = 0) -> int:
        """Unless a size is asked for, known rivals are all the rivals."""
        if not 1 <= mine <= MAX_MY_ENTRIES:
            raise DarkhorseError(f"You can have 1 to {MAX_MY_ENTRIES} entries, not {mine:,}.")
        if asked is None:
            return mine + known if known else self.size if self.size > mine else self.size + mine
        if 1 < asked < mine + max(known, 1):
            rivals = f"{known:,} known rivals" if known else "a rival"
            raise DarkhorseError(f"A pool of {asked:,} has no room for your {mine} and {rivals}.")
        return asked

    @property
    def amounts(self) -> Floats:
        prizes = self.prizes
        if isinstance(prizes, str):
            if re.search(r"\d,\d{3}(?!\d)", prizes) and re.search(r",0\d\d|/", prizes):
                prizes = prizes.replace(",", "")  # thousands, as in 1,000/500
            prizes = re.sub(r"\b(\d{1,4}) ?[x×] ?([$\d.]+)", _repeated, prizes)
        return np.array(amounts(prizes, "prizes"))

    @property
    def payout(self) -> Floats:
        """Each prize as a share of the pot."""
        return self.amounts / self.amounts.sum()


def _repeated(match: re.Match[str]) -> str:
    return "/".join([match[2]] * int(match[1]))
