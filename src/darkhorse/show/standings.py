"""A live pool in the terminal."""

from collections.abc import Iterator

from rich.console import RenderableType

from darkhorse.contests.standings import Standings
from darkhorse.core.estimate import Estimate
from darkhorse.show.text import chance, line, percent, table, with_error

MOST_PRIZE_COLUMNS = 3
MOST_PATHS = 12


def standings(now: Standings, top: int = 25, picked: bool = False) -> Iterator[RenderableType]:
    live, names, prizes = now.live, now.entries.names, now.prizes
    shown = min(len(live.payout), MOST_PRIZE_COLUMNS)

    def row(rank: int, entry: int) -> list[object]:
        first, *lesser = (
            percent(max(p, 1e-12 * bool(now.simulations))) for p in now.places[entry, :shown]
        )
        chances = ["–" if now.cannot_win[entry] else first, *lesser]
        if now.simulations and now.places[entry, 0] == 1 and live.games_left:
            chances[0] = ">99.9%"
        winnings = max(now.pot * prizes[entry], 0.01)
        money = f"{winnings:,.2f}" if winnings > 0.01 else "<0.01"
        if now.eliminated[entry]:
            chances, money = ["eliminated", *[""] * len(lesser)], ""
        about = rank, names[entry], live.sheet.bracket.teams[live.picks[entry, -1]]
        return [
            *about,
            f"{now.points[entry]:g}",
            f"{now.max_points[entry]:g}",
            *chances,
            money * (now.pot != 1),
        ]

    yield line(f"{len(names):,} entries, with {live.games_left} games left", "bold")
    ranked = [
        (rank, e) for rank, e in enumerate(now.order.tolist(), 1) if rank <= top or e == now.focus
    ]
    headings = [
        "Rank",
        "Entry",
        "Champion",
        "Points",
        "Max",
        *["Wins", "2nd", "3rd"][:shown],
        "Expects",
    ]
    yield table(headings, (row(*pair) for pair in ranked), left=2)
    how = "Exact, over every outcome."
    if now.simulations:
        worst = chance((now.places * (1 - now.places) / now.simulations).max() ** 0.5 + 1e-9)
        how = f"From {now.simulations:,} simulations; standard errors up to {worst}."
    more = f" {len(names) - top:,} more entries: use --top." if len(names) > top else ""
    ties = " Ties go to the closest guess." * bool(len(live.ties[0]))
    yield line(f"{how}{ties} {now.eliminated.sum():,} are proved eliminated.{more}", "dim")
    if now.entries.faults:
        yield line(f"{len(now.entries.faults):,} entries were left out as not legal.", "yellow")
    if now.focus is not None:
        yield from _needs(now, names[now.focus], bool(now.eliminated[now.focus]))
    if picked:
        bracket, teams = live.sheet.bracket, now.picked_by()
        yield line("\nWho picked whom: entries with each live team reaching each round", "bold")
        rows = ([team["team"], *team["entries"]] for team in teams if team["alive"])
        yield table(["Team", *bracket.milestones], rows)


def _needs(now: Standings, name: str, eliminated: bool) -> Iterator[RenderableType]:
    def share(estimate: Estimate) -> str:
        if not estimate.value:
            return "<0.1%" if now.simulations else "nothing"
        return with_error(estimate) if estimate.error else chance(estimate.value)

    if eliminated:
        yield line(f"\n{name} is eliminated: no result can bring it a prize.", "bold")
        return
    if now.rooting:
        yield line(
            f"\nWhom {name} should root for, and its share of the pot after the game", "bold"
        )
        yield table(
            ["Root for", "Against", "Chance", "If it wins", "If it loses"],
            (
                [g.root_for, g.against, percent(g.chance), share(g.if_right), share(g.if_wrong)]
                for g in now.rooting
            ),
            left=2,
        )
    if now.paths:
        yield line(f"\nEvery way in which {name} takes a prize", "bold")
        rows = [
            ["; ".join(p.results) or "Whatever happens", chance(p.chance), percent(p.prize)]
            for p in now.paths
        ]
        yield table(["If", "Chance", "Of the pot"], rows[:MOST_PATHS])
        if len(rows) > MOST_PATHS:
            yield line(f"{len(rows) - MOST_PATHS} rarer ways are in the output of --json.", "dim")
