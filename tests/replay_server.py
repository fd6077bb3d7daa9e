"""A stand-in for ESPN on loopback: recorded replies, a season made from Kaggle's, and its traps."""

import json
from collections import defaultdict
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from darkhorse.core.teams import Teams
from darkhorse.read.kaggle import KaggleFolder

SECRET = "member-8f3a-at-203.0.113.7"


class ReplayServer(ThreadingHTTPServer):
    def __init__(self, data):
        super().__init__(("127.0.0.1", 0), Handler)
        self.data, self.address = data, f"http://127.0.0.1:{self.server_port}"
        self.requests, self.spoil = [], lambda path, query, reply: reply
        self.recorded = {f.stem: json.loads(f.read_text()) for f in (data / "espn").glob("*.json")}
        games = self.recorded["challenge_period_1"]["propositions"]
        outcomes = [outcome for game in games for outcome in game["possibleOutcomes"]]
        kaggle = KaggleFolder(data / "kaggle")
        names = Teams(kaggle.names.values())
        self.ids = {name: f"k{number}" for number, name in enumerate(names)}
        for outcome, at in zip(outcomes, names.find(o["name"] for o in outcomes), strict=True):
            (own,) = (m["value"] for m in outcome["mappings"] if m["type"] == "COMPETITOR_ID")
            self.ids[names[at]] = own
        self.days = defaultdict(list)
        self._add(kaggle.games(2026), 2, "")
        played = kaggle.tournament_games(2026)
        self._add(played.where(played.dates <= played.dates.min() + 1), 3, "First Four")
        for event in self.recorded["scoreboard"]["events"]:
            eastern = datetime.fromisoformat(event["date"]) - timedelta(hours=4)
            self.days[f"{eastern:%Y%m%d}"].append(event)

    def _add(self, games, kind, headline):
        for at in range(len(games)):
            names = games.teams[games.first[at]], games.teams[games.second[at]]
            scores = games.first_score[at], games.second_score[at]
            places = ("away", "home") if games.venue[at] < 0 else ("home", "away")
            sides = [
                {"id": self.ids[n], "homeAway": p, "team": {"location": n}, "score": f"{s:.0f}"}
                for n, s, p in zip(names, scores, places, strict=True)
            ]
            game = {
                "competitors": sides,
                "neutralSite": bool(games.venue[at] == 0),
                "status": {"type": {"completed": True, "state": "post"}},
                "notes": [{"headline": headline}],
            }
            event = {"id": f"{kind}-{at}", "season": {"type": kind}, "competitions": [game]}
            self.days[str(games.dates[at]).replace("-", "")].append(event)

    def reply(self, path, query):
        if path.endswith("/scoreboard"):
            if "-" in query["dates"]:
                return 400
            events = self.days[query["dates"]]
            if query.get("groups") == "100":
                events = [event for event in events if event["season"]["type"] == 3]
            short = query.get("groups") not in ("50", "100") or int(query.get("limit", 0)) > 500
            return {"events": events[:25] if short else events}
        if "/groups/" in path:
            group = self.recorded["group"]
            return group | {"entries": [e | {"member": {"id": SECRET}} for e in group["entries"]]}
        if path.endswith("tournament-challenge-bracket-2026"):
            return self.recorded[f"challenge_period_{query['scoringPeriodId']}"]
        if path == "/rankings":
            return (self.data / "ultimate" / "usau_rankings_women_2019.html").read_bytes()
        return 404


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path, query = urlsplit(self.path).path, dict(parse_qsl(urlsplit(self.path).query))
        self.server.requests.append((path, query))
        reply = self.server.spoil(path, query, self.server.reply(path, query))
        body = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(reply if isinstance(reply, int) else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass
