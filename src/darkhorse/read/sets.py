"""Matches with a score for each set, and the ways in which such rows contradict themselves."""

import re
from dataclasses import dataclass

import numpy as np
import polars as pl

from darkhorse.core.arrays import Flags, Floats
from darkhorse.core.race import Sets
from darkhorse.read.table import Table

SIDE_THEN_SET = re.compile(r"(?:s|team|t)([12])(?:set|s)?(\d)")
SET_THEN_SIDE = re.compile(r"(?:set|s)(\d)(?:team|t)([12])")
ONE_SET = re.compile(r"set(\d)")
PAIR = r"([0-9]{1,4}) ?[-–:] ?([0-9]{1,4})"


@dataclass(frozen=True)
class Fault:
    row: int
    match: str
    problems: list[str]


def set_scores(table: Table) -> Floats | None:
    """`[side, set, match]`, NaN where a set was not played; None if the file has no sets.

    Reads a column for each side and set (s1_1), one for each set (25-20), or one for them all.
    """
    columns = {}
    for column, key in enumerate(table.keys):
        if found := SIDE_THEN_SET.fullmatch(key):
            columns[int(found[1]) - 1, int(found[2])] = column
        elif found := SET_THEN_SIDE.fullmatch(key):
            columns[int(found[2]) - 1, int(found[1])] = column
    if columns:
        scores = np.full((2, max(number for _, number in columns), len(table)), np.nan)
        for (side, number), column in columns.items():
            scores[side, number - 1] = table.numbers(column, optional=True)
            table.refuse(scores[side, number - 1] < 0, column, "That cannot be a score.")
        return scores
    written = sorted(
        (key, column) for column, key in enumerate(table.keys) if ONE_SET.fullmatch(key)
    )
    joined = table.find("setscores", "scores")
    if not (places := [column for _, column in written] or ([] if joined is None else [joined])):
        return None
    texts = [table.text(column).fill_null("") for column in places]
    for column, text in zip(places, texts, strict=True):
        stray = text.str.replace_all(PAIR, "").str.contains(r"\d").to_numpy()
        table.refuse(stray, column, "Write each set as 25-20.")
    sets = pl.select(pl.concat_str(texts, separator=" ")).to_series().str.extract_all(PAIR)
    pairs = [
        sets.list.get(number, null_on_oob=True)
        .str.extract_groups(PAIR)
        .struct.unnest()
        .cast(pl.Float64)
        for number in range(min(int(sets.list.len().to_numpy().max(initial=1)), 20))
    ]
    return np.array([pair.to_numpy().T for pair in pairs]).swapaxes(0, 1)


def sets_won(scores: Floats) -> Floats:
    """`[side, match]`."""
    return np.sum([scores[0] > scores[1], scores[1] > scores[0]], axis=1, dtype=float)


def set_problems(
    scores: Floats, stated_sets: Floats, stated_outcome: Floats, repeated: Flags, rules: Sets
) -> dict[int, list[str]]:
    """What is wrong with each match that has something wrong, by its place in the table."""
    problems: dict[int, list[str]] = {}

    def report(faulty: Flags, problem: str, *figures: Floats) -> None:
        for match in np.flatnonzero(faulty).tolist():
            problems.setdefault(match, []).append(problem.format(*(f[match] for f in figures)))

    for number, (a, b) in enumerate(scores.swapaxes(0, 1)):
        played, race = np.isfinite(a + b), rules.race(number)
        distinct, places = np.unique(np.nan_to_num([a, b]).astype(int), axis=1, return_inverse=True)
        possible = np.array([race.can_end(*score) for score in distinct.T.tolist()])[places]
        report(np.isnan(a) != np.isnan(b), f"set {number + 1} has one score only")
        report(played & ~possible, f"set {number + 1} cannot end {{:g}}-{{:g}}", a, b)
        decided = sets_won(scores[:, :number]).max(axis=0) >= rules.to_win
        report(played & decided, f"set {number + 1} comes after the match was won")
    won, scored = sets_won(scores), np.isfinite(scores).sum(axis=(0, 1)) > 0
    report(~scored, "it has no set scores")
    report(scored & (won.max(axis=0) != rules.to_win), "the scores give sets of {:g}-{:g}", *won)
    differ = scored & np.isfinite(stated_sets).all(axis=0) & (stated_sets != won).any(axis=0)
    report(differ, "it says {:g}-{:g} in sets, but the scores say {:g}-{:g}", *stated_sets, *won)
    by_scores = np.sign(won[0] - won[1]) / 2 + 0.5
    report(abs(stated_outcome - by_scores) == 1, "its winner lost by the scores")
    report(
        np.isnan(stated_outcome) & np.isfinite(stated_outcome).any(), "its winner is neither team"
    )
    report(repeated, "the same teams are listed earlier on the same day")
    return dict(sorted(problems.items()))
