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

    @property
    def team(self) -> list[str]:
        forms = "{}", "{}team", "team{}", "{}name", "{}teamname", "{}teamid", "player{}"
        names = [form.format(word) for word in self.words.split() for form in forms]
        return [name for name in names if len(name) > 1]

    @property
    def score(self) -> list[str]:
        return self._columns("score", "points", "pts", "goals")

    @property
    def conference(self) -> list[str]:
        return self._columns("conference", "conf")

    def _columns(self, *things: str) -> list[str]:
        pairs = [(side, thing) for side in (*self.words.split(), *self.team) for thing in things]
        bare = things if self.words == "team" else ()
        return [*(a + b for a, b in pairs), *(b + a for a, b in pairs), *bare]


WINNER_LOSER = Side("winner winning w"), Side("loser losing l")
HOME_AWAY = Side("home"), Side("away visitor visiting road")
TEAM_OPPONENT = Side("team"), Side("opponent opp")
LAYOUTS = WINNER_LOSER, HOME_AWAY, (Side("1"), Side("2")), (Side("a"), Side("b")), TEAM_OPPONENT


def read_games(
    path: PathLike, dates: DateOrder | None = None, season: int | None = None
) -> tuple[Results, dict[str, str]]:
    """Read `winner,loser`, or two teams with their scores; dates and venues are optional.

    Also returns the conference of each team that has one.
    """
    table = read_games_table(path)
    if season is not None:
        table = table.where(table.whole_numbers(table.column("season")) == season)
        if not len(table):
            raise DarkhorseError(f"{path}: no game is from {season}. Check --season.")
    elif (column := table.find("season")) is not None and len(table.spellings(column)[0]) > 1:
        note(f"{path} has several seasons, rated here as one. Choose one with --season.")
    table = played_rows(table)
    games = games_in(table, dates)
    conferences: dict[str, str] = {}
    for side, teams in zip(_layout_of(table), (games.first, games.second), strict=True):
        if (column := table.find(*side.conference)) is not None:
            spellings, places = table.spellings(column)
            latest = dict(zip(teams.tolist(), places.tolist(), strict=True))
            conferences |= {games.teams[team]: tidy(spellings[at]) for team, at in latest.items()}
    if _layout_of(table) is TEAM_OPPONENT:
        games = games.where(_first_telling(games))
    return games, conferences


def read_games_table(path: PathLike) -> Table:
    wanted = "the two teams (winner and loser, home and away, or team1 and team2)"
    return read_table(path, lambda keys: _layout(keys) is not None, wanted)


def played_rows(table: Table) -> Table:
    """Set aside the rows of a schedule that have no result yet."""
    layout = _layout_of(table)
    if layout is WINNER_LOSER:
        return table
    scores = [np.nan_to_num(_scores(table, side), nan=-1) for side in layout]
    unplayed = (scores[0] < 0) & (scores[1] < 0)
    for column in (table.find(name) for name in ("winner", "result", "wl")):
        if column is not None:
            unplayed &= table.text(column).is_null().to_numpy()
    if unplayed.all():
        raise DarkhorseError(
            f"{table.source}: no game has a result. Add a score for each side, as score1 and "
            "score2 or home_score and away_score, or a winner column."
        )
    if unplayed.any():
        rows = listing([str(row) for row in table.rows[unplayed]])
        note(f"{table.source}: set aside as not played, having no result: rows {rows}.")
        return table.where(~unplayed)
    return table


def games_in(table: Table, dates: DateOrder | None = None, *, with_dates: bool = True) -> Results:
    """One game a row."""
    layout = _layout_of(table)
    columns = [table.column(*side.team) for side in layout]
    teams, first, second = _teams(table, columns)
    table.refuse(first == second, columns[1], "A team cannot play itself.")
    scores = [_scores(table, side) for side in layout]
    day = table.find("date", "gamedate", "startdate") if with_dates else None
    return Results(
        teams,
        first,
        second,
        _outcomes(table, layout is WINNER_LOSER, scores, teams, first, second),
        scores[0],
        scores[1],
        _venues(table, layout is HOME_AWAY, teams, first, second),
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


def _layout_of(table: Table) -> tuple[Side, Side]:
    if (layout := _layout(table.keys)) is None:
        raise DarkhorseError(
            f"{table.source}: no two columns name the teams. Add winner and loser."
        )
    return layout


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
    scores = table.numbers(column, optional=True, blank=["w", "l", "f", "ff", "forfeit"])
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
    outcomes = np.where(np.isnan(stated), by_score, stated)
    for index in np.flatnonzero(np.isnan(outcomes))[:1]:
        raise table.fault(index, "the result is unclear. Give the scores, or the winner's name.")
    return outcomes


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
