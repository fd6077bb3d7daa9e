"""How past seasons were forecast and picked."""

from darkhorse.core.estimate import Estimate
from darkhorse.replay.backtest import Backtest
from darkhorse.show.blocks import Line, Picture, Section, Table, View
from darkhorse.show.numbers import chance, with_error


def backtest(backtest: Backtest) -> View:
    scores = backtest.forecasts
    seasons = (
        [
            season["season"],
            *(f"{x:.3f}" if (x := season["log_loss"].get(s.name)) else None for s in scores),
            *next(([p["champion"], f"{p['place']:,.0f}"] for p in season["picks"]), ["", ""]),
        ]
        for season in backtest.to_dict()["seasons"]
    )
    yield Section(
        f"{backtest.name}: the log loss of each season, forecast from what came before",
        [Table(["Season", *(s.name for s in scores), "Pick", "Place"], seasons, sortable=True)],
    )
    yield Section("", [Picture(backtest)], only="page")
    overall = (
        [
            score.name,
            f"{score.games:,}",
            _figure(score.log_loss, ".3f"),
            _figure(score.behind, "+.4f") if place else None,
            _figure(score.brier, ".3f"),
            with_error(score.accuracy),
        ]
        for place, score in enumerate(scores)
    )
    headings = ["Forecast", "Games", "Log loss", "Behind darkhorse", "Brier", "Accuracy"]
    errors = Line("± is one standard error. Differences are paired, game by game.", "aside")
    yield Section("All seasons", [Table(headings, overall), errors], "top")
    if backtest.pool:
        size = backtest.pool.size
        goals = (
            [goal, _figure(m["points"], ".1f"), _figure(m["place"], ",.1f"), with_error(m["prize"])]
            for goal, m in backtest.strategies.items()
        )
        yield Section(
            f"Picks in a pool of {size:,}, where a fair share is {chance(1 / size)}",
            [Table(["Goal", "Points", "Place", "Share of the pot"], goals)],
            "top",
        )


def _figure(estimate: Estimate, form: str) -> str:
    return f"{estimate.value:{form}} ± {estimate.error:{form.lstrip('+')}}"
