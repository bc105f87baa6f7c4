"""A record as text in its game's usual format. Such texts may be joined end to end."""

from dataclasses import replace

from oneply.engines.games import GAMES
from oneply.engines.records import FORMATS
from oneply.engines.records.format import RecordFormat, Writer
from oneply.engines.records.record import Record


def writer_of(game: str) -> Writer:
    usual = FORMATS[GAMES[game].record_format]
    assert isinstance(usual, RecordFormat) and usual.writer
    return usual.writer


def write_record(record: Record, reason: str = "") -> str:
    """`reason` says how the game ended."""
    first, second, reason = (" ".join(text.split()) for text in (*record.players, reason))
    return writer_of(record.game).write(replace(record, players=(first, second)), reason)
