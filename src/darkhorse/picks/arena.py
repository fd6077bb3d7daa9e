"""What the search needs to know about a contest, whatever its entries look like."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, Self, TypeVar

import numpy as np

from darkhorse.contests.pool import Pool
from darkhorse.core.arrays import Flags, Floats, Ints

Answer = TypeVar("Answer")
CHUNK = 2048


class Outcomes(Protocol):
    """A sample of outcomes on which entries can be scored."""

    def __len__(self) -> int: ...

    def scores(self, entry: Ints) -> Ints: ...

    def take(self, outcomes: Ints) -> Self: ...

    @classmethod
    def join(cls, parts: list[Self]) -> Self: ...

    @property
    def highest(self) -> int:
        """No entry scores more."""


@dataclass(frozen=True)
class Trials:
    outcomes: Outcomes
    weights: Floats
    rival_scores: Floats
    """`[outcome, score]`: the chances for one modelled rival."""

    def scores(self, entries: Ints) -> Ints:
        """`[entry, outcome]`."""
        rows = [self.outcomes.scores(entry) for entry in entries]
        return np.array(rows, np.int32).reshape(len(entries), len(self.weights))


@dataclass(frozen=True, eq=False, kw_only=True)
class Arena(ABC):
    """An entry is an array of numbers, and `allowed` is an array that limits them."""

    effort: ClassVar[float] = 1
    """Multiplies the outcomes drawn."""
    pool: Pool
    known: Ints
    """Rivals' entries that are known. The rest of the pool is modelled."""
    my_entries: int = 1
    shares_estimated: bool = False

    @property
    def modelled(self) -> int:
        return max(self.pool.size - self.my_entries - len(self.known), 0)

    @abstractmethod
    def step(self, scores: int) -> float:
        """The points in one step of score, such that a perfect entry has at most `scores`."""

    @abstractmethod
    def outcomes(self, count: int, step: float, random: np.random.Generator) -> Outcomes:
        """Plain draws."""

    @abstractmethod
    def trials(
        self,
        use: Callable[[Trials], Answer],
        focus: Ints,
        attention: Floats,
        count: int,
        step: float,
        random: np.random.Generator,
    ) -> Iterator[Answer]:
        """Weighted draws in chunks, which may lean towards those where `focus` entries do well."""

    @abstractmethod
    def starts(self, allowed: Flags, count: int, random: np.random.Generator) -> Ints:
        """About `count` varied and plausible entries."""

    @abstractmethod
    def climb(self, outcomes: Any, table: Floats, entry: Ints, allowed: Flags) -> Ints:
        """Raise the sum of `table[outcome, score]` until no single change helps."""
