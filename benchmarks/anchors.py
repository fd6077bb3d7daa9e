"""Other people's pre-tournament ratings, joined to Kaggle's names."""

import io
from functools import cache

import numpy as np
import polars as pl
from measure import data

from darkhorse.core.files import read_text
from darkhorse.core.teams import Teams, name_key
from darkhorse.events.kaggle import open_history

FIVETHIRTYEIGHT_LOG_ODDS = 30.464 / 400 * np.log(10)
SPELLINGS = {
    "Mississippi Valley St.": "MS Valley St",
    "Arkansas Pine Bluff": "Ark Pine Bluff",
    "Cal St. Bakersfield": "CS Bakersfield",
    "Louisiana Lafayette": "Louisiana",
    "Texas A&M Corpus Chris": "TAM C. Christi",
    "Southeast Missouri St.": "SE Missouri St",
}


@cache
def history(women: bool = False):
    return open_history(data() / "kaggle", women)


@cache
def _spellings() -> dict[str, str]:
    folder = history().folder
    rows = pl.read_csv(io.StringIO(read_text(folder.file("TeamSpellings")))).rows()
    known = {spelling: folder.names[str(team)] for spelling, team in rows} | SPELLINGS
    return {name_key(spelling): name for spelling, name in known.items()}


def _in_order(table: pl.DataFrame, column: str, field: Teams) -> pl.DataFrame:
    names = Teams(_spellings().get(name_key(name), name) for name in table[column])
    return table[names.numbers(field.names, "outside rating")]


def kenpom_torvik(season: int, field: Teams) -> pl.DataFrame:
    table = pl.read_csv(data() / "anchors" / "kenpom_torvik_2008_2023.csv")
    return _in_order(table.filter(YEAR=season), "TEAM", field)


def fivethirtyeight(season: int, field: Teams) -> pl.DataFrame:
    file = data() / "anchors" / "fivethirtyeight" / f"{season}.csv"
    table = pl.read_csv(file, infer_schema_length=None).filter(gender="mens")
    return _in_order(table.filter(forecast_date=table["forecast_date"].min()), "team_name", field)
