"""From the sources and filters of `oneply train` to tables on disk."""

import argparse
import sys
from pathlib import Path

from oneply.bin.progress import progress_bar
from oneply.bin.selecting import NOTHING_PASSED, counted_records, needs_counting, selection_of
from oneply.bin.skips import Skips
from oneply.engines.arena.workers import Pool, local_pool
from oneply.engines.errors import RecordError
from oneply.engines.paths import legible
from oneply.engines.records.dataset import write_shard
from oneply.engines.records.lots import Reading
from oneply.engines.records.reading import read_records
from oneply.engines.records.selection import Selection, Split
from oneply.nets.encoders import find_encoder
from oneply.nets.model_file import Card
from oneply.nets.training.packing import Packing, board_of
from oneply.nets.training.tables import Source, cache_name, load_source


def _counted(
    args: argparse.Namespace, reading: Reading, cache: Path, pool: Pool, skips: Skips
) -> Reading:
    """The records that are left after counting, as a dataset in the cache."""
    settings = selection_of(args), args.min_count, args.merge, args.max_games
    file = cache / f"{cache_name(reading.paths, settings)}.jsonl.gz"
    if not file.exists():
        print(f"Counting the positions of {reading.paths[0]}", file=sys.stderr)
        if not (records := list(counted_records(args, reading, pool, skips))):
            raise RecordError(f"{reading.paths[0]} holds no positions to train on{NOTHING_PASSED}")
        write_shard(file, args.game, records[0].teacher, records)
    return Reading(args.game, [file])


def load_sources(args: argparse.Namespace, card: Card, cache: Path, quiet: bool) -> list[Source]:
    encoder, sources = find_encoder(card.encoder), []
    selection = Selection() if needs_counting(args) else selection_of(args)
    split, heads = Split(args.validation, args.test), card.architecture.get("heads", "both")
    with Skips() as skips, local_pool(args.workers) as pool:
        tests = (
            x for test in read_records(args.game, args.exclude, skips) for x in test.positions()
        )
        excluded = frozenset(board_of(encoder.pack(position), card.encoder) for position in tests)
        packing = Packing(card.encoder, selection, split, heads, excluded)
        for path in args.sources:
            reading, name = Reading(args.game, [path], args.max_games), legible(path.resolve().name)
            if needs_counting(args):
                reading = _counted(args, reading, cache, pool, skips)
            with progress_bar(desc=f"Reading {name}", unit=" games", disable=quiet) as bar:
                sources.append(load_source(name, reading, packing, cache, pool, skips, bar.update))
            if not sources[-1].size():
                lack = {"value": " with a result", "policy": " with a move"}.get(heads, "")
                hint = NOTHING_PASSED if selection != Selection() else ""
                raise RecordError(f"{path} holds no {args.game} positions{lack} to train on{hint}")
    if not quiet and (players := sorted({x for source in sources for x in source.about.players})):
        print(f"Learning the moves of: {'; '.join(players)}", file=sys.stderr)
    return sources
