"""Commands for analysts."""

import re
from datetime import date
from typing import Literal

import darkhorse as dh
from darkhorse.cli.options import ChartFile, DateOrder, HtmlFile, Json, Method, PoolOptions, Seed
from darkhorse.cli.output import answer, progress_bar
from darkhorse.core.errors import DarkhorseError
from darkhorse.core.lists import by_name
from darkhorse.core.notes import note


def rate(
    games: str,
    /,
    *,
    method: Method | None = None,
    no_home: bool = False,
    last_season: str | None = None,
    season: int | None = None,
    women: bool = False,
    as_of: date | None = None,
    dates: DateOrder | None = None,
    drop_faulty: bool = False,
    rule: list[str] | None = None,
    weeks: tuple[int, int] | None = None,
    top: int = 50,
    out: str | None = None,
    chart: ChartFile = None,
    chart_kind: Literal["intervals", "histogram", "conferences"] = "intervals",
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """Rate teams from their games.

    Args:
        games: A file of games, or a Kaggle folder.
        method: By default margin; points for matches in sets; wins without scores.
        no_home: Leave out home advantage.
        last_season: Last season's games, as a prior.
        season: The season of a Kaggle folder, or of a file with a season column.
        women: The women's files of a Kaggle folder.
        as_of: Ignore all games from this day on (YYYY-MM-DD).
        dates: How to read a date such as 3/4/2026.
        drop_faulty: Leave out matches whose set scores contradict themselves.
        rule: NAME=NUMBER, for checking sets, such as best_of=3 or target=21.
        weeks: The first and last calendar week of a usau season.
        top: How many teams to print.
        out: Save every team's rating as CSV.
        chart_kind: What the chart shows.
    """
    rated = dh.rate(
        games,
        method,
        home=not no_home,
        last_season=last_season,
        season=season,
        women=women,
        as_of=as_of,
        dates=dates,
        rules=by_name(rule or [], "--rule"),
        drop_faulty=drop_faulty,
        weeks=weeks,
    )
    if chart:
        dh.chart(rated, chart_kind).save(chart)
    if out:
        rated.save(out)
    answer(rated, json, top=max(top, 1))


def compare(
    *ratings: str,
    lower_is_better: list[str] | None = None,
    event: str | None = None,
    round: int = 1,
    results: str | None = None,
    season: int | None = None,
    women: bool = False,
    top: int = 100,
    chart: ChartFile = None,
    html: HtmlFile = None,
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """Join several ratings into one score with an interval, and find favourites at risk.

    Args:
        ratings: Files with a team column and one or more columns of ratings.
        lower_is_better: A column in which low is good.
        event: A bracket or event whose matchups to examine.
        round: The round of those matchups.
        results: The tournament's games so far.
        season: The season of a Kaggle folder.
        women: The women's files of a Kaggle folder.
        top: How many teams to print.
    """
    composite = dh.compare(
        ratings,
        lower_is_better=lower_is_better or (),
        event=event,
        round=round,
        results=results,
        season=season,
        women=women,
    )
    if chart:
        dh.chart(composite, "matchups" if event else "intervals").save(chart)
    answer(composite, json, html, top=max(top, 1))


def backtest(
    folder: str,
    /,
    *,
    women: bool = False,
    seasons: str | None = None,
    outside: list[str] | None = None,
    tree: bool = False,
    pool_size: int | None = None,
    shares: str | None = None,
    chart: ChartFile = None,
    html: HtmlFile = None,
    seed: Seed = 0,
    json: Json = False,
    pool: PoolOptions | None = None,
) -> None:
    """Replay past seasons, each forecast only from what came before.

    Args:
        folder: A Kaggle folder.
        women: The women's tournaments.
        seasons: Such as 2016-2023, or 2019,2021. By default all.
        outside: Someone else's forecasts to compare, as a Kaggle submission.
        tree: Also mark a decision tree, learnt anew each season; it then makes the picks.
        pool_size: Also play each way to pick in a pool of this size.
        shares: The public's pick shares, with a season column.
    """
    with_picks = pool_size is not None or pool not in (None, PoolOptions())
    with progress_bar() as progress:
        replayed = dh.backtest(
            folder,
            women=women,
            seasons=None if seasons is None else _years(seasons),
            outside=outside or (),
            classifier=dh.C45(0.05, 20) if tree else None,
            pool=(pool or PoolOptions()).applied(dh.Pool(), pool_size) if with_picks else None,
            shares=shares,
            seed=seed,
            progress=progress,
        )
    if chart:
        dh.chart(replayed).save(chart)
    answer(replayed, json, html)


def submit(folder: str, /, *, season: int, out: str, seed: Seed = 0, json: Json = False) -> None:
    """Write a Kaggle submission, men and women, as on Selection Sunday.

    Args:
        folder: A Kaggle folder.
        season: The season to forecast.
        out: Where to save it.
    """
    rows = len(dh.submit(folder, season, out))
    note(f"Wrote {rows:,} pairs to {out}.")
    if json:
        answer({"file": out, "season": season, "rows": rows}, json)


def fit(
    games: str,
    /,
    *,
    ratings: str | None = None,
    chart: ChartFile = None,
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """Fit ultimate's two-coin model to ratings and later games.

    Args:
        games: A file of games with scores.
        ratings: A file of team,rating, unless the games have a rating column for each side.
    """
    fitted = dh.fit(games, ratings, seed=seed)
    if chart:
        dh.chart(fitted).save(chart)
    answer(fitted, json)


def _years(text: str) -> list[int]:
    spans = [re.fullmatch(r"\s*(\d{4})(?:-(\d{4}))?\s*", part) for part in text.split(",")]
    if not all(spans):
        raise DarkhorseError(f"--seasons '{text}': write them as 2016-2023, or as 2019,2021.")
    return [year for s in spans if s for year in range(int(s[1]), int(s[2] or s[1]) + 1)]


COMMANDS = rate, fit, compare, backtest, submit
