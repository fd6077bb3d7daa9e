"""Whatever an event can be played as."""

from darkhorse.formats.format import Format
from darkhorse.formats.pool_play import PoolPlay
from darkhorse.formats.tournament import Tournament

AnyFormat = Tournament | PoolPlay | Format
