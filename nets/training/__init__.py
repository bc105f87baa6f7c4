"""Making nets. train.py is the place to start. Nothing that serves moves imports this."""

import os
from pathlib import Path

RECIPES = Path(__file__).parent / "recipes"

# A step reads rows from all over a table, which is much quicker in huge pages. torch reads this
# variable when it first takes memory.
if Path("/sys/kernel/mm/transparent_hugepage").exists():
    os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")
