"""An event's games on disk as they end: the file of games, and a journal to resume from.

The journal is a header line and then a line a game. It is written first, so that after a kill
the file of games is at worst short, and is completed from it.
"""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from oneply.engines.arena.match import Fixture, Played
from oneply.engines.atomic import append_whole, write_atomically
from oneply.engines.errors import RecordError
from oneply.engines.paths import legible
from oneply.engines.records.dataset import record_fields, record_from_fields
from oneply.engines.records.writing import write_record

FORMAT = "oneply-journal"
VERSION = 1


def _as_text(played: Played) -> bytes:
    return legible(write_record(played.record, played.reason)).encode()


class Journal:
    def __init__(self, games_file: Path, game: str, plan: Mapping[str, object]) -> None:
        """`plan` is whatever must not change when the event is resumed."""
        self._games_file = games_file
        self._path = games_file.with_name(games_file.name + ".journal")
        self._game = game
        self.earlier: list[Played] = []
        header = json.loads(
            json.dumps({"format": FORMAT, "version": VERSION, "game": game, **plan})
        )
        if not games_file.exists():
            write_atomically(self._path, json.dumps(header).encode() + b"\n")
            games_file.touch()
        elif self._path.exists():
            self._resume(header)
        else:
            raise RecordError(f"{games_file} exists and has no journal; choose another --out")

    def _resume(self, header: Mapping[str, Any]) -> None:
        whole, newline, _ = self._path.read_bytes().rpartition(b"\n")
        try:
            earlier, *rows = map(json.loads, whole.splitlines())
            if earlier["version"] != VERSION:
                raise RecordError(f"{self._path}: format {earlier['version']} needs a newer oneply")
            self.earlier = list(map(self._played, rows))
        except (ValueError, LookupError, TypeError, AttributeError):
            raise RecordError(f"{self._path} is damaged; choose another --out") from None
        if changed := [key for key in header if header[key] != earlier.get(key)]:
            raise RecordError(
                f"{self._games_file} was played with other settings ({', '.join(changed)});"
                " repeat those to resume, or choose another --out"
            )
        expected, found = b"".join(map(_as_text, self.earlier)), self._games_file.read_bytes()
        if not expected.startswith(found):
            raise RecordError(f"{self._games_file} has been changed; choose another --out")
        os.truncate(self._path, len(whole + newline))
        append_whole(self._games_file, expected[len(found) :])

    def _played(self, row: Mapping[str, Any]) -> Played:
        record = record_from_fields(self._game, "", row["record"])
        return Played(Fixture(*row["fixture"]), record, *(row[x] for x in Played._fields[2:]))

    def add(self, played: Played) -> None:
        row = played._asdict() | {"record": record_fields(played.record)}
        append_whole(self._path, json.dumps(row, separators=(",", ":")).encode() + b"\n")
        append_whole(self._games_file, _as_text(played))
