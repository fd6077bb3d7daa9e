"""Rebuild the built-in events from their seasons' results.

python scripts/build_events.py DATA_FOLDER
"""

import json
import sys
from pathlib import Path

from darkhorse.core.files import write_file
from darkhorse.events.kaggle import kaggle_inputs, open_history
from darkhorse.events.load import BUILT_IN

SEASON = 2026
MEN_REGIONS = "East", "South", "Midwest", "West"


def inline(**keys: object) -> str:
    return "{ " + ", ".join(f"{key} = {json.dumps(value)}" for key, value in keys.items()) + " }"


def basketball(data: Path, women: bool) -> str:
    history = open_history(data / "kaggle", women)
    inputs = kaggle_inputs(history, SEASON)
    model, totals = inputs.own, inputs.totals
    assert model is not None and totals is not None
    # Kaggle's files of this season do not name the regions.
    regions = {} if women else {f"Region {n}": name for n, name in enumerate(MEN_REGIONS, 1)}
    rows = [
        inline(
            team=row.team,
            seed=row.seed,
            region=regions.get(row.region, row.region),
            **({"hosts": row.hosts} if row.hosts else {}),
            id=int(row.id),
            strength=round(float(model.strengths[model.teams.number(row.team)]), 4),
            total=round(totals[row.team], 1),
        )
        for row in history.folder.entrants(SEASON)
    ]
    teams = "".join(f"    {row},\n" for row in rows)
    return f"""\
# Written by scripts/build_events.py, from games played up to Selection Sunday.
version = 1
name = "{inputs.name}"

[model]
source = "{inputs.own_source}"
home = {model.home:.4f}
curve = {model.curve:.5f}

[format]
teams = [
{teams}]
"""


def events(data: Path) -> dict[str, str]:
    return {f"ncaa-{sex}-{SEASON}": basketball(data, sex == "women") for sex in ("men", "women")}


if __name__ == "__main__":
    for name, text in events(Path(sys.argv[1])).items():
        write_file(BUILT_IN / f"{name}.toml", text)
