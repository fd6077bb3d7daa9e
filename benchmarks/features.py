"""Every feature on a small input, a usual one and a large one, through each way in."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import made_up
from browser import Site
from measure import FOLDER, command, fresh_call, row

import darkhorse as dh


@dataclass(frozen=True)
class Case:
    api: Callable[[], object]
    command: list[object]
    page: dict[str, Any] = field(default_factory=dict)
    """Settings for the address, with a path for each file. Empty if the page lacks the feature."""


def on_event(file: Path, method: str, *arguments: Any, results: Any = None, **options: Any) -> Any:
    return getattr(dh.load(file, results=results), method)(*arguments, **options)


def pick(teams: int = 64, pool: int = 101, mine: int = 1) -> Case:
    file = made_up.bracket(teams)
    return Case(
        partial(on_event, file, "pick", pool, my_entries=mine),
        ["pick", file, "--pool-size", pool, "--my-entries", mine],
        {"bracket": file, "pool_size": pool, "my_entries": mine},
    )


def pick_teams_of(file: Path, picks: int) -> object:
    return dh.load_fantasy(file, picks).pick()


def pick_n(teams: int) -> Case:
    file, picks = made_up.bracket(teams), min(teams // 4, 10)
    page = {"bracket": file, "teams": picks}
    return Case(partial(pick_teams_of, file, picks), ["pick", file, "--teams", picks], page)


def review(count: int) -> Case:
    mine = made_up.entries(file := made_up.bracket(64), count)
    return Case(partial(on_event, file, "review", mine), ["review", file, "--mine", mine])


def live(count: int) -> Case:
    file = made_up.bracket(64)
    entries, results = made_up.entries(file, count), made_up.results(file, 32)
    return Case(
        partial(on_event, file, "standings", entries, results=results),
        ["pool", file, "--entries", entries, "--results", results],
        {"view": "live", "bracket": file, "entries": entries, "results": results},
    )


def forecast(file: Path) -> Case:
    page = {"view": "chances", "bracket": file}
    return Case(partial(on_event, file, "forecast"), ["forecast", file], page)


def simulate(runs: int) -> Case:
    file = made_up.bracket(64)
    return Case(
        partial(on_event, file, "forecast", runs), ["forecast", file, "--simulations", runs]
    )


def match(teams: int) -> Case:
    file, pair = made_up.bracket(teams), ("Team 0", "Team 5")
    page = {"view": "match", "bracket": file, "team": pair[0], "opponent": pair[1]}
    return Case(partial(on_event, file, "match", *pair), ["match", file, *pair], page)


def rated_rows(file: Path, method: str) -> object:
    return dh.rate(file, method).rows()


def rate(method: str, teams: int) -> Case:
    file = made_up.games(teams, 15 * teams)
    return Case(partial(rated_rows, file, method), ["rate", file, "--method", method])


def plain(name: str, file: Path) -> Case:
    """A function and a command of one name, which take only the file."""
    return Case(partial(getattr(dh, name), file), [{"describe": "read"}.get(name, name), file])


def submit(shape: tuple[int, int, int]) -> Case:
    folder, out = made_up.kaggle(*shape), FOLDER / "submission.csv"
    arguments = ["submit", folder, "--season", 2023, "--out", out]
    return Case(partial(dh.submit, folder, 2023, out), arguments)


def chain_of(file: Path, steps: int) -> object:
    return dh.bracket_space(file).sample(1, steps).to_dict()


def sample(steps: int) -> Case:
    file = made_up.bracket(64)
    return Case(partial(chain_of, file, steps), ["sample", file, "--steps", steps])


def save_forecast(file: Path, flag: str, out: Path) -> None:
    chances = dh.load(file).forecast()
    dh.report(chances, out) if flag == "--html" else dh.chart(chances).save(out)


def saving(flag: str, teams: int) -> Case:
    file, out = made_up.bracket(teams), made_up.path(".html")
    return Case(partial(save_forecast, file, flag, out), ["forecast", file, flag, out])


SEASONS = [(3, 70, 1000), (20, 350, 5000), (20, 1100, 50_000)]
FEATURES: dict[str, tuple[Callable[[Any], Case], list[Any]]] = {
    "`pick`, by teams": (pick, [8, 64, 256]),
    "`pick`, by pool size": (lambda size: pick(76, size), [10, 101, 1010, 25_000_000]),
    "`pick`, by my entries": (lambda mine: pick(64, 2000, mine), [2, 10, 100]),
    "`pick --teams`, by teams": (pick_n, [16, 64, 256]),
    "`review`, by entries": (review, [1, 3, 30]),
    "`pool`, 31 games left, by entries": (live, [10, 100, 1000]),
    "`forecast`, by teams": (lambda teams: forecast(made_up.bracket(teams)), [8, 64, 1024]),
    "`forecast`, by simulations": (simulate, [10**5, 10**7, 10**8]),
    "`forecast`, by pools and their size": (
        lambda shape: forecast(made_up.pool_play(*shape)),
        [(2, 3), (4, 5), (32, 6)],
    ),
    "`match`, by teams": (match, [8, 64, 1024]),
    **{
        f"`rate --method {method}`, by teams": (partial(rate, method), [30, 350, 3500])
        for method in ("margin", "efficiency", "points", "wins", "elo", "usau")
    },
    "`fit`, by games": (lambda n: plain("fit", made_up.ultimate_games(n)), [200, 1000, 10_000]),
    "`compare`, by teams": (lambda n: plain("compare", made_up.rating_columns(n)), [8, 350, 3500]),
    "`submit`, by seasons, teams and games": (submit, SEASONS),
    "`backtest`, by the same": (lambda shape: plain("backtest", made_up.kaggle(*shape)), SEASONS),
    "`sample`, by steps": (sample, [10**4, 10**6, 10**7]),
    "`tree`, by rows": (lambda rows: plain("tree", made_up.cases(rows)), [100, 1500, 15_000]),
    "`read`, by games": (lambda n: plain("describe", made_up.games(350, n)), [500, 5000, 50_000]),
    "`--html`, by teams": (partial(saving, "--html"), [8, 64, 1024]),
    "`--chart`, by teams": (partial(saving, "--chart"), [8, 64, 1024]),
}


def features(wanted: str = "") -> None:
    row("Feature", "Size", "API", "Command", "Page")
    row(*["---"] * 5)
    for name, (make, sizes) in FEATURES.items():
        if wanted not in name:
            continue
        for place, size in enumerate(sizes):
            case, page = make(size), ""
            if case.page:
                with Site() as site:
                    site.open(make(sizes[0]).page)
                    page = site.open(case.page).short
            costs = fresh_call(case.api).short, command(*case.command, repeats=1).short
            label = " × ".join(f"{n:,}" for n in (size if isinstance(size, tuple) else [size]))
            row("" if place else name, label, *costs, page)
