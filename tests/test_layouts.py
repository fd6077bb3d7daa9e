import csv
import io
import subprocess
import sys
from datetime import date

import pandas as pd
import polars as pl
import pytest
import xlsxwriter
from test_read import BRACKET, CLEAN, MATRIX, SHARES

import darkhorse as dh

SPECIMENS = {
    "user_files/2010_WhoPickedWhom.csv": ("shares", 64, {"team": "Kansas", "round6": 0.422}),
    "user_files/2018_WhoPickedWhom.csv": ("shares", 64, {"team": "Villanova", "round2": 0.883}),
    "user_files/box_scores_two_rows_a_game_2026.csv": ("games", 5752, {"score1": 81}),
    "user_files/kenpom_round_probs_2016.txt": ("forecast", 12, {"seed": 1, "round6": 0.154}),
    "user_files/kenpom_summary_export.csv": ("ratings", 11, {"rating": -4.46503}),
    "user_files/kenpom_table_as_pasted.tsv": (
        "ratings",
        46,
        {"team": "Arizona", "rating": 37.82, "DRtg": 89.9},
    ),
    "user_files/massey_export.csv": ("ratings", 11, {"rating": 54.81, "Def": 25.77}),
    "user_files/odds_american_futures_2026.csv": ("odds", 19, {"chance": 100 / 425}),
    "user_files/sportsref_2018_schedule.html": (
        "games",
        39,
        {"team1": "Kansas", "score2": 56, "venue": 1},
    ),
    "user_files/sportsref_2018_school_season.html": (
        "statistics",
        1,
        {"team": "Purdue", "FGA": 2097},
    ),
    "user_files/sportsref_2018_school_stats.html": ("ratings", 351, {"rating": -9.14, "wins": 16}),
    "user_files/sportsref_school_stats_via_R.csv": ("ratings", 11, {"rating": 0.09, "3P": 273}),
    "user_files/torvik_team_results_2026.csv": (
        "ratings",
        11,
        {"team": "Duke", "rating": 37.35198366},
    ),
    "user_files/torvik_trank_headerless_2025.csv": (
        "ratings",
        11,
        {"rating": 0.51, "tempo": 65.5189},
    ),
    "ultimate/usau_rankings_women_2019.html": ("ratings", 307, {"rating": 2324, "unit": "usau"}),
    "ultimate/ratings_men_2019-04-04.csv": ("ratings", 471, {"rating": 2125}),
    "ultimate/postseason_games_women_2019.csv": ("games", 459, {"score1": 10, "outcome": 0}),
    "volleyball/vb-division1-2019-ncaa-tourney.csv": ("games", 63, {"score2": 105}),
    "anchors/fivethirtyeight/2016.csv": ("forecast", 132, {"rating": 94.46, "round1": 0.99027066}),
    "anchors/fivethirtyeight/2023.csv": (
        "forecast",
        136,
        {"team": "Houston", "date": "2023-03-12"},
    ),
}


def workbook(path, text):
    """As a spreadsheet saves it: numbers and dates lose their spelling, after a sheet of notes."""
    with xlsxwriter.Workbook(path, {"default_date_format": "d/m/yy"}) as book:
        book.add_worksheet().write(0, 0, "Notes")
        sheet = book.add_worksheet()
        for row, cells in enumerate(
            csv.reader(io.StringIO(text), delimiter=max(",\t", key=text.count))
        ):
            for column, cell in enumerate(cells):
                for kind in (float, date.fromisoformat, str):
                    try:
                        sheet.write(row, column, kind(cell) if cell != "NA" else cell)
                        break
                    except ValueError:
                        pass
    return path


@pytest.mark.parametrize("name", SPECIMENS)
def test_specimens_and_their_spreadsheet_forms(data, tmp_path, name):
    kind, count, first = SPECIMENS[name]
    found = dh.describe(data / name)
    assert (found.kind, len(found.rows)) == (kind, count)
    assert {key: found.rows[0][key] for key in first} == pytest.approx(first)
    if name.endswith("sv"):
        saved = dh.describe(workbook(tmp_path / "saved.xlsx", (data / name).read_text("utf-8-sig")))
        assert all(a == pytest.approx(b) for a, b in zip(saved.rows, found.rows, strict=True))


def test_a_blocked_download_is_named(data, run):
    assert "blocked" in run.error("read", data / "user_files" / "massey_block_page_saved_as.csv")


def test_a_round_by_round_forecast_stands_in_for_a_matrix(data):
    file = data / "anchors" / "fivethirtyeight" / "2023.csv"
    forecast = dh.load(data / "kaggle", season=2023, matrix=file).forecast()
    for row in (row for row in dh.describe(file).rows if row["gender"] == "mens"):
        assert forecast[row["team"]][-1] == pytest.approx(row["round6"], abs=0.02)
    women = dh.load(data / "kaggle", season=2023, women=True, ratings=file, blend=False)
    assert women.forecast()["South Carolina"][-1] > 0.4


def test_compare_knows_which_way_a_known_column_runs(data):
    file = data / "user_files" / "kenpom_table_as_pasted.tsv"
    assert (
        dh.compare(file).scores.tolist() == dh.compare(file, lower_is_better="DRtg").scores.tolist()
    )


@pytest.mark.parametrize("form", ["xlsx", "parquet", "html", "polars", "pandas"])
def test_every_form_gives_the_same_event(write, tmp_path, form):
    def converted(name, text):
        frame, path = pl.read_csv(text.encode()), tmp_path / f"{name}.{form}"
        if form in ("polars", "pandas"):
            return frame if form == "polars" else pd.read_csv(io.StringIO(text), index_col=0)
        if form == "html":
            return write(path.name, pd.read_csv(io.StringIO(text)).to_html(index=False))
        frame.write_parquet(path) if form == "parquet" else workbook(path, text)
        return path

    def event(convert):
        files = {
            name: convert(name, text) for name, text in (("matrix", MATRIX), ("shares", SHARES))
        }
        loaded = dh.load(convert("bracket", BRACKET), **files)
        return (
            loaded.forecast().to_dict(),
            loaded.shares.tolist(),
            dh.rate(convert("games", CLEAN)).rows(),
        )

    assert event(converted) == event(lambda name, text: write(f"{name}.csv", text))


def test_standard_input():
    for command in ("rate", "read"):
        line = [sys.executable, "-m", "darkhorse", command, "-"]
        assert "São Paulo" in subprocess.check_output(line, input=CLEAN.encode()).decode()


def test_a_workbook_that_would_fill_memory_is_refused(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "far.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, "team")
        sheet.write(1_000_000, 16_000, 1)
    with pytest.raises(dh.DarkhorseError, match="size limit"):
        dh.describe(tmp_path / "far.xlsx")
    (tmp_path / "broken.xlsx").write_text("team\nA\n")
    with pytest.raises(dh.DarkhorseError, match="cannot be read"):
        dh.describe(tmp_path / "broken.xlsx")
