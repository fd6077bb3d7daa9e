"""Each day's games, kept so that a fetch can resume and a bad reply cannot undo a good one."""

import json
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path

from darkhorse.core.errors import DarkhorseError
from darkhorse.core.files import read_text, write_file
from darkhorse.sources.espn import Game

VERSION = 1


def day_of_games(
    file: Path, day: date, today: date, download: Callable[[], list[Game]]
) -> list[Game]:
    kept: list[Game] = []
    if file.exists():
        try:
            saved = json.loads(read_text(file))
            kept, final = saved["games"], {VERSION: saved["final"]}[saved["version"]]
        except (ValueError, LookupError, TypeError):
            raise DarkhorseError(f"{file}: this snapshot cannot be read. Delete it.") from None
        if final:
            return kept
    games = download()
    finished = {game["id"] for game in games if game["scores"]}
    if lost := [game for game in kept if game["scores"] and game["id"] not in finished]:
        raise DarkhorseError(
            f"ESPN's reply for {day} lacks {len(lost)} results that it gave before, so nothing was "
            f"replaced. Try later, or delete {file} to accept it."
        )
    # An empty day may be a hiccup, so it is asked for again next time.
    final = bool(games) and all(game["over"] for game in games) and day < today - timedelta(1)
    file.parent.mkdir(parents=True, exist_ok=True)
    document = {"version": VERSION, "fetched": today.isoformat(), "final": final, "games": games}
    write_file(file, json.dumps(document))
    return games
