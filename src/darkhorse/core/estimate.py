"""A simulated figure, with its error."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from darkhorse.core.arrays import Floats


@dataclass(frozen=True)
class Estimate:
    value: float
    error: float
    """One standard error."""

    @classmethod
    def of(cls, samples: Floats) -> Self:
        spread = samples.std(ddof=1) if len(samples) > 1 else 0.0
        return cls(float(samples.mean()), float(spread / np.sqrt(len(samples))))

    def __float__(self) -> float:
        return self.value

    def __str__(self) -> str:
        return f"{self.value:.3g} ± {self.error:.1g}"

    def named(self, name: str) -> dict[str, float]:
        return {name: self.value, f"{name}_error": self.error}
