"""ESPN's undocumented feeds. Only the fields named here leave this file, so no member's id does."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from typing import Any

from darkhorse.core.errors import DarkhorseError
from darkhorse.sources.client import Client

SITE = "https://site.api.espn.com/apis/site/v2/sports/basketball"
GAMBIT = "https://gambit-api.fantasy.espn.com/apis/v1"
MOST_GAMES = 500
"""A higher limit silently gives 25."""
ROUNDS = 6

Game = dict[str, Any]


@dataclass(frozen=True)
class Line:
    """One of the 64, with the ids by which entries pick it."""

    name: str
    team_id: str
    seed: int
    region: str
    shares: list[float]
    outcome_rounds: dict[str, int]


@contextmanager
def expecting(what: str) -> Iterator[None]:
    try:
        yield
    except DarkhorseError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, StopIteration) as error:
        raise DarkhorseError(
            f"ESPN's {what} is not in the shape that darkhorse knows ({error!r}), so nothing was "
            "replaced. Use saved files or a pasted table instead."
        ) from None


class Espn:
    def __init__(self, client: Client, season: int, women: bool, challenge: str | None) -> None:
        sport = f"{'womens' if women else 'mens'}-college-basketball"
        slug = challenge or f"tournament-challenge-bracket-{'women-' * women}{season}"
        self._client = client
        self._scoreboard = f"{os.environ.get('DARKHORSE_ESPN_SITE', SITE)}/{sport}/scoreboard"
        self._challenge = f"{os.environ.get('DARKHORSE_ESPN_GAMBIT', GAMBIT)}/challenges/{slug}"

    def games(self, day: date, tournament: bool) -> list[Game]:
        """Days go one at a time, as a range is refused. Without a group, most games are missing."""
        group = {"groups": 100, "seasontype": 3} if tournament else {"groups": 50}
        reply = self._client.json(
            self._scoreboard, dates=f"{day:%Y%m%d}", limit=MOST_GAMES, **group
        )
        with expecting(f"scoreboard for {day}"):
            if len(reply["events"]) >= MOST_GAMES:
                raise ValueError("too many games for one reply")
            wanted = [e for e in reply["events"] if (e["season"]["type"] == 3) == tournament]
            return [_game(event["id"], event["competitions"][0], day) for event in wanted]

    def lines(self) -> list[Line]:
        """In bracket order. Which regions meet comes from the later rounds' games."""
        replies = [self._client.json(self._challenge, scoringPeriodId=n + 1) for n in range(ROUNDS)]
        with expecting("Tournament Challenge"):
            found: dict[str, list[tuple[int, Any]]] = {}
            for number, reply in enumerate(replies, 1):
                for game in reply["propositions"]:
                    for outcome in game["possibleOutcomes"] * (game["scoringPeriodId"] == number):
                        key = outcome["regionCompetitorId"]
                        found.setdefault(key, []).append((game["displayOrder"], outcome))
            if len(found) != 2**ROUNDS or any(len(rounds) != ROUNDS for rounds in found.values()):
                raise ValueError("it does not have 64 teams in each of six rounds")
            regions = replies[0]["settings"]["regionNames"]
            ordered = sorted(
                found.values(), key=lambda r: ([g for g, _ in r[::-1]], r[0][1]["matchupPosition"])
            )
            return [_line([outcome for _, outcome in rounds], regions) for rounds in ordered]

    def entries(self, group: str, lines: list[Line]) -> tuple[list[list[object]], int]:
        """Each entry's name, picks and guess; and how many entries the group really has."""
        reply = self._client.json(f"{self._challenge}/groups/{group}")
        games = {
            outcome: (2**ROUNDS - 2 ** (ROUNDS - number) + place // 2 ** (number + 1), line.name)
            for place, line in enumerate(lines)
            for outcome, number in line.outcome_rounds.items()
        }
        rows: list[list[object]] = []
        with expecting("group"):
            for entry in reply["entries"]:
                picks = dict(
                    games[o["outcomeId"]]
                    for p in entry.get("picks", [])
                    for o in p["outcomesPicked"]
                )
                guess = next(
                    (answer.get("answer") for answer in entry.get("tiebreakAnswers", [])), None
                )
                rows.append([str(entry["name"]), *map(picks.get, range(2**ROUNDS - 1)), guess])
            return rows, int(reply["size"])


def _game(game_id: str, game: Any, day: date) -> Game:
    sides = sorted(game["competitors"], key=lambda side: side["homeAway"] != "home")
    status, headline = (
        game["status"]["type"],
        " ".join(n["headline"] for n in game.get("notes", [])),
    )
    # An unplayed game scores "0", and one in progress has a score that is not final.
    scores = [int(side["score"]) for side in sides] if status["completed"] else None
    return {
        "id": str(game_id),
        "date": day.isoformat(),
        "ids": [str(side["id"]) for side in sides],
        "names": [str(side["team"].get("location", "TBD")) for side in sides],
        "seed": sides[0].get("curatedRank", {}).get("current"),
        "scores": scores if scores and scores[0] != scores[1] else None,
        "over": status["state"] == "post",
        "neutral": bool(game["neutralSite"]),
        "headline": headline,
        "spread": next((float(o["spread"]) for o in game.get("odds", []) if "spread" in o), None),
    }


def _line(outcomes: list[Any], regions: dict[str, str]) -> Line:
    first = outcomes[0]
    team_id = next((m["value"] for m in first["mappings"] if m["type"] == "COMPETITOR_ID"), "")
    shares = [
        float(o["choiceCounters"][0]["percentage"]) for o in outcomes if o.get("choiceCounters")
    ]
    rounds = {str(outcome["id"]): number for number, outcome in enumerate(outcomes)}
    region = regions[str(first["regionId"])].title()
    return Line(str(first["name"]), str(team_id), int(first["regionSeed"]), region, shares, rounds)
