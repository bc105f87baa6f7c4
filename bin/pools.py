"""Where a command's jobs run: on this machine's cores, or on a cluster."""

import argparse
import sys
from contextlib import AbstractContextManager
from importlib.util import find_spec

from oneply.bin.arguments import add_workers
from oneply.bin.extras import missing_extra
from oneply.engines.arena.workers import Pool, local_pool


def add_pool(parser: argparse.ArgumentParser) -> None:
    add_workers(parser)
    parser.add_argument("--cluster", metavar="ADDRESS", help="run the jobs on this Dask scheduler")


def open_pool(args: argparse.Namespace) -> AbstractContextManager[Pool]:
    if not args.cluster:
        return local_pool(args.workers)
    if not find_spec("distributed"):
        raise missing_extra("cluster", "--cluster needs Dask")
    from oneply.engines.arena.cluster import cluster_pool

    return cluster_pool(args.cluster, lambda news: print(news, file=sys.stderr))
