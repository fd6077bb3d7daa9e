"""Time and memory, on inputs made from a fresh seed.

python benchmarks/speed.py [JOB ...]
"""

import logging
import os
import re
import subprocess

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
import polars as pl
from measure import FOLDER, call, command, data, row, run

import darkhorse as dh
from darkhorse.core.dataset import Attribute, Dataset
from darkhorse.formats.knockout import standard_order
from darkhorse.picks.search import Search
from darkhorse.picks.work import Work
from darkhorse.read.datasets import write_dataset
from darkhorse.read.games import read_games

SEED = int.from_bytes(os.urandom(4))
random = np.random.default_rng(SEED)


def bracket_files(size: int) -> list[object]:
    """The arguments for a random seeded field."""
    seeds = np.array(standard_order(min(size, 16)) * max(size // 16, 1))
    teams = {"team": [f"Team {team}" for team in range(size)], "seed": seeds}
    teams |= {"region": np.arange(size) // 16, "rating": random.normal(-1.4 * seeds, 2.5)}
    pl.DataFrame(teams).write_csv(file := FOLDER / f"field{size}.csv")
    return [file, "--ratings", file, "--unit", "points"]


def bracket_event(size: int) -> dh.Event:
    file = bracket_files(size)[0]
    return dh.load(file, ratings=file, unit="points")


def machine() -> None:
    def loop() -> None:
        total = 0
        for i in range(2_000_000):
            total += i * i % 7

    row(f"Calibration loop (seed {SEED}, {os.cpu_count()} cores)", call(loop))


def start() -> None:
    row("First `pick`, compiling", command("pick", repeats=1, NUMBA_CACHE_DIR=str(FOLDER)))
    row("`--help`", command("--help"))
    row("`forecast`, exact", command("forecast"))


def pick() -> None:
    field = bracket_files(64)
    for size in (101, 100_000, 25_000_000):
        row(f"`pick`, pool of {size:,}", command("pick", *field, "--pool-size", size))
    arena = bracket_event(64).with_pool(101).arena()
    row("The search alone, pool of 101", call(lambda: Search.of(arena, Work())))
    row("`pick`, seed times points", command("pick", *field, "--seed-bonus", "times"))
    for size in (8, 256):
        row(f"`pick`, {size} teams", command("pick", *bracket_files(size)))


def simulate() -> None:
    for size, runs in ((8, 40_000_000), (64, 40_000_000), (1024, 2_000_000)):
        event = bracket_event(size)
        cost = call(lambda event=event, runs=runs: event.forecast(runs))
        rate = f"{runs / cost.cpu / 1e6:.3g} million a CPU s"
        row(f"Simulate {size} teams", f"{rate}; cores give {cost.cpu / cost.wall:.2f} times")


def bradley_terry() -> None:
    import evalica

    for teams, count, repeats in ((350, 5000, 31), (10_000, 1_000_000, 1)):
        strength, first = random.normal(0, 1, teams), random.integers(teams, size=count)
        second = (first + random.integers(1, teams, count)) % teams
        won = random.logistic(strength[first] - strength[second]) > 0
        winners, losers = (
            [f"P{team}" for team in np.where(won, a, b)]
            for a, b in ((first, second), (second, first))
        )
        games, sides = dh.Results.of(zip(winners, losers, strict=True)), [evalica.Winner.X] * count
        ours = call(lambda games=games: dh.rate(games, "wins"), repeats)
        peer = call(lambda both=(winners, losers, sides): evalica.bradley_terry(*both), repeats)
        label = f"Bradley-Terry, {teams:,} teams, {count:,} games"
        row(label, ours, f"evalica: {peer}", f"{peer.cpu / ours.cpu:.1f} times")
        pl.DataFrame({"winner": winners, "loser": losers}).write_csv(FOLDER / "games.csv")
        row("The whole command", command("rate", FOLDER / "games.csv", "--json"))


def several_entries() -> None:
    field = bracket_files(64)
    for count, *options in (
        (10, "--pool-size", 1000),
        (150, "--pool-size", 10_000),
        (100, "--goal", "points"),
    ):
        cost = command("pick", *field, "--my-entries", count, *options, repeats=1)
        row(f"`pick --my-entries {count} {options[0]} {options[1]}`", cost)


def live_pool() -> None:
    field = bracket_files(64)
    event = dh.load(field[0], ratings=field[0], unit="points")
    draw, names = event.tournament, np.array(event.tournament.teams.names)
    real = event.forecast().outcomes(1, SEED)[0]
    first_round = {"winner": names[real[:32]], "loser": names[draw.losers(real)[:32]]}
    pl.DataFrame(first_round).write_csv(results := FOLDER / "results.csv")
    for size in (50, 100_000):
        picks = names[event.forecast().outcomes(size, SEED + 1)]
        sheet = pl.DataFrame(picks, event.arena().sheet.game_names).with_row_index("entry")
        sheet.write_csv(FOLDER / f"entries{size}.csv")
    small, large = (
        ["pool", *field, "--entries", FOLDER / f"entries{n}.csv"] for n in (50, 100_000)
    )
    for name, after in (
        ("63", event),
        ("31", dh.load(field[0], ratings=field[0], unit="points", results=results)),
    ):
        cost = call(lambda after=after: after.standings(small[-1], simulations=10_000_000), 1)
        row(f"Score 50 entries, {name} games left", f"{10 / cost.cpu:.3g} million outcomes a CPU s")
    row("`pool`, 50 entries", command(*small, "--results", results))
    row(
        "`pool --exact`, 31 games left", command(*small, "--results", results, "--exact", repeats=1)
    )
    row("`pool`, 100,000 entries", command(*large, "--json", repeats=1))


def other_sports() -> None:
    nationals = dh.load("ultimate-women-2019")
    cost = call(lambda: nationals.forecast(1_000_000), 1)
    row("Ultimate Nationals", f"{1e6 / cost.cpu:,.0f} a CPU s")
    row("`pick ultimate-2019`", command("pick", "ultimate-2019", "--pool-size", 200))
    row("`pick --teams 10`", command("pick", *bracket_files(64), "--teams", 10))
    season = data() / "volleyball" / "vb-division1-2019-all-matches-corrected.csv"
    games = dh.rate(season).games
    row("The volleyball fit", call(lambda: dh.rate(games, "points"), 11))
    row("The same, from the file", call(lambda: dh.rate(season), 11))


def metropolis() -> None:
    field = bracket_files(64)
    strength = {f"Team {team}": value for team, value in enumerate(random.uniform(0.5, 1, 64))}
    energies = {
        "difference": "difference",
        "a Python function": lambda a, b: -strength[a] / strength[b],
    }
    for name, energy in energies.items():

        def work(energy: object = energy) -> object:
            space = dh.bracket_space(field[0], energy, ratings=field[0])
            return space.sample(3 if energy == "difference" else 0.3, 10_000_000).to_dict()

        row(f"Metropolis, {name}", f"{10 / call(work).cpu:.3g} million steps a CPU s")
    whole = dh.bracket_space(field[0], lambda rounds: len(rounds[-1][0]))
    row(
        "Metropolis, a whole-bracket function",
        f"{1e4 / call(lambda: whole.sample(1, 10**4)).cpu:,.0f} a CPU s",
    )
    row("`sample`, 100 million steps", command("sample", "--steps", 10**8, repeats=1))


def trees() -> None:
    cells = random.normal(size=(100_000, 30)).round(3)
    lead = cells[:, :8] @ random.normal(size=8) + 2 * cells[:, 8] * cells[:, 9]
    attributes = tuple(Attribute(f"a{at}") for at in range(30))
    table = Dataset(
        attributes, Attribute("class", ("no", "yes")), cells, 1 * (random.logistic(lead) > 0)
    )
    write_dataset(table, file := FOLDER / "large.arff")
    java = "java", "-Xmx6g", "-cp", "/usr/share/java/weka.jar", "weka.classifiers.trees.J48"
    printed = subprocess.check_output([*java, "-no-cv", "-t", file], text=True)
    seconds, leaves = (
        re.findall(rf"{key}\D*([\d.]+)", printed)[0] for key in ("build model", "Leaves")
    )
    cost = call(lambda: dh.C45().learn(table), 1)
    row(
        "C4.5, 100,000 by 30",
        cost,
        f"{dh.C45().learn(table).leaves} leaves",
        f"Weka: {seconds} s, {leaves} leaves",
    )
    row("The whole command", command("tree", file, "--json", repeats=1))
    row("`tree` from a Kaggle folder", command("tree", data() / "kaggle", "--season", 2019))


def reading() -> None:
    first, count = random.integers(5000, size=10**6), 10**6
    columns = {
        "date": np.datetime64("2020-01-01") + random.integers(2000, size=count),
        "home": np.char.add("Team ", first.astype(str)),
        "away": np.char.add(
            "Team ", ((first + random.integers(1, 5000, count)) % 5000).astype(str)
        ),
        "home_score": random.integers(40, 100, count),
        "away_score": random.integers(40, 100, count),
    }
    pl.DataFrame(columns).write_csv(file := FOLDER / "million.csv")
    row("Read a million games with dates and scores", call(lambda: read_games(file)))


def kaggle() -> None:
    folder = data() / "kaggle"
    row("`pick` from raw results", command("pick", folder, "--season", 2023))
    row("`submit`", command("submit", folder, "--season", 2026, "--out", FOLDER / "out.csv"))
    row("`backtest`, all men's seasons", command("backtest", folder))


if __name__ == "__main__":
    logging.disable()
    run(
        [
            machine,
            start,
            pick,
            simulate,
            bradley_terry,
            several_entries,
            live_pool,
            other_sports,
            metropolis,
            trees,
            reading,
            kaggle,
        ]
    )
