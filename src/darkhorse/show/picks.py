"""The answers of `pick` and `review`."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rich.console import RenderableType

from darkhorse.picks.answer import Entry, OverrideCost, Picks
from darkhorse.show.bracket import BracketDrawing
from darkhorse.show.text import chance, line, percent, table, with_error

if TYPE_CHECKING:
    from darkhorse.picks.fantasy_answer import FantasyPicks, FantasyTeam, Lineup

Lines = Iterator[RenderableType]
GOALS = {
    "prize": "The best expected prize",
    "points": "The most expected points",
    "likeliest": "The likeliest bracket",
    "favourites": "The all-favourites bracket",
    "review": "Your own picks",
}
BENCHMARKS = {"points": "Most points", "likeliest": "Likeliest", "favourites": "All favourites"}
MOST_DRAWN = 3


def bracket_picks(picks: Picks) -> Lines:
    pool, bracket, entries = picks.pool, picks.sheet.bracket, picks.entries
    yield _heading(picks)
    known = f" {picks.known_rivals:,} rivals' brackets are known." * bool(picks.known_rivals)
    yield line(f"Scoring {pool.scoring.describe(bracket.round_count)}.{known}")
    for number, entry in enumerate(entries[: MOST_DRAWN if len(entries) <= MOST_DRAWN else 1], 1):
        if len(entries) > 1:
            yield line(f"\nEntry {number}", "bold underline")
        yield BracketDrawing(bracket, entry.picks)
        yield line(f"\nChampion: {entry.champion}", "bold green")
    if picks.tie_break is not None:
        whose = " for entry 1" * (len(entries) > 1)
        yield line(f"Tie-break{whose}: {picks.tie_break} points in the final.")
    yield from _worth(picks)

    if len(entries) > 1:
        finals = [" over ".join([e.champion, *{*e.rounds[-2:][0]} - {e.champion}]) for e in entries]
        yield from _added(picks, entries, "Final", finals)
        if len(entries) > MOST_DRAWN:
            yield line("Save all the brackets with --out picks.csv.", "dim")
    others = [("Alternative", entry) for entry in picks.alternatives]
    others += [(BENCHMARKS[g], e) for g, e in picks.benchmarks.items() if g != picks.goal]
    rows = [("This one" if len(entries) == 1 else "Entry 1 alone", entries[0]), *others]
    yield from _beside(picks, "Champion", [(label, e.champion, e) for label, e in rows])

    yield line("\nThe picks that matter" + " in entry 1" * (len(entries) > 1), "bold")
    for pick in picks.key_picks:
        where = bracket.round_name(bracket.stage_of(pick.round))
        share = percent(pick.share) if pick.share else "nobody"
        yield line(f"  {pick.team} in {where}: wins {percent(pick.chance)}, picked by {share}")
    if picks.goal == "review":
        yield line("\nThe best single changes" + ": none helps" * (not picks.changes), "bold")
    for change in picks.changes:
        where = bracket.round_name(bracket.stage_of(change.round))
        whose = f"In entry {change.entry}, have" if len(entries) > 1 else "Have"
        yield line(
            f"  {whose} {change.team} win {where}: gains {with_error(change.gain)} of the pot"
        )
    yield from _ending(picks.overrides)


def fantasy_picks(picks: "FantasyPicks") -> Lines:
    several_divisions = len({team.division for team in picks.teams}) > 1

    def names(entry: "Lineup") -> str:
        return ", ".join(t.team + f" ({t.division})" * several_divisions for t in entry.teams)

    def row(team: "FantasyTeam") -> list[object]:
        about = [
            team.team,
            team.division if several_divisions else None,
            team.pool,
            team.seed or None,
        ]
        cost = None if team.cost is None else f"{team.cost:g}"
        points = f"{team.points.value:.2f}", f"{team.spread:.1f}"
        return [*about, cost, *points, percent(team.share)]

    yield _heading(picks)
    yield ""
    headings = ["Team", "Division", "Group", "Seed", "Cost", "Points", "Spread", "Picked by"]
    yield table(headings, map(row, picks.entries[0].teams), left=3)
    yield ""
    yield from _worth(picks)
    if len(picks.entries) > 1:
        yield from _added(picks, picks.entries, "Teams", [*map(names, picks.entries)])
    first = "This one" if len(picks.entries) == 1 else "Entry 1 alone"
    yield from _beside(
        picks, "", [(first, "", picks.entries[0]), ("Most points", "", picks.most_points)]
    )
    yield line(f"\nMost points: {names(picks.most_points)}")
    yield from _ending(picks.overrides)


def _heading(picks: "Picks | FantasyPicks") -> RenderableType:
    pool, mine = picks.pool, len(picks.entries)
    prizes = f"{len(pool.payout)} prizes" if len(pool.payout) > 1 else "winner takes all"
    entries = f"{mine} entries in " * (mine > 1) or "in "
    return line(f"{GOALS[picks.goal]}: {entries}a pool of {pool.size:,}, {prizes}", "bold")


def _worth(picks: "Picks | FantasyPicks") -> Lines:
    fair = picks.fair_share
    edge = f"{picks.prize.value / fair:.1f} times a fair share of {chance(fair)}"
    if len(picks.pool.payout) > 1:
        yield line(f"Expected prize: {with_error(picks.prize)} of the pot, {edge}.", "bold")
        yield line(f"Chance to win: {with_error(picks.win_chance)}.")
    else:
        yield line(f"Chance to win: {with_error(picks.win_chance)}, {edge}.", "bold")


def _added(
    picks: "Picks | FantasyPicks",
    entries: "Sequence[Entry | Lineup]",
    heading: str,
    about: list[str],
) -> Lines:
    rows = [
        [number, text, with_error(entry.prize), f"{best.value:.1f} ± {max(best.error, 0.1):.1f}"]
        for number, (text, entry, best) in enumerate(
            zip(about, entries, picks.best_scores, strict=True), 1
        )
    ]
    yield ""
    yield table(["Entry", heading, "Adds, of the pot", "Best score so far"], rows, left=2)


def _beside(
    picks: "Picks | FantasyPicks", heading: str, rows: "Sequence[tuple[str, str, Entry | Lineup]]"
) -> Lines:
    split = len(picks.pool.payout) > 1
    yield ""
    yield table(
        ["Entry", heading, "Wins the pool", "Share of the pot", "Points"],
        (
            [
                label,
                about,
                with_error(e.win_chance),
                with_error(e.prize) * split,
                f"{e.expected_points:.1f}",
            ]
            for label, about, e in rows
        ),
        left=2,
    )


def _ending(overrides: list[OverrideCost]) -> Lines:
    if overrides:
        yield line("\nWhat your overrides cost", "bold")
    for item in overrides:
        clear = item.cost.value > 2 * item.cost.error
        cost = f"{with_error(item.cost)} of the pot" if clear else "nothing measurable"
        yield line(f"  {item.override}: {cost}")
    yield line("\n± is one standard error, on outcomes that the search never saw.", "dim")
