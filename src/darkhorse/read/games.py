"""Files of games played."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from darkhorse.core.arrays import Flags, Floats
from darkhorse.core.errors import DarkhorseError, listing
from darkhorse.core.files import File
from darkhorse.core.notes import note
from darkhorse.core.race import Sets
from darkhorse.core.results import Results
from darkhorse.core.teams import tidy
from darkhorse.read.dates import DateOrder, read_dates
from darkhorse.read.sets import Fault, set_problems, set_scores, sets_won
from darkhorse.read.sides import TEAM_OPPONENT, WINNER_LOSER, Pairs, layout_of, read_games_table
from darkhorse.read.table import Table

MAX_SCORE = 10**6
OUTCOMES = {"w": 1, "win": 1, "l": 0, "loss": 0, "d": 0.5, "draw": 0.5, "t": 0.5, "tie": 0.5}
BOTH_SCORES = r"^\D*([0-9]{1,6})(?: ?[-–:] ?|, ?\D*)([0-9]{1,6})(?:\D.*)?$"


@dataclass(frozen=True)
class Season:
    games: Results
    conferences: dict[str, str] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    set_aside: list[int] = field(default_factory=list)
    in_sets: bool = False
    """Whether the scores are the points of all sets added up."""


def read_games(
    path: File,
    dates: DateOrder | None = None,
    season: int | None = None,
    rules: Mapping[str, float] | None = None,
    drop_faulty: bool = False,
) -> Season:
    """Read `winner,loser`, or two teams with their scores; dates and venues are optional."""
    table = read_games_table(path)
    if season is not None:
        table = table.where(table.whole_numbers(table.column("season")) == season)
        if not len(table):
            raise DarkhorseError(f"{path}: no game is from {season}. Check --season.")
    elif (column := table.find("season")) is not None and len(table.spellings(column)[0]) > 1:
        note(f"{path} has several seasons, rated here as one. Choose one with --season.")
    every_row, table = table.rows, played_rows(table)
    aside = (
        every_row[~np.isin(every_row, table.rows)].tolist() if len(table) < len(every_row) else []
    )
    games, layout = games_in(table, dates), layout_of(table)
    conferences: dict[str, str] = {}
    for side, teams in zip(layout, (games.first, games.second), strict=True):
        if (column := table.find(*side.columns("conference", "conf"))) is not None:
            spellings, places = table.spellings(column)
            latest = dict(zip(teams.tolist(), places.tolist(), strict=True))
            conferences |= {games.teams[team]: tidy(spellings[at]) for team, at in latest.items()}
    sets = set_scores(table)
    faults = [] if sets is None else _faults(table, games, sets, Sets.of(rules or {}))
    keep = _first_telling(games) if layout is TEAM_OPPONENT else np.ones(len(games), bool)
    if faults:
        fate = "They are dropped." if drop_faulty else "They still count, unless you --drop-faulty."
        note(f"{path}: {len(faults):,} rows contradict themselves or the rules. {fate}")
        keep &= ~(np.isin(table.rows, [fault.row for fault in faults]) & drop_faulty)
    return Season(
        games if keep.all() else games.where(keep), conferences, faults, aside, sets is not None
    )


def played_rows(table: Table) -> Table:
    """Set aside the rows that have no result yet, or whose team is NA."""
    layout = layout_of(table)
    columns = [table.column(*side.team) for side in layout]
    if (sets := set_scores(table)) is not None:
        for column in {*columns, table.find("winner")} - {None}:  # a seed, as in "4 Wisconsin"
            assert column is not None
            table = table.with_text(column, table.text(column).str.replace(r"^#?\d\d? +(\D)", "$1"))
    unnamed = np.any(
        [table.text(c).is_in(["NA", "N/A", "TBD"]).fill_null(False) for c in columns], 0
    )
    unplayed: Flags = np.zeros(len(table), bool)
    if layout is not WINNER_LOSER:
        unplayed = np.isnan(np.fmax(*_scores(table, sets)))
        if table.find("tournament", "stage", "division") is not None:  # USA Ultimate's 0-0
            unplayed |= np.nan_to_num(_scores(table, sets)).sum(axis=0) == 0
        for told in (table.find(name) for name in ("winner", "result", "wl")):
            if told is not None:
                unplayed &= (
                    table.text(told).is_null().to_numpy()
                    | table.text(told).eq_missing("NA").to_numpy()
                )
    if (unplayed | unnamed).all():
        raise DarkhorseError(
            f"{table.source}: no game has a result. Add a score for each side, as score1 and "
            "score2 or home_score and away_score, or a winner column."
        )
    for aside, why in (
        (unnamed, "a team is not named"),
        (unplayed & ~unnamed, "they have no result"),
    ):
        if aside.any():
            rows = listing([str(row) for row in table.rows[aside]], 20)
            note(f"{table.source}: rows set aside, as {why}: {rows}.")
    return table.where(~(unplayed | unnamed)) if (unplayed | unnamed).any() else table


def games_in(table: Table, dates: DateOrder | None = None, *, with_dates: bool = True) -> Results:
    """One game a row. A match in sets goes to the winner by its scores, whatever it says."""
    pairs, sets = Pairs.of(table), set_scores(table)
    scores, stated = _scores(table, sets), _stated_outcomes(pairs)
    for index in np.flatnonzero(np.isnan(scores[0]) != np.isnan(scores[1]))[:1]:
        raise table.fault(index, "only one team has a score. Give both, or neither.")
    scores[:, (abs(stated - 0.5) == 0.5) & ~scores.any(axis=0)] = np.nan  # a forfeit
    by_score = np.sign(np.subtract(*(scores if sets is None else sets_won(sets)))) / 2 + 0.5
    if sets is not None:
        stated = np.where(by_score == 0.5, stated, by_score)
    for index in np.flatnonzero(abs(stated - by_score) == 1)[:1]:
        raise table.fault(index, "the winner has the lower score. Swap the teams or the scores.")
    outcome = np.where(np.isnan(stated), by_score, stated)
    for index in np.flatnonzero(np.isnan(outcome))[:1]:
        raise table.fault(index, "the result is unclear. Give the scores, or the winner's name.")
    day = table.find("date", "gamedate", "startdate") if with_dates else None
    return Results(
        pairs.teams,
        pairs.first,
        pairs.second,
        outcome,
        scores[0],
        scores[1],
        pairs.venues(),
        None if day is None else read_dates(table, day, dates),
        possessions(table, "", "opp"),
    )


def possessions(table: Table, *prefixes: str) -> Floats | None:
    """Each team's possessions by Oliver's (2004) estimate, averaged over the two sides."""
    weights = {("fga",): 1, ("orb", "or", "oreb"): -1, ("tov", "to"): 1, ("fta",): 0.475}
    total = np.zeros(len(table))
    for prefix in prefixes:
        for names, weight in weights.items():
            if (column := table.find(*(prefix + name for name in names))) is None:
                return None
            total += weight * table.numbers(column, optional=True) / 2
    return np.where(total > 0, total, np.nan)


def _scores(table: Table, sets: Floats | None) -> Floats:
    """`[side, game]`, NaN where there is none."""
    if sets is not None:
        whole = np.isfinite(sets).all(axis=0)
        return np.where(whole.any(axis=0), np.where(whole, sets, 0).sum(axis=1), np.nan)
    layout, scores = layout_of(table), np.full((2, len(table)), np.nan)
    columns = [table.find(*side.columns("score", "points", "pts", "goals")) for side in layout]
    if columns[1] is None and (both := table.find("score", "finalscore")) is not None:
        text = table.text(both).str.extract_groups(BOTH_SCORES).struct.unnest()
        scores = text.cast(pl.Float64).to_numpy(writable=True).T
        written = table.text(both).str.contains(r"\d").fill_null(False).to_numpy()
        table.refuse(written & np.isnan(scores[0]), both, "Write both scores, as in 15-12.")
        lost = table.text(both).str.contains(r"^[Ll]\b").fill_null(False).to_numpy()
        return np.where(lost, np.sort(scores, axis=0), scores)  # "L, 88-57" has the winner first
    for side, column in enumerate(columns):
        if column is not None:
            forfeits = ["w", "l", "f", "ff", "forfeit"]
            scores[side] = table.numbers(column, optional=True, blank=forfeits)
            absurd = (scores[side] < 0) | (scores[side] > MAX_SCORE)
            table.refuse(absurd, column, "That cannot be a score.")
    return scores


def _stated_outcomes(pairs: Pairs) -> Floats:
    table = pairs.table
    if layout_of(table) is WINNER_LOSER:
        return np.ones(len(table))
    if (column := table.find("winner")) is not None:
        return pairs.named(column) / 2 + 0.5
    if (column := table.find("result", "wl")) is not None:
        return table.meanings(column, OUTCOMES)
    return np.full(len(table), np.nan)


def _faults(table: Table, games: Results, sets: Floats, rules: Sets) -> list[Fault]:
    stated_sets = np.full((2, len(table)), np.nan)
    for place, side in enumerate(layout_of(table)):
        if (column := table.find(*side.columns("sets"))) is not None:
            stated_sets[place] = table.numbers(column, optional=True)
    day = np.arange(len(games)) if games.dates is None else games.dates
    repeated = ~pl.DataFrame([games.first, games.second, day]).to_struct().is_first_distinct()
    stated = _stated_outcomes(Pairs(table, games.teams, games.first, games.second))
    problems = set_problems(sets, stated_sets, stated, repeated.to_numpy(), rules)
    names = games.teams
    return [
        Fault(int(table.rows[at]), f"{names[games.first[at]]} v {names[games.second[at]]}", found)
        for at, found in problems.items()
    ]


def _first_telling(games: Results) -> Flags:
    """A game log lists a game once for each team. Keep one row of each such pair."""
    forward = games.first < games.second
    frame = pl.DataFrame(
        {
            "low": np.minimum(games.first, games.second),
            "high": np.maximum(games.first, games.second),
            "lead": np.where(forward, games.margin, -games.margin) + 0.0,
            "outcome": np.where(forward, games.outcome, 1 - games.outcome),
            "day": np.zeros(len(games)) if games.dates is None else games.dates,
            "forward": forward,
        }
    )
    game = "low", "high", "lead", "outcome", "day"
    unmatched = pl.int_range(pl.len()).over(*game, "forward") >= pl.col("forward").sum().over(game)
    keep: Flags = frame.select(pl.col("forward") | unmatched).to_series().to_numpy()
    if not keep.all():
        note(f"{np.sum(~keep):,} games are listed once for each team, and count once.")
    return keep
