"""How a file was understood."""

from darkhorse.core.errors import listing
from darkhorse.read.describe import Reading
from darkhorse.show.blocks import Block, Line, Section, Table, View

MOST_COLUMNS = 7


def reading(found: Reading, top: int = 10) -> View:
    shown, rest = [*found.rows[0]][:MOST_COLUMNS], [*found.rows[0]][MOST_COLUMNS:]
    cells = (
        [f"{v:.6g}" if isinstance(v := row[key], float) else v for key in shown]
        for row in found.rows[:top]
    )
    blocks: list[Block] = [Table(shown, cells)]
    if rest:
        blocks.append(Line(f"Further columns: {listing(rest, 12)}.", "aside"))
    if unit := found.details.get("unit"):
        blocks.append(Line(f"Unit: {unit}."))
    for fault in found.details.get("faults", [])[:top]:
        blocks.append(Line(f"Faulty row {fault['row']}: {'; '.join(fault['problems'])}"))
    blocks.append(Line(f"Rows set aside: {listing([*map(str, found.set_aside)], 20) or 'none'}."))
    whose = f", laid out as {found.layout}" * bool(found.layout)
    yield Section(f"{found.kind.capitalize()}{whose}: {len(found.rows):,} {found.key}", blocks)
