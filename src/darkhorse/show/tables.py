"""Forecasts, matches, ratings and backtests in the terminal."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
from rich.console import RenderableType

from darkhorse.core.arrays import Floats
from darkhorse.core.errors import listing
from darkhorse.core.estimate import Estimate
from darkhorse.formats.pool_play import PoolPlay
from darkhorse.show.text import chance, line, percent, table, with_error

if TYPE_CHECKING:
    from darkhorse.blend.composite import Composite
    from darkhorse.blend.two_coin_fit import TwoCoinFit
    from darkhorse.events.match import Match
    from darkhorse.events.rate import RatingTable
    from darkhorse.forecast.forecast import Forecast
    from darkhorse.read.describe import Reading
    from darkhorse.replay.backtest import Backtest

Lines = Iterator[RenderableType]


def forecast(forecast: "Forecast", title: str = "") -> Lines:
    if title:
        yield line(f"\n{title}", "bold")
    draw, chances, stages = forecast.format, forecast.shown_chances, forecast.shown_stages
    if isinstance(draw, PoolPlay) and forecast.places is not None:
        yield from _pools(draw, forecast.shown(forecast.places))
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


def _pools(draw: PoolPlay, places: Floats) -> Lines:
    """Standings once play has begun, and the chance of each place until it is over."""
    shown = range(0 if draw.pools_are_over else min(len(places), 6))
    rows = []
    for row in draw.standings():
        record = f"{row.wins}-{row.losses}" if draw.beat.any() else None
        difference = None if row.difference is None else f"{row.difference:+}"
        chances = (percent(places[place, draw.teams.number(row.team)]) for place in shown)
        rows.append([row.pool, row.team, record, difference, *chances, row.tie_break])
    ordinals = ["1st", "2nd", "3rd", "4th", "5th", "6th"][: len(shown)]
    yield table(["Pool", "Team", "Record", "Diff", *ordinals, "Above the next on"], rows)
    yield ""


def two_coin_fit(fit: "TwoCoinFit") -> Lines:
    yield line(f"The two-coin model, from {len(fit.gaps):,} games", "bold")
    for name, slope in ("Margin slope", fit.slope), ("Logistic slope", fit.logistic_slope):
        yield line(f"{name}: {slope.value:.5g} ± {slope.error:.2g}")
    yield line(f"The favourite's hold: {fit.hold:g}\n")
    halves = fit.test["train"], fit.test["test"]
    yield table(
        ["Fitted to half of the games", "On that half", "On the other"],
        (
            [
                mark.replace("_", " ").capitalize(),
                *(f"{h[mark].value:.3f} ± {h[mark].error:.3f}" for h in halves),
            ]
            for mark in halves[0]
        ),
    )
    yield line(
        f"\nIn an event file: rules = {{ slope = {fit.slope.value:.5g}, hold = {fit.hold:g} }}"
    )


def reading(found: "Reading", top: int = 10) -> Lines:
    whose = f", laid out as {found.layout}" * bool(found.layout)
    yield line(f"{found.kind.capitalize()}{whose}: {len(found.rows):,} {found.key}", "bold")
    shown, rest = [*found.rows[0]][:7], [*found.rows[0]][7:]
    cells = (
        [f"{v:.6g}" if isinstance(v := row[key], float) else v for key in shown]
        for row in found.rows[:top]
    )
    yield table(shown, cells)
    if rest:
        yield line(f"Further columns: {listing(rest, 12)}.", "dim")
    if unit := found.details.get("unit"):
        yield line(f"Unit: {unit}.")
    for fault in found.details.get("faults", [])[:top]:
        yield line(f"Faulty row {fault['row']}: {'; '.join(fault['problems'])}")
    yield line(f"Rows set aside: {listing([*map(str, found.set_aside)], 20) or 'none'}.")


def match(match: "Match") -> Lines:
    where = f"at {match.host}" if match.host else "on neutral ground"
    yield line(f"{match.first} beats {match.second} {where}: {chance(match.win_chance)}", "bold")
    if match.meeting_chance is not None:
        how_often = f"a chance of {chance(match.meeting_chance)}"
        can = f"They meet in {match.meeting_round} with {how_often}."
        yield line(can if match.meeting_chance else "They can no longer meet in this bracket.")
    if match.parts:
        parts = (f"{name.replace('_', ' ')} {chance(part)}" for name, part in match.parts.items())
        yield line(f"Its chances: {', '.join(parts)}.\n")
        likeliest = sorted(match.scores, key=lambda score: -match.scores[score])[:12]
        yield table(
            ["Score", "Chance"], ([s, chance(p)] for s, p in match.scores.items() if s in likeliest)
        )
    if match.scoreboard:
        sets = range(1, len(match.scoreboard) + 1)
        headings = [f"Set {number}" if len(sets) > 1 else "Score" for number in sets]
        sides = zip((match.first, match.second), *match.scoreboard, strict=True)
        yield ""
        yield table(["One random match", *headings], sides)


def ratings(rated: "RatingTable", top: int = 50) -> Lines:
    fit, rows = rated.ratings, rated.rows()
    until = "" if rated.games.dates is None else f" up to {rated.games.dates.max()}"
    decimals = {"elo": 0, "usau": 0, "log-odds": 2, "point-log-odds": 3}.get(fit.unit or "", 1)
    yield line(f"{fit.method.capitalize()} ratings, from {len(rated.games):,} games{until}", "bold")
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
    if rated.faults:
        yield line(f"\nFaulty rows: {len(rated.faults):,}", "bold")
    for fault in rated.faults[: max(top, 100)]:
        yield line(f"  row {fault.row}, {fault.match}: {'; '.join(fault.problems)}")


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
