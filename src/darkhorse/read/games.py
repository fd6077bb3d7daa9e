"""Files of games played."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from darkhorse.core.arrays import Flags, Floats, Ints
from darkhorse.core.errors import DarkhorseError, listing
from darkhorse.core.files import PathLike
from darkhorse.core.notes import note
from darkhorse.core.results import Results
from darkhorse.core.teams import Teams, name_key, tidy
from darkhorse.read.dates import DateOrder, read_dates
from darkhorse.read.table import Table, read_table

MAX_SCORE = 10**6
VENUES = {"h": 1, "home": 1, "a": -1, "away": -1, "@": -1, "road": -1, "n": 0, "neutral": 0}
VENUES |= {"1": 1, "-1": -1, "0": 0, "": 0}
YES_NO = dict.fromkeys(["1", "true", "yes", "y", "t", "neutral"], 1)
YES_NO |= dict.fromkeys(["0", "false", "no", "f", ""], 0)
OUTCOMES = {"w": 1, "win": 1, "l": 0, "loss": 0, "d": 0.5, "draw": 0.5, "t": 0.5, "tie": 0.5}


@dataclass(frozen=True)
class Side:
    """The names that one side of a game goes by."""

    words: str
    bare_scores: tuple[str, ...] = ()

    @property
    def team(self) -> list[str]:
        forms = "{}", "{}team", "team{}", "{}name", "{}teamname", "{}teamid", "player{}"
        return [form.format(word) for word in self.words.split() for form in forms]

    @property
    def score(self) -> list[str]:
        pairs = [
            (side, unit)
            for side in (*self.words.split(), *self.team)
            for unit in ("score", "points", "pts", "goals")
        ]
        return [a + b for a, b in pairs] + [b + a for a, b in pairs] + [*self.bare_scores]


WINNER_LOSER = Side("winner winning w"), Side("loser losing l")
HOME_AWAY = Side("home"), Side("away visitor visiting road")
TEAM_OPPONENT = Side("team", ("score", "points", "pts")), Side("opponent opp")
LAYOUTS = WINNER_LOSER, HOME_AWAY, (Side("1"), Side("2")), (Side("a"), Side("b")), TEAM_OPPONENT


def read_games(path: PathLike, dates: DateOrder | None = None) -> Results:
    """Read `winner,loser`, or two teams with their scores; dates and venues are optional."""
    table = read_games_table(path)
    if (season := table.find("season")) is not None:
        seasons = table.text(season).drop_nulls().unique().sort().to_list()
        if len(seasons) > 1:
            note(f"{path} has {len(seasons)} seasons ({listing(seasons, 3)}), rated as one.")
    return games_in(table, dates)


def read_games_table(path: PathLike) -> Table:
    wanted = "the two teams (winner and loser, home and away, or team1 and team2)"
    return read_table(path, lambda keys: _layout(keys) is not None, wanted)


def games_in(table: Table, dates: DateOrder | None = None, *, details: bool = True) -> Results:
    """Without `details`, only who beat whom is read."""
    layout = _layout(table.keys)
    assert layout is not None
    columns = [table.column(*side.team) for side in layout]
    teams, first, second = _teams(table, columns)
    table.refuse(first == second, columns[1], "A team cannot play itself.")
    scores = [_scores(table, side) for side in layout]
    outcome = _outcomes(table, layout is WINNER_LOSER, scores, teams, first, second)
    if not details:
        return Results(teams, first, second, outcome, scores[0], scores[1], np.zeros(len(first)))

    unplayed = np.isnan(outcome)
    if unplayed.all():
        raise DarkhorseError(f"{table.source}: no game has a result. Add scores, or a winner.")
    if unplayed.any():
        rows = listing([str(row) for row in table.rows[unplayed]])
        note(f"{table.source}: set aside as not played, having no result: rows {rows}.")
        return games_in(table.where(~unplayed), dates)
    day = table.find("date", "gamedate", "startdate")
    games = Results(
        teams,
        first,
        second,
        outcome,
        scores[0],
        scores[1],
        _venues(table, layout is HOME_AWAY, teams, first, second),
        None if day is None else read_dates(table, day, dates),
        possessions(table, "", "opp"),
    )
    return games.where(_first_telling(games)) if layout is TEAM_OPPONENT else games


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


def _layout(keys: list[str]) -> tuple[Side, Side] | None:
    return next((pair for pair in LAYOUTS if all({*side.team} & {*keys} for side in pair)), None)


def _teams(table: Table, columns: list[int]) -> tuple[Teams, Ints, Ints]:
    for column in columns:
        table.refuse(table.text(column).is_null().to_numpy(), column, "Name the team.")
    spellings, places = table.spellings(*columns)
    names: dict[str, str] = {}
    for spelling in spellings:
        names.setdefault(name_key(spelling), tidy(spelling))
    teams = Teams(names.values())
    first, second = teams.find(spellings)[places].reshape(2, -1)
    return teams, first, second


def _scores(table: Table, side: Side) -> Floats:
    if (column := table.find(*side.score)) is None:
        return np.full(len(table), np.nan)
    forfeit = table.text(column).str.contains(r"(?i)^([wlf]|ff|forfeit)$").fill_null(False)
    scores = np.full(len(table), np.nan)
    scores[~forfeit.to_numpy()] = table.where(~forfeit.to_numpy()).numbers(column, optional=True)
    table.refuse((scores < 0) | (scores > MAX_SCORE), column, "That cannot be a score.")
    return scores


def _words(table: Table, column: int, meanings: dict[str, float]) -> Floats:
    """What each cell means, or NaN."""
    spellings, places = table.spellings(column)
    return np.array([meanings.get(name_key(word), np.nan) for word in spellings], float)[places]


def _sides(table: Table, column: int, teams: Teams, first: Ints, second: Ints) -> Floats:
    """1 where a cell names the first team, -1 where it names the second, and otherwise NaN."""
    spellings, places = table.spellings(column)
    named = teams.find(spellings)[places]
    return np.select([named == first, named == second], [1, -1], np.nan)


def _outcomes(
    table: Table, winner_first: bool, scores: list[Floats], teams: Teams, first: Ints, second: Ints
) -> Floats:
    by_score = np.sign(scores[0] - scores[1]) / 2 + 0.5
    stated = np.full(len(table), 1.0 if winner_first else np.nan)
    if not winner_first and (column := table.find("winner")) is not None:
        stated = _sides(table, column, teams, first, second) / 2 + 0.5
    elif not winner_first and (column := table.find("result", "wl")) is not None:
        stated = _words(table, column, {**OUTCOMES})
    for index in np.flatnonzero(abs(stated - by_score) == 1)[:1]:
        raise table.fault(index, "the winner has the lower score. Swap the teams or the scores.")
    for index in np.flatnonzero(np.isnan(scores[0]) != np.isnan(scores[1]))[:1]:
        raise table.fault(index, "only one team has a score. Give both, or neither.")
    nil_nil = ~np.isnan(stated) & (stated != 0.5) & (scores[0] == 0) & (scores[1] == 0)
    scores[0][nil_nil] = scores[1][nil_nil] = np.nan  # a forfeit
    return np.where(np.isnan(stated), by_score, stated)


def _venues(table: Table, home_first: bool, teams: Teams, first: Ints, second: Ints) -> Floats:
    venue = np.full(len(table), float(home_first))
    hosts = () if home_first else ("home", "hometeam", "host")
    column = table.find("venue", "wloc", "location", "loc", "site", "hca", "homeaway", *hosts)
    if column is not None:
        told = _words(table, column, {**VENUES, "": float(home_first)})
        told = np.where(np.isnan(told), _sides(table, column, teams, first, second), told)
        if np.isnan(told[table.text(column).is_not_null().to_numpy()]).all():
            note(f"{table.source}: {table.header[column]} does not say who is at home; not used.")
        else:
            table.refuse(np.isnan(told), column, "Write home, away, neutral or the host's name.")
            venue = told
    if (column := table.find("neutral", "neutralsite", "isneutral")) is not None:
        spellings = {name_key(word) for word in table.text(column).drop_nulls().unique()}
        # N is "no" beside Y, and marks a neutral site beside empty cells.
        marks = float(spellings == {"n"} and table.text(column).has_nulls())
        neutral = _words(table, column, {**YES_NO, "n": marks})
        table.refuse(np.isnan(neutral), column, "Write yes or no.")
        venue = venue * (1 - neutral)
    return venue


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
