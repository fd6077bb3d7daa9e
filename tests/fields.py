"""Made-up tournaments, as the text that a user would paste."""

import numpy as np

import darkhorse as dh
from darkhorse.core.files import csv_text
from darkhorse.formats.knockout import standard_order

REGIONS = "North", "South", "East", "West"


def field(play_ins=()):
    """`team, seed, region, rating` rows: 64, and four more for each seed line with a play-in."""
    random = np.random.default_rng(0)
    return [
        (f"{region}ern {name}{seed}", seed, region, round(random.normal(-1.4 * seed, 2), 1))
        for region in REGIONS
        for seed in standard_order(16)
        for name in ["State ", "Tech "][: 1 + (seed in play_ins)]
    ]


def bracket_text(rows):
    return csv_text([["team", "seed", "region"], *(row[:3] for row in rows)])


def ratings_text(rows):
    return "Team\tRating\n" + "".join(f"{row[0]}\t{row[3]}\n" for row in rows)


def pool_texts(event, names, games_played):
    """A sheet of random entries, and the first results of one random tournament."""
    draw, forecast = event.tournament, event.forecast()
    teams, (real, *picks) = np.array(draw.teams.names), forecast.outcomes(len(names) + 1)
    header = ["entry", *(f"game {game}" for game in range(len(real)))]
    entries = csv_text([header, *([n, *teams[p]] for n, p in zip(names, picks, strict=True))])
    results = [*zip(teams[real], teams[draw.losers(real)], strict=True)][:games_played]
    return entries, csv_text([["winner", "loser"], *results])


def event_of(rows, **options):
    files = dh.InMemory("bracket", bracket_text(rows)), dh.InMemory("ratings", ratings_text(rows))
    return dh.load(files[0], ratings=files[1], unit="points", **options)
