"""Forecasts, matches, ratings and backtests in the terminal."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
from rich.console import RenderableType

from darkhorse.core.estimate import Estimate
from darkhorse.show.text import chance, line, percent, table, with_error

if TYPE_CHECKING:
    from darkhorse.blend.composite import Composite
    from darkhorse.events.event import Match
    from darkhorse.events.rate import RatingTable
    from darkhorse.forecast.forecast import Forecast
    from darkhorse.replay.backtest import Backtest

Lines = Iterator[RenderableType]


def forecast(forecast: "Forecast") -> Lines:
    draw, chances = forecast.tournament, forecast.shown_chances
    # A play-in column would be blank for nearly every team.
    stages = range(draw.has_play_ins, draw.stage_count)
    yield table(
        ["Seed", "Team", *(draw.milestones[stage] for stage in stages)],
        (
            [draw.seeds[team] or None, draw.teams[team], *map(percent, chances[stages, team])]
            for team in np.lexsort(-chances)
        ),
    )
    if forecast.simulations:
        worst = chance(forecast.errors.max())
        yield line(
            f"From {forecast.simulations:,} simulations; standard errors up to {worst}.", "dim"
        )
    else:
        yield line("Exact, given the chances of each game.", "dim")


def match(match: "Match") -> Lines:
    where = f"at {match.host}" if match.host else "on neutral ground"
    yield line(f"{match.first} beats {match.second} {where}: {chance(match.win_chance)}", "bold")
    if match.meeting_chance is not None:
        how_often = f"a chance of {chance(match.meeting_chance)}"
        can = f"They meet in {match.meeting_round} with {how_often}."
        yield line(can if match.meeting_chance else "They can no longer meet in this bracket.")


def ratings(rated: "RatingTable", top: int = 50) -> Lines:
    fit, rows = rated.ratings, rated.rows()
    decimals = {"elo": 0, "log-odds": 2}.get(fit.unit or "", 1)
    yield line(f"{fit.method.capitalize()} ratings, from {len(rated.games):,} games", "bold")
    yield table(
        [
            "Rank",
            "Team",
            "Seed",
            "Conference",
            "Record",
            "Rating",
            "±",
            *map(str.capitalize, fit.details),
        ],
        (
            [
                *(row[key] for key in ("rank", "team", "seed", "conference")),
                f"{row['wins']}-{row['losses']}" + f"-{row['draws']}" * bool(row["draws"]),
                *(
                    None if row[key] is None else f"{row[key]:.{decimals}f}"
                    for key in ("rating", "error", *fit.details)
                ),
            ]
            for row in rows[:top]
        ),
    )
    home = f" Home advantage is {fit.home:.{decimals}f}." if fit.home else ""
    more = f" {len(rows) - top:,} more teams: use --top or --out." if len(rows) > top else ""
    yield line(f"Unit: {fit.unit or 'none'}.{home}{more}", "dim")


def composite(composite: "Composite", top: int = 100) -> Lines:
    rows = composite.to_dict()["teams"]
    yield table(
        ["Team", "Score", "95% from", "to"],
        (
            [row["team"], *(f"{row[key]:.2f}" for key in ("score", "low", "high"))]
            for row in rows[:top]
        ),
    )
    more = f" {len(rows) - top:,} more teams: use --top." if len(rows) > top else ""
    yield line(f"In standard deviations, over {len(composite.columns)} ratings.{more}", "dim")
    if composite.matchups:
        risky = [matchup for matchup in composite.matchups if matchup.risks]
        yield line(f"\nFavourites at risk: {len(risky)} of {len(composite.matchups)}", "bold")
        for matchup in sorted(risky, key=lambda matchup: -len(matchup.risks)):
            yield line(f"  {matchup.favourite} v {matchup.underdog}: {'; '.join(matchup.risks)}")


def backtest(backtest: "Backtest") -> Lines:
    def figure(estimate: Estimate, form: str = ".4f") -> str:
        return f"{estimate.value:{form}} ± {estimate.error:{form.lstrip('+')}}"

    seasons, scores = backtest.to_dict()["seasons"], backtest.forecasts
    yield line(f"{backtest.name}: each season forecast from what came before", "bold")
    yield table(
        ["Season", *(score.name for score in scores), "Pick", "Place"],
        (
            [
                season["season"],
                *(
                    f"{season['log_loss'][score.name]:.3f}"
                    if score.name in season["log_loss"]
                    else None
                    for score in scores
                ),
                *next(([p["champion"], f"{p['place']:,.0f}"] for p in season["picks"]), ["", ""]),
            ]
            for season in seasons
        ),
    )
    yield ""
    yield table(
        ["Forecast", "Games", "Log loss", "Behind darkhorse", "Brier", "Accuracy"],
        (
            [
                score.name,
                f"{score.games:,}",
                figure(score.log_loss, ".3f"),
                figure(score.behind, "+.4f") if place else None,
                figure(score.brier, ".3f"),
                with_error(score.accuracy),
            ]
            for place, score in enumerate(scores)
        ),
    )
    if backtest.pool:
        fair = chance(1 / backtest.pool.size)
        yield line(
            f"\nPicks in a pool of {backtest.pool.size:,}, where a fair share is {fair}", "bold"
        )
        yield table(
            ["Goal", "Points", "Place", "Share of the pot"],
            (
                [
                    goal,
                    figure(mean["points"], ".1f"),
                    figure(mean["place"], ",.1f"),
                    with_error(mean["prize"]),
                ]
                for goal, mean in backtest.strategies.items()
            ),
        )
    yield line("± is one standard error. Differences are paired, game by game.", "dim")
