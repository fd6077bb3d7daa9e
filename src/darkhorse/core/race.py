"""The rules of games that are played point by point."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from darkhorse.core.errors import DarkhorseError, listing

MAX_TARGET = 50
MAX_SETS = 9


@dataclass(frozen=True)
class Race:
    """First to `target` with a lead of `win_by`, or to `cap` with any lead."""

    target: int
    win_by: int = 2
    cap: int | None = None
    half: int | None = None
    """When a team first reaches this score, the team that did not receive first receives."""

    def __post_init__(self) -> None:
        if not (1 <= self.target <= MAX_TARGET and 1 <= self.win_by <= 2):
            raise DarkhorseError(f"A game's target is 1 to {MAX_TARGET}, and it is won by 1 or 2.")
        if self.cap is not None and not self.target <= self.cap <= 2 * MAX_TARGET:
            raise DarkhorseError(f"The cap must be from the target up to {2 * MAX_TARGET}.")
        if self.half is not None and not 0 < self.half < self.target:
            raise DarkhorseError("Half-time must come before the target.")

    @classmethod
    def of(cls, given: Mapping[str, float]) -> Self:
        """Ultimate's rules of 2019, as changed by `given`. A cap or half of zero is none."""
        target = int(given["target"]) if 0 < given.get("target", 0) < 1000 else 15
        usual = {
            "target": 15,
            "win_by": 2,
            "cap": target + 2,
            "half": (target // 2 + 1) * (target > 2),
        }
        rules = _changed(usual, given)
        return cls(rules["target"], rules["win_by"], rules["cap"] or None, rules["half"] or None)

    def is_over(self, a: int, b: int) -> bool:
        return max(a, b) == self.cap or (max(a, b) >= self.target and abs(a - b) >= self.win_by)

    def can_end(self, a: int, b: int) -> bool:
        high, low = max(a, b), min(a, b)
        within_cap = high <= (self.cap or high)
        return low < high and within_cap and self.is_over(a, b) and not self.is_over(high - 1, low)


@dataclass(frozen=True)
class Sets:
    """The defaults are indoor volleyball's."""

    best_of: int = 5
    ordinary: Race = Race(25)
    decider: Race = Race(15)

    def __post_init__(self) -> None:
        if self.best_of not in range(1, MAX_SETS + 1, 2):
            raise DarkhorseError(f"A match is the best of an odd number of sets, up to {MAX_SETS}.")

    @classmethod
    def of(cls, given: Mapping[str, float]) -> Self:
        usual = {"best_of": 5, "win_by": 2, "target": 25, "cap": 0}
        rules = _changed(usual | {"deciding_target": 15, "deciding_cap": 0}, given)
        ordinary, decider = (
            Race(rules[f"{kind}target"], rules["win_by"], rules[f"{kind}cap"] or None)
            for kind in ("", "deciding_")
        )
        return cls(rules["best_of"], ordinary, decider)

    @property
    def to_win(self) -> int:
        return self.best_of // 2 + 1

    def race(self, sets_played: int) -> Race:
        return self.decider if sets_played == self.best_of - 1 else self.ordinary


def _changed(usual: dict[str, int], given: Mapping[str, float]) -> dict[str, int]:
    for name, value in given.items():
        if name not in usual:
            raise DarkhorseError(f"Unknown rule '{name}'. Use {listing([*usual])}.")
        if value % 1:
            raise DarkhorseError(f"The rule {name} is a whole number, not {value:g}.")
    return usual | {name: int(value) for name, value in given.items()}


ULTIMATE_2019 = Race.of({})
