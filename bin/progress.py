"""Progress bars that do not flood a log file."""

import sys
from typing import Any

from tqdm import tqdm


def progress_bar(items: Any = None, **keywords: Any) -> "tqdm[Any]":
    seconds = 0.5 if sys.stderr.isatty() else 30
    return tqdm(items, mininterval=seconds, maxinterval=2 * seconds, **keywords)
